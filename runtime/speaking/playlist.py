"""The robot's sounds, placed on the timeline.

The loudspeaker's callback renders them at its own rate. The session renders the same places at 16 kHz for the echo
canceller and the recording, so both get exactly what was played.
"""

from dataclasses import dataclass
from math import ceil
from threading import Lock

import numpy as np

from aizuchi.models.audio import FRAME_S, RATE, Samples, resample
from aizuchi.runtime.speaking.sound import Sound

FADE_S = 0.008
"""A sound that is cut without one clicks."""
ECHO_TAIL_S = 0.3


@dataclass
class _Placed:
    id: int
    start: float
    end: float
    sound: Sound
    volume: float
    by_rate: dict[int, Samples]
    reported: bool = False


class Playlist:
    def __init__(self) -> None:
        self.output_rate = RATE
        self._placed: list[_Placed] = []
        self._committed = 0.0
        self._lock = Lock()

    def place(self, number: int, sound: Sound, start: float, volume: float) -> float:
        """When it will really start: later than asked only if the loudspeaker is already past that."""
        by_rate = self._resampled(sound, volume)
        with self._lock:
            # On a whole frame, every rate has a sample, so the echo's path looks the same for each sound.
            start = max(round(start / FRAME_S), ceil(self._committed / FRAME_S)) * FRAME_S
            self._placed = [*self._placed, _Placed(number, start, start + sound.duration, sound, volume, by_rate)]
        return start

    def refresh(self, sound: Sound) -> None:
        """The voice has filled in the rest of its samples."""
        for placed in self._placed:
            if placed.sound is sound:
                placed.by_rate = self._resampled(sound, placed.volume)

    def stop(self, at: float) -> None:
        with self._lock:
            at = max(at, self._committed)
            for placed in self._placed:
                placed.end = min(placed.end, at + FADE_S if placed.start < at else placed.start)
                placed.reported = True

    def finished(self, now: float) -> list[tuple[int, float]]:
        """The id and end of each sound that has newly played out."""
        ended = [placed for placed in self._placed if placed.end <= now and not placed.reported]
        for placed in ended:
            placed.reported = True
        if self._placed and self._placed[0].end + ECHO_TAIL_S < now:
            with self._lock:
                self._placed = self._placed[1:]
        return [(placed.id, placed.end) for placed in ended]

    def audible(self, now: float) -> bool:
        """A sound is playing, or may still be ringing in the room."""
        return any(placed.start <= now < placed.end + ECHO_TAIL_S for placed in self._placed)

    def render_output(self, start: float, count: int) -> Samples:
        with self._lock:
            self._committed = start + count / self.output_rate
            return self.render(start, count, self.output_rate)

    def render(self, start: float, count: int, rate: int = RATE) -> Samples:
        block = np.zeros(count, np.float32)
        for placed in self._placed:
            samples = placed.by_rate.get(rate, block[:0])
            offset = round((start - placed.start) * rate)
            length = min(len(samples), round((placed.end - placed.start) * rate))
            first, last = max(offset, 0), min(offset + count, length)
            if first < last:
                fade = np.minimum((length - np.arange(first, last)) / (FADE_S * rate), 1)
                block[first - offset : last - offset] += samples[first:last] * fade
        return block

    def _resampled(self, sound: Sound, volume: float) -> dict[int, Samples]:
        return {rate: resample(sound.samples, sound.rate, rate) * volume for rate in {RATE, self.output_rate}}
