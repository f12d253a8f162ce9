"""Real models, in virtual time, on made speech."""

import numpy as np
import pytest

from aizuchi.models.audio import FRAME, RATE, resample
from aizuchi.models.backchannel.predictor import BackchannelPredictor
from aizuchi.runtime.config_file import ConfigSource
from aizuchi.runtime.floor.manner import words_of
from aizuchi.runtime.hearing.hearing import Hearing
from aizuchi.runtime.hearing.recogniser import Words, without_loop
from aizuchi.runtime.parts import Parts
from aizuchi.runtime.responders.build import Dialogue
from aizuchi.runtime.responders.fixed import FixedResponder
from aizuchi.runtime.virtual import VirtualSession
from aizuchi.tools.testing.stand_ins import StandInVoice

SENTENCE = "Please bring the blue umbrella with you."
OVERRIDES = {"controls.switching_pause": 0, "controls.filler": 0, "controls.backchannel": 0}


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def converse(recogniser, samples, hiss=3e-4):
    hearing = Hearing(recogniser, BackchannelPredictor(), None)
    parts = Parts(hearing, StandInVoice(), Dialogue(FixedResponder("Good.")))
    session, events = VirtualSession(ConfigSource(None, OVERRIDES), parts), []
    session.observe(events.append)
    session.start()
    samples = (samples + np.random.default_rng(0).normal(0, hiss, len(samples))).astype(np.float32)
    for frame in samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME):
        session.hear(frame)
    return lambda kind: [event for event in events if event["type"] == kind]


def crowd(visitor_says, seconds, level_db):
    talk = np.concatenate([visitor_says(SENTENCE), visitor_says("Nobody told me about the meeting on Friday.")])
    voices = sum(np.roll(np.resize(resample(talk, RATE, RATE + 700 * n), seconds * RATE), 9001 * n) for n in range(8))
    return voices * 10 ** (level_db / 20) / voices.std()


@pytest.mark.parametrize(
    "change",
    [
        lambda x: x,
        lambda x: x * 0.05,
        lambda x: np.clip(x * 8, -1, 1),
        lambda x: resample(resample(x, RATE, 8000), 8000),
    ],
    ids=["plain", "quiet", "clipped", "telephone"],
)
def test_a_voice_is_understood_from_its_first_syllable(speech_models, visitor_says, change):
    speech = change(visitor_says(SENTENCE))
    events = converse(speech_models[0], np.r_[quiet(1), speech, quiet(2)])
    (turn,) = events("turn")
    assert words_of(turn["text"]) == words_of(SENTENCE)
    last_sound = np.flatnonzero(np.abs(speech) > np.abs(speech).max() / 30)[-1] / RATE
    assert events("clause")[0]["start"] == pytest.approx(1 + last_sound + 0.7, abs=0.12)


def test_a_file_may_start_with_speech(speech_models, visitor_says):
    events = converse(speech_models[0], np.r_[visitor_says(SENTENCE), quiet(2)], hiss=0)
    assert words_of(events("turn")[0]["text"]) == words_of(SENTENCE)


def test_it_answers_the_person_and_not_the_crowd(speech_models, visitor_says):
    speech, room = visitor_says(SENTENCE), crowd(visitor_says, 12, -40)
    room[6 * RATE : 6 * RATE + len(speech)] += speech
    (turn,) = converse(speech_models[0], room)("turn")
    assert "umbrella" in turn["text"] and turn["start"] == pytest.approx(6, abs=0.3)


def test_noises_never_become_a_turn(speech_models):
    random, time = np.random.default_rng(1), np.arange(RATE) / RATE
    bang = random.normal(0, 0.3, RATE) * np.exp(-8 * time)
    sounds = [bang, 0.2 * np.sin(2 * np.pi * 440 * time), random.normal(0, 0.1, RATE)]
    events = converse(speech_models[0], np.concatenate([part for s in sounds for part in (quiet(1.5), s)] + [quiet(2)]))
    assert not events("turn") and not events("reply")


class Counting:
    def __init__(self):
        self.longest_s = 0

    def transcribe(self, samples, guess=None, run=None):
        self.longest_s = max(self.longest_s, len(samples) / RATE)
        return Words("word")


@pytest.mark.parametrize("minutes", [1.2, pytest.param(10, marks=pytest.mark.slow)])
def test_a_very_long_turn_is_recognised_in_short_pieces_and_answered_on_time(visitor_says, minutes):
    recogniser, sentence = Counting(), np.r_[visitor_says(SENTENCE), quiet(0.25)]
    events = converse(recogniser, np.r_[np.tile(sentence, round(minutes * 60 * RATE / len(sentence))), quiet(2)])
    (turn,) = events("turn")
    assert recogniser.longest_s < 9 and len(turn["text"].split()) > minutes * 7
    assert events("pause")[0]["kept_ms"] == 700


def test_a_guess_changes_nothing_but_the_time(speech_models, visitor_says):
    recogniser, speech = speech_models[0], np.pad(visitor_says(SENTENCE), 1600)
    whole = recogniser.transcribe(speech)
    for guess in (recogniser.transcribe(speech[: len(speech) // 2]), Words("", tokens=(500, 600, 700)), whole):
        assert words_of(recogniser.transcribe(speech, guess).text) == words_of(SENTENCE)


@pytest.mark.parametrize(
    ("tokens", "kept"),
    [
        ([1, 2, 3, 4, 5, 1, 2, 3, 4, 5], 5),
        ([1, 2, 3, 4, 5, 6, 1, 2, 3, 4], 6),
        ([9, 1, 2, 1, 2, 1, 2, 1, 2, 1], 3),
        ([7, 7, 7, 7, 7, 7], 1),
        ([1, 2, 1, 2, 1, 2], 6),
        ([1, 2, 3, 4, 5, 1, 2, 3, 4, 6], 10),
    ],
)
def test_loops_are_cut_and_ordinary_repeats_are_kept(tokens, kept):
    assert without_loop(tokens) == tokens[:kept]
