import json
import re
from pathlib import Path

import numpy as np
import pytest
import soundfile

from aizuchi.models.errors import UserError
from aizuchi.runtime.character import controls_for, load_character, pause_ms


def speakers(printed):
    return [conversation["speakers"] for conversation in json.loads(printed)["conversations"]]


def test_each_speaker_gets_behaviours_and_traits(aizuchi, interview):
    (found,) = speakers(aizuchi("analyze", interview, "--json"))
    guest, host = found["guest"], found["host"]
    assert (guest["pause_ms"], guest["words_per_minute"], host["pause_ms"]) == (1200, 200, 800)
    assert guest["behaviours"]["switching_pause"] == round(1.7 / 3.5, 3)
    assert guest["traits"]["instability"] > host["traits"]["instability"]
    assert "model-labelled" in aizuchi("analyze", interview)


def test_a_saved_character_talks_like_its_speaker_and_replaces_no_file(aizuchi, interview, tmp_path):
    command = ("analyze", interview, "--speaker", "Guest", "--save-character", tmp_path / "guest.yaml")
    aizuchi(*command)
    controls = controls_for(load_character(tmp_path / "guest.yaml"), 0, (700, 3000))
    assert (controls.utterance_amount, controls.backchannel, controls.filler) == (0.75, 0, 1)
    assert pause_ms(controls.switching_pause, (700, 3000)) == pytest.approx(1200)
    with pytest.raises(UserError, match="nothing is overwritten"):
        aizuchi(*command)


def test_saving_asks_which_speaker(aizuchi, interview, tmp_path):
    with pytest.raises(UserError, match="--speaker with one of: guest, host"):
        aizuchi("analyze", interview, "--save-character", tmp_path / "who.yaml")


def test_a_speaker_left_alone_gets_no_traits(aizuchi, interview):
    (found,) = speakers(aizuchi("analyze", interview, "--ignore", "host", "--json"))
    assert (list(found), found["guest"]["traits"]) == (["guest"], None)


def test_a_recording_counts_fillers_over_the_places_where_one_could_stand(aizuchi, tmp_path):
    def clause(start, text, **flags):
        return {"type": "clause", "start": start, "end": start + 0.5, "text": text, **flags}

    events = [
        {"type": "speech", "start": 0, "end": 1},
        {"type": "backchannel", "start": 1.1, "end": 1.4, "text": "mm-hm"},
        {"type": "speech", "start": 1.5, "end": 3},
        {"type": "turn", "number": 1, "start": 0, "end": 1, "text": "one"},
        {"type": "turn", "number": 1, "start": 0, "end": 3, "text": "one two three"},
        clause(4, "let me see", filler=True),
        clause(4.5, "Here", filler_position=True),
        clause(5, "um is a word"),
        {"type": "speech", "start": 5.1, "end": 5.4},
        clause(5.5, "and there", filler_position=True),
    ]
    (tmp_path / "events.jsonl").write_text("".join(json.dumps({"t": 0} | event) + "\n" for event in events))
    (found,) = speakers(aizuchi("analyze", tmp_path, "--json"))
    robot, person = found["robot"], found["person"]
    assert (robot["behaviours"]["filler"], robot["behaviours"]["backchannel"], robot["pause_ms"]) == (0.5, 0.5, 1000)
    assert (person["counts"]["words"], person["counts"]["backchannels"]) == (3, 1)


@pytest.mark.parametrize(("channels", "cause"), [(1, "1 channel"), (2, "the same sound")])
def test_audio_whose_speakers_share_a_channel_is_refused(aizuchi, tmp_path, channels, cause):
    soundfile.write(tmp_path / "mixed.wav", np.tile(np.sin(np.arange(8000))[:, None] / 2, channels), 8000)
    with pytest.raises(UserError, match=cause):
        aizuchi("analyze", tmp_path / "mixed.wav")


@pytest.mark.slow
def test_a_calls_audio_agrees_with_its_human_transcript(aizuchi, shared_data):
    call = min((shared_data / "audio" / "calls").glob("*.flac"))
    (heard,) = speakers(aizuchi("analyze", call, "--json"))
    written = json.loads(aizuchi("analyze", call.with_name("segments.csv"), "--json"))["conversations"]
    people = next(found["speakers"] for found in written if found["name"] == call.stem)
    shares = [sorted(each["behaviours"]["utterance_amount"] for each in side.values()) for side in (heard, people)]
    assert shares[0] == pytest.approx(shares[1], abs=0.05)


def test_the_manuals_examples_work_as_printed(aizuchi, tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "characters.md").read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("interview.csv").write_text(dict(blocks)["csv"])
    Path("mine.yaml").write_text(dict(blocks)["yaml"])
    commands = [line.split()[1:] for kind, block in blocks if kind == "sh" for line in block.splitlines()]
    assert "1200 ms" in [aizuchi(*command) for command in commands][-1]
    assert load_character("mine.yaml").behaviours.pause_ms == 900
