"""The voice interface, and the cache in front of any voice."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Protocol

from onnxruntime import RunOptions

from aizuchi.runtime.language import Phrase
from aizuchi.runtime.speaking.sound import Sound

CACHED_S = 200.0


class Voice(Hashable, Protocol):
    def stream(self, text: str, spoken: str, speed: float, run: RunOptions | None = None) -> Iterator[Sound]:
        """`text` is what captions show. `spoken` is the same for the voice, and may hold `[[ phonemes ]]`.

        It yields the sound once it is whole. It may yield the same sound earlier too, with only its opening samples
        filled in, if it will fill in the others before they are due.
        """


def synthesise(voice: Voice, text: str, spoken: str = "", speed: float = 1.0) -> Sound:
    *_, sound = voice.stream(text, spoken or text, speed)
    return sound


@lru_cache(maxsize=32)
def stock_sound(voice: Voice, phrase: Phrase) -> Sound:
    return synthesise(voice, phrase.text, phrase.say, phrase.speed)


class CachedVoice:
    """Replies often open alike, and a draft that was dropped is often wanted again."""

    def __init__(self, voice: Voice, speakable: Callable[[str], str]) -> None:
        self._voice, self._speakable = voice, speakable
        self._sounds: OrderedDict[tuple[str, float], Sound] = OrderedDict()
        self._seconds = 0.0

    def say(self, text: str, speed: float, run: RunOptions | None = None) -> Iterator[Sound]:
        key = text, speed
        if sound := self._sounds.get(key):
            self._sounds.move_to_end(key)
            yield sound
            return
        for sound in self._voice.stream(text, self._speakable(text), speed, run):
            yield sound
        assert sound
        self._sounds[key] = sound
        self._seconds += sound.duration
        while self._seconds > CACHED_S:
            self._seconds -= self._sounds.popitem(last=False)[1].duration
