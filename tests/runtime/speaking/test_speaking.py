import numpy as np
import pytest

from aizuchi.models.audio import RATE, level_db, resample
from aizuchi.runtime.config import Config
from aizuchi.runtime.floor.manner import words_of
from aizuchi.runtime.persona import Persona
from aizuchi.runtime.speaking import piper_voice, voice
from aizuchi.runtime.speaking.clauses import MAX_WORDS, split_clauses
from aizuchi.runtime.speaking.playlist import Playlist
from aizuchi.runtime.speaking.sound import Sound
from aizuchi.tools.testing.stand_ins import StandInVoice


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("Oh no, that's sad! Are you well?", ["Oh no,", "that's sad!", "Are you well?"]),
        ("Dr. Sato opens at 10:30 on May 5, 2027.", ["Dr. Sato opens at 10:30 on May 5, 2027."]),
        ('She said "go." So I went.', ['She said "go."', "So I went."]),
        ("... 🙂", []),
        ("la " * (MAX_WORDS + 1), [" ".join(["la"] * MAX_WORDS), "la"]),
    ],
)
def test_clauses(text, clauses):
    assert [clause.text for clause in split_clauses(text, None, {"dr"})] == clauses


def test_only_marked_positions_take_a_filler():
    clauses = split_clauses("Good. It is rather new.", (12,), ())
    assert [(c.text, c.filler_position) for c in clauses] == [("Good.", False), ("It is", False), ("rather new.", True)]


def test_piper_starts_on_its_first_sample_and_knows_where_its_words_end(speech_models):
    recogniser, piper = speech_models
    text = "The garden is behind the library."
    sound = voice.synthesise(piper, text)
    assert level_db(sound.samples[:110]) > -45
    assert voice.synthesise(piper, text, speed=1.3).duration < 0.9 * sound.duration
    heard, rest = sound.split(sound.word_ends[2] + 0.01)
    assert (heard, rest.text) == ("The garden is", "behind the library.")
    assert words_of(recogniser.transcribe(np.pad(resample(rest.samples, rest.rate), 1600)).text) == words_of(rest.text)


def test_a_clause_made_in_two_stretches_is_the_one_made_whole(speech_models, monkeypatch):
    phonemes = "[[ðə ɡˈɑːɹdən ɪz bɪhˈaɪnd ðə lˈaɪbɹɛɹi.]]"
    stretched = voice.synthesise(speech_models[1], phonemes).samples
    monkeypatch.setattr(piper_voice, "OPENING_FRAMES", 1000)
    whole = voice.synthesise(speech_models[1], phonemes).samples
    both = min(len(whole), len(stretched))
    assert np.abs(whole[:both] - stretched[:both]).max() < 0.002
    assert level_db(whole[both:]) < -40


def test_mm_hm_is_heard_as_mm_hm(speech_models):
    recogniser, piper = speech_models
    hum = Persona(Config(), piper).manner(half_duplex=False).backchannels[0]
    assert words_of(recogniser.transcribe(np.pad(resample(hum.samples, hum.rate), 1600)).text) == ["mm", "hmm"]


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(voice, "CACHED_S", 1.0)
    cached = voice.CachedVoice(StandInVoice(), str)
    first = [*cached.say("a b", 1.0)][-1]
    assert [*cached.say("a b", 1.0)][-1] is first
    list(cached.say("c d", 1.0))
    assert [*cached.say("a b", 1.0)][-1] is not first


ONE_SECOND = Sound("a", np.ones(RATE, np.float32), RATE, (1.0,))


def test_a_sound_starts_on_its_sample_at_any_rate():
    playlist = Playlist()
    playlist.output_rate = 48_000
    playlist.place(1, ONE_SECOND, 0.5, 0.5)
    assert np.flatnonzero(playlist.render_output(0.495, 480))[0] == 240
    assert playlist.render(0.495, 160).tolist() == [0] * 80 + [0.5] * 80


def test_what_the_loudspeaker_already_has_is_neither_moved_nor_taken_back():
    playlist = Playlist()
    playlist.render_output(0.0, 1600)
    assert playlist.place(1, ONE_SECOND, 0.05, 1.0) == pytest.approx(0.1)
    played = [playlist.render_output(0.1, 1600)]
    playlist.stop(0.15)
    played.append(playlist.render_output(0.2, 1600))
    assert np.array_equal(np.concatenate(played), playlist.render(0.1, 3200))
    assert played[0].all() and not played[1][160:].any() and not playlist.finished(2.0)


def test_a_sound_begun_before_it_was_whole_is_played_whole():
    playlist, sound = Playlist(), Sound("a", np.zeros(RATE, np.float32), RATE, (1.0,))
    playlist.place(1, sound, 0.0, 1.0)
    sound.samples[:] = 0.5
    playlist.refresh(sound)
    assert playlist.render(0.5, 160).all()
