"""The voice interface, and the cache in front of any voice."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Protocol

from onnxruntime import RunOptions

from aizuchi.runtime.speaking.sound import Sound

CACHED_S = 200.0


class Voice(Protocol):
    def synthesise(self, text: str, spoken: str, speed: float, run: RunOptions | None = None) -> Sound:
        """`text` is what captions show. `spoken` is the same for the voice, and may hold `[[ phonemes ]]`."""


class CachedVoice:
    """Replies often open alike, and a draft that was dropped is often wanted again."""

    def __init__(self, voice: Voice, speakable: Callable[[str], str]) -> None:
        self._voice, self._speakable = voice, speakable
        self._sounds: OrderedDict[tuple[str, float], Sound] = OrderedDict()
        self._seconds = 0.0

    def say(self, text: str, speed: float, run: RunOptions | None = None) -> Sound:
        key = text, speed
        sound = self._sounds.pop(key, None)
        if sound is None:
            sound = self._voice.synthesise(text, self._speakable(text), speed, run)
            self._seconds += sound.duration
        self._sounds[key] = sound
        while self._seconds > CACHED_S:
            self._seconds -= self._sounds.popitem(last=False)[1].duration
        return sound
