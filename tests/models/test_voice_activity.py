import numpy as np
import pytest
from made_up_talk import silence, spoken

from aizuchi.models.audio import RATE
from aizuchi.models.voice_activity import speech_spans


def test_spans_follow_the_speech_and_leave_out_other_sound():
    speech = spoken("We are all going home now.")
    hiss = 0.05 * np.random.default_rng(0).standard_normal(RATE).astype(np.float32)
    spans = speech_spans(np.concatenate([silence(1), speech, silence(0.5), speech, silence(2), hiss]))
    length = len(speech) / RATE
    assert np.ravel(spans) == pytest.approx([1, 1 + length, 1.5 + length, 1.5 + 2 * length], abs=0.12)


@pytest.mark.parametrize("seconds", [0, 0.005, 2])
def test_silence_has_no_spans(seconds):
    assert speech_spans(silence(seconds)) == []
