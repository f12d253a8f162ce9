import re

import numpy as np
import pytest
import soundfile
from made_up_talk import silence, spoken, write_corpus

from aizuchi.models.audio import RATE
from aizuchi.models.backchannel import BackchannelPredictor
from aizuchi.models.backchannel.corpus import read_recording
from aizuchi.models.backchannel.regression import Weights
from aizuchi.models.errors import UserError
from aizuchi.tools.cli.backchannel import evaluate, train


def f1s(capsys):
    return [float(value) for value in re.findall(r"F1 (\d\.\d+)", capsys.readouterr().out)]


@pytest.fixture
def recording(tmp_path):
    """The listener says "Okay" in every second pause, and each microphone picks up the other person faintly."""
    phrase, okay = spoken("We are all going home now."), spoken("Okay.")
    talker = np.tile(np.concatenate([phrase, silence(1)]), 7)
    listener = np.zeros_like(talker)
    for pause in (0, 2, 4):
        start = pause * (len(phrase) + RATE) + len(phrase) + RATE // 5
        listener[start : start + len(okay)] = okay
    soundfile.write(tmp_path / "lab.WAV", np.c_[talker + listener / 30, listener + talker / 30], RATE)
    return tmp_path / "lab.WAV"


def test_it_learns_a_cue_that_no_pause_rule_can_see(tmp_path, capsys):
    corpus = write_corpus(tmp_path / "corpus")
    train([corpus], tmp_path / "weights")
    evaluate(corpus, weights=tmp_path / "weights")
    rule, model = f1s(capsys)
    assert rule < 0.5 and model > 0.85


def test_it_adapts_to_a_labs_recordings(recording, tmp_path):
    assert [len(side.backchannels.text) for side in read_recording(recording)] == [3, 0]
    train([recording.parent], tmp_path / "weights")
    adapted, shipped = Weights.load(tmp_path / "weights"), Weights.load()
    assert (adapted.words == shipped.words).all()
    assert 0 < np.abs(adapted.prosody - shipped.prosody).max() < 1
    assert 0 < BackchannelPredictor(tmp_path / "weights").threshold(0.5) < 1
    with pytest.raises(UserError, match="nothing is overwritten"):
        train([recording], tmp_path / "weights")


@pytest.mark.parametrize(("channels", "cause"), [(1, "one person on each of two"), (2, "no backchannel")])
def test_recordings_that_teach_nothing_are_refused(tmp_path, channels, cause):
    soundfile.write(tmp_path / "empty.wav", np.zeros((RATE, channels)), RATE)
    with pytest.raises(UserError, match=cause):
        train([tmp_path / "empty.wav"], tmp_path / "weights")


def test_it_will_not_score_what_it_tuned_on(recording):
    with pytest.raises(UserError, match="other recordings"):
        evaluate(recording)


@pytest.mark.slow
def test_the_shipped_model_beats_the_pause_rule_on_switchboard(shared_data, capsys):
    evaluate(shared_data / "timing" / "switchboard")
    rule, model = f1s(capsys)
    assert model >= 1.2 * rule
