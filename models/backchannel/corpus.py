"""Conversations as a listener met them: from timed transcripts, or from two-channel recordings."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models.audio import RATE, Samples, read_audio
from aizuchi.models.errors import UserError
from aizuchi.models.spoken_words import spoken_words
from aizuchi.models.transcripts import Speech, read_transcript
from aizuchi.models.voice_activity import speech_spans

LONGEST_BACKCHANNEL_S = 1.0
ALONE_S = 1.0
"""A backchannel has this much of the listener's silence on each side, and the speaker's speech within it."""
WORD_FILES = ("words.csv.gz", "words.csv")
NOTHING = Speech.of([], [], [])


@dataclass(frozen=True)
class Side:
    """One person talks, and the other stands where the robot would."""

    person: Speech
    listener: Speech
    backchannels: Speech
    samples: Samples | None = None


def only_words(speech: Speech, cache: dict[str, str]) -> Speech:
    """Without the entries that mark noises, and with the words as the models spell them."""
    for text in set(speech.text) - cache.keys():
        cache[text] = " ".join(spoken_words(text))
    kept = [at for at, text in enumerate(speech.text) if cache[text]]
    return Speech(speech.start[kept], speech.end[kept], [cache[speech.text[at]] for at in kept])


def is_corpus(folder: Path) -> bool:
    return any((folder / name).exists() for name in WORD_FILES)


def read_corpus(folder: Path) -> dict[str, list[Side]]:
    """Both sides of each two-party conversation in `words.csv[.gz]`, with the labels of `backchannels.csv`."""
    words = next((path for name in WORD_FILES if (path := folder / name).exists()), None)
    if words is None:
        raise UserError(f"{folder} has no words.csv or words.csv.gz. Give a folder of word timings.")
    labels = {found.name: found.speakers for found in read_transcript(folder / "backchannels.csv")}
    cache: dict[str, str] = {}
    corpus = {}
    for conversation in read_transcript(words):
        if len(conversation.speakers) == 2:
            speech = {name: only_words(said, cache) for name, said in conversation.speakers.items()}
            corpus[conversation.name] = [
                Side(speech[person], speech[listener], labels.get(conversation.name, {}).get(listener, NOTHING))
                for person, listener in zip(speech, reversed(speech), strict=True)
            ]
    if not corpus:
        raise UserError(f"{words} holds no conversation between two speakers. Check its conv and speaker columns.")
    return corpus


def part(corpus: dict[str, list[Side]], folder: Path, name: str) -> list[list[Side]]:
    """The conversations that `folder`'s list of that name gives, one a line."""
    listing = folder / f"{name}.txt"
    names = listing.read_text(encoding="utf-8-sig", errors="replace").split()
    listed = [corpus[conversation] for conversation in names if conversation in corpus]
    if not listed:
        raise UserError(f"{listing} names none of the corpus's conversations. List one name a line.")
    return listed


def read_recording(path: Path) -> list[Side]:
    audio = read_audio(path)
    if audio.shape[1] != 2:
        raise UserError(f"{path} has {audio.shape[1]} channel(s). Give recordings with one person on each of two.")
    speech = [_speech(audio[:, channel], audio[:, 1 - channel]) for channel in (0, 1)]
    return [
        Side(person, listener, find_backchannels(person, listener), samples)
        for person, listener, samples in zip(speech, speech[::-1], audio.T, strict=True)
    ]


def find_backchannels(person: Speech, listener: Speech) -> Speech:
    """The listener's short, lone sounds, before and after which the person speaks."""
    if not person.text:
        return NOTHING
    said = listener.joined(ALONE_S)

    def person_speaks(start: float, end: float) -> bool:
        return bool(np.searchsorted(person.start, end) > np.searchsorted(person.end, start))

    kept = [
        at
        for at, (start, end) in enumerate(zip(said.start, said.end, strict=True))
        if end - start <= LONGEST_BACKCHANNEL_S
        and person_speaks(start - ALONE_S, start)
        and person_speaks(end, end + ALONE_S)
    ]
    return Speech(said.start[kept], said.end[kept], [""] * len(kept))


def _speech(own: Samples, other: Samples) -> Speech:
    """Sound that is much louder on the other channel is the other person, heard across the table."""

    def is_own(start: float, end: float) -> bool:
        heard = slice(round(start * RATE), round(end * RATE))
        return bool(own[heard].std() * 10 > other[heard].std())

    spans = [span for span in speech_spans(own) if is_own(*span)]
    return Speech.of([start for start, _ in spans], [end for _, end in spans], [""] * len(spans))
