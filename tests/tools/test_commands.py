import json

import numpy as np
import pytest
import soundfile

from aizuchi.models.audio import RATE, read_audio, resample
from aizuchi.models.errors import UserError
from aizuchi.runtime.recording import read_events
from aizuchi.tools.doctor import find_echo


def test_character_prints_the_controls_under_overrides(aizuchi):
    status, out, _ = aizuchi("character", "--json", "--traits", "1,0,0", "--set", "controls.switching_pause=0.5")
    printed = json.loads(out)
    assert status == 0 and printed["pause_ms"] == 1850 and printed["traits"]["extroversion"] == 1
    assert list(printed["controls"]) == ["utterance_amount", "backchannel", "filler", "switching_pause", "speech_rate"]


def test_piped_chat_gives_one_line_for_each_and_an_empty_line_starts_afresh(aizuchi):
    typed = "\ufeffI lost my wallet today\r\nWhat did you say?\r\n\r\nWhat did you say?".encode()
    status, out, _ = aizuchi("chat", stdin=typed)
    first, repeated, afresh = out.splitlines()
    assert status == 0 and first in repeated and first not in afresh


def test_a_scripts_opening_stays_out_of_the_pipe(aizuchi):
    _, out, err = aizuchi("chat", "job-interview", stdin=b"My name is Sam\n")
    assert len(out.splitlines()) == 1 and err


def test_replay_gives_the_same_events_twice_and_can_replay_its_own_recording(aizuchi, visitor_says, tmp_path):
    speech = np.pad(visitor_says("I passed my driving test this morning."), RATE // 2)
    soundfile.write(tmp_path / "in.flac", np.c_[speech, np.zeros_like(speech)], RATE)
    for source, out in [("in.flac", "a"), ("in.flac", "b"), ("a", "c")]:
        assert aizuchi("replay", tmp_path / source, "--out", tmp_path / out, "--seed", 1)[0] == 0
    assert read_events(tmp_path / "a") == read_events(tmp_path / "b")
    events = {event["type"]: event for event in read_events(tmp_path / "c")}
    assert "driving test" in events["turn"]["text"] and events["reply"]["source"] == "emo_hred"
    assert read_audio(tmp_path / "c" / "audio.wav")[:, 1].std() > 0.01


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run --robot furhut", "no robot called 'furhut'"),
        ("run --set controls.filler=lots", "controls.filler"),
        ("run --set nonsense", "KEY=VALUE"),
        ("run lab-gide", "did you mean 'lab-guide'"),
        ("character --character grumpy", "Unknown character"),
        ("character --traits 1,0", "extroversion, instability and politeness"),
        ("character --traits 1,0,7", "less than or equal to 1"),
        ("chat --set language=xx", "no language pack"),
        ("replay missing.wav --out out", "no such file"),
        ("replay text.wav --out out", "Cannot read text.wav as audio"),
        ("replay empty.wav --out out", "holds no sound"),
        ("replay tone.wav --out out --channel 2", "no channel 2"),
        ("replay tone.wav --out out --set hearing.recogniser=.", "has no config.json"),
    ],
)
def test_bad_input_gets_one_line(aizuchi, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.wav").write_text("hello")
    soundfile.write("empty.wav", np.zeros(0), RATE)
    soundfile.write("tone.wav", np.ones(RATE) / 2, RATE)
    status, _, err = aizuchi(*arguments.split())
    assert status == 1 and message in err and "\n" not in err.strip()
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("suffix", "rate", "channels"), [("wav", 8000, 1), ("flac", 96000, 6), ("mp3", 44100, 2), ("ogg", 48000, 2)]
)
def test_audio_as_people_have_it_whole_or_cut_short(tmp_path, suffix, rate, channels):
    sweep = 0.3 * np.sin(np.cumsum(np.linspace(0.05, 0.5, 6 * RATE))).astype(np.float32)
    path = tmp_path / f"sound.{suffix}"
    soundfile.write(path, np.tile(resample(sweep, RATE, rate)[:, None], channels), rate)
    whole = read_audio(path)
    assert whole.shape == pytest.approx((len(sweep), channels), rel=0.02)
    assert np.corrcoef(whole[: 5 * RATE, 0], sweep[: 5 * RATE])[0, 1] > 0.95
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 4 // 5])
    try:
        assert RATE < len(read_audio(path)) < len(whole)
    except UserError as error:
        assert suffix == "ogg" and path.name in str(error)


def test_doctor_finds_an_echo_and_its_delay():
    played, other = np.random.default_rng(0).normal(size=(2, RATE)).astype(np.float32)
    lag_s, strength = find_echo(np.roll(played, 800) * 0.2 + other * 0.1, played)
    assert lag_s == 0.05 and strength > 0.8 and find_echo(other, played)[1] < 0.1
