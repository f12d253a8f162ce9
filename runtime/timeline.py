"""Time as the count of microphone samples, and its relation to the monotonic clock."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

import numpy as np
import soxr

from aizuchi.models.audio import FRAME, FRAME_S, RATE, Samples

LOST_AFTER_S = 0.4
CLOCK_WINDOW_BLOCKS = 200
SILENCE = np.zeros(FRAME, np.float32)
SILENCE.flags.writeable = False


class Timeline:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._blocks: deque[tuple[Samples, int, float]] = deque()
        self._arrived = asyncio.Event()
        self._resampler: tuple[int, soxr.ResampleStream] | None = None
        self._pending = SILENCE[:0]
        self._frames = 0
        self._origins: deque[float] = deque(maxlen=CLOCK_WINDOW_BLOCKS)
        self.origin = time.monotonic()
        """The monotonic time of the timeline's zero. It follows the microphone's clock as that drifts."""

    def now(self) -> float:
        """The present, which is a little ahead of the last sample heard."""
        return time.monotonic() - self.origin

    def push(self, samples: Samples, rate: int, captured: float) -> None:
        """From any thread. `captured` is the monotonic time of the last sample."""
        self._blocks.append((samples, rate, captured))
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._arrived.set)

    async def frames(self) -> AsyncIterator[Samples | None]:
        """Every 10 ms for ever. None stands for a frame that the microphone did not give."""
        heard_at = -LOST_AFTER_S
        while True:
            lost = time.monotonic() - heard_at > LOST_AFTER_S
            timer = self._loop.call_later(FRAME_S if lost else LOST_AFTER_S / 2, self._arrived.set)
            await self._arrived.wait()
            timer.cancel()
            self._arrived.clear()
            while self._blocks:
                self._take(*self._blocks.popleft())
                heard_at, lost = time.monotonic(), False
                while len(self._pending) >= FRAME:
                    frame, self._pending = self._pending[:FRAME], self._pending[FRAME:]
                    self._frames += 1
                    yield frame
            while lost and (self._frames + 1) * FRAME_S <= self.now():
                self._origins.clear()
                self._frames += 1
                yield None

    def _take(self, samples: Samples, rate: int, captured: float) -> None:
        if not self._resampler or self._resampler[0] != rate:
            # The better qualities hold samples back for tens of milliseconds.
            self._resampler = rate, soxr.ResampleStream(rate, RATE, 1, quality="LQ")
        resampler = self._resampler[1]
        self._pending = np.concatenate([self._pending, resampler.resample_chunk(np.nan_to_num(samples))])
        # A block can be delivered late but never early, so the earliest origin is the true one.
        self._origins.append(captured - self._frames * FRAME_S - (len(self._pending) + resampler.delay()) / RATE)
        self.origin = min(self._origins)
