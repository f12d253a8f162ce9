import errno
import json
import os
import signal
import subprocess
import sys

import pytest
import soundfile

from aizuchi.models.errors import UserError
from aizuchi.runtime.operator import DeleteRecording, Mute, NewVisitor
from aizuchi.runtime.recording import RecordingWriter, read_events

FIXED = {
    "responder.kind": "fixed",
    "responder.text": "I see what you mean.",
    "controls.filler": 0,
    "controls.backchannel": 0,
}


def exchange(talk, text):
    talk.say(text)
    return talk.reply()


def test_each_visitor_has_a_folder_with_nothing_of_the_others(conversation, tmp_path):
    talk = conversation(overrides=FIXED | {"record": tmp_path, "console.token": "hush", "robot.options.key": "hush"})
    for secret in ("alpha", "beta"):
        talk.wait(20)
        exchange(talk, f"my word is {secret}")
        talk.command(NewVisitor())
    talk.close()
    first, second = sorted(tmp_path.iterdir())
    text = (second / "events.jsonl").read_text()
    assert "beta" in text and "alpha" not in text and "hush" not in text
    header, *events = read_events(first)
    assert header["format"] == 1 and header["seed"] == 0 and len(header["weights"]["emo_hred/emo_hred.npz"]) == 64
    clause = next(event for event in events if event["type"] == "clause")
    samples, rate = soundfile.read(first / "audio.wav")
    assert len(samples) / rate < 8
    assert samples[:, 1].nonzero()[0][0] / rate == pytest.approx(clause["start"], abs=0.002)


def test_nothing_is_recorded_unless_asked_for(conversation, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    talk = conversation(overrides=FIXED)
    exchange(talk, "my word is alpha")
    assert not list(tmp_path.iterdir())
    assert not any(event["recording"] for event in talk.events if event["type"] == "status")


def test_deleting_takes_only_this_visitor_and_records_no_more_of_them(conversation, tmp_path):
    talk = conversation(overrides=FIXED | {"record": tmp_path})
    exchange(talk, "my word is alpha")
    talk.command(NewVisitor())
    exchange(talk, "my word is beta")
    talk.command(DeleteRecording())
    assert not talk.events[-1]["recording"]
    exchange(talk, "my word is gamma")
    talk.close()
    (kept,) = tmp_path.iterdir()
    assert "alpha" in (kept / "events.jsonl").read_text()


def test_a_muted_robot_hears_nothing(conversation):
    talk = conversation(overrides=FIXED)
    talk.command(Mute(True))
    talk.say("this is private")
    talk.wait(5)
    assert "private" not in json.dumps(talk.events)


def test_a_full_disk_is_reported_and_the_conversation_goes_on(conversation, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    talk = conversation(overrides=FIXED | {"record": tmp_path})
    exchange(talk, "my word is alpha")
    talk.session._recorder._disk.submit(monkeypatch.setattr, RecordingWriter, "write", full).result()
    exchange(talk, "my word is beta")
    talk.session._recorder._disk.submit(int).result()
    assert exchange(talk, "my word is gamma").text == FIXED["responder.text"]
    assert any(event["type"] == "health" and "No space" in event["detail"] for event in talk.events)
    talk.close()
    assert any("alpha" in event.get("text", "") for event in read_events(next(tmp_path.iterdir())))


def test_a_recording_opens_after_kill_9(tmp_path):
    program = """
import os, sys, pathlib, numpy as np
from aizuchi.runtime.recording import RecordingWriter
writer = RecordingWriter(pathlib.Path(sys.argv[1]), 0.0)
for half in range(4):
    writer.write([{"t": half / 2, "type": "alert"}], [(np.ones(160), np.zeros(160))] * 50)
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode == -signal.SIGKILL
    with (tmp_path / "events.jsonl").open("a") as events:
        events.write('{"t": 2.0, "ty')
    assert len(read_events(tmp_path)) == 4
    assert soundfile.info(tmp_path / "audio.wav").duration == 2


def test_a_recording_is_never_overwritten(tmp_path):
    RecordingWriter(tmp_path, 0.0).close()
    with pytest.raises(UserError, match="already holds a recording"):
        RecordingWriter(tmp_path, 0.0)


@pytest.mark.parametrize(
    ("content", "message"), [('{"t": 0, "type": "session", "format": 2}\n', "format 2"), ("[]\n{}\n", "line 1")]
)
def test_foreign_events_are_refused(tmp_path, content, message):
    (tmp_path / "events.jsonl").write_text(content)
    with pytest.raises(UserError, match=message):
        read_events(tmp_path)
