import numpy as np
import pytest
from sample_visit import RATE, tone

from aizuchi.robot_adapters.interface import Phoneme, Say
from aizuchi.robot_adapters.simulator.lips import FRAMES_PER_S, lip_track


def track(samples, symbols="", rate=RATE):
    phonemes = tuple(Phoneme(symbol, 0.2 * place, 0.2 * (place + 1)) for place, symbol in enumerate(symbols))
    return lip_track(Say(1, "", samples, rate, 0, phonemes))


def test_each_phoneme_has_its_shape():
    m, a, u, i = track(tone(200, 0.8), "maui")[10::20]
    assert m[0] == 0
    assert a[0] > 2 * max(u[0], i[0])
    assert u[1] < -0.5 and i[1] > 0.5


def test_a_stress_mark_takes_the_next_shape_and_a_length_mark_the_last():
    opening = track(tone(200, 1), "m\u02c8a\u02d0m")[10::20, 0]
    assert opening == pytest.approx([0, 1, 1, 1, 0])


@pytest.mark.parametrize("rate", [16_000, 22_050])
@pytest.mark.parametrize("symbols", ["", "aaaaa"])
def test_the_mouth_opens_and_shuts_with_the_sound(rate, symbols):
    silence = np.zeros(round(0.3 * rate), np.float32)
    opening = track(np.concatenate([silence, tone(200, 0.4, rate=rate), silence]), symbols, rate)[:, 0]
    half_open = np.flatnonzero(opening > opening.max() / 2) / FRAMES_PER_S
    assert half_open[[0, -1]] == pytest.approx([0.3, 0.7], abs=0.015)


@pytest.mark.parametrize("length", [0, 1, 8000])
def test_silence_keeps_it_shut(length):
    assert not track(np.zeros(length, np.float32), "a").any()
