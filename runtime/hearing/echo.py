"""Takes the robot's voice out of the microphone, and still lets the person be heard over it.

WebRTC's canceller alone falls short in two ways. Until it has found an echo it assumes a loud one and mutes the person
too, and with a headset it never finds one. In a ringing room it lets syllables through. So there are three witnesses:
the bare microphone, the canceller, and a long linear prediction of the echo. Each knows how much echo it usually lets
through, and while the robot is audible the microphone is open only if one of them hears clearly more than that.
"""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from aizuchi.models.audio import FRAME, Samples, level_db
from aizuchi.runtime.hearing.echo_path import EchoPath

CANCELLER_DELAY = 128
"""Samples."""
REACH_FRAMES = 30
"""An echo may come this long after its sound."""
RING_DB_PER_FRAME = 0.8
PLAYING_DB, DIED_AWAY_DB = -35.0, -70.0
FRAMES_OVER, OPEN_FRAMES = 3, 15
CONFIRMED_AFTER_FRAMES = 25
WINDOW = np.hanning(3 * FRAME).astype(np.float32)
OVERSUBTRACTION = 1.4
ENERGY_FRAMES, SLIP_FRAMES, ENERGY_RISE = 6, 3, 1.5


class Leak:
    """How loud one witness is, relative to the robot's sound, when only the robot speaks."""

    def __init__(self, assumed_db: float, margin_db: float, frames: int) -> None:
        self._margin_db, self._frames = margin_db, frames
        self._frames_over = 0
        self.assume(assumed_db)

    def assume(self, usual_db: float) -> None:
        self.usual_db = usual_db
        self._seen = deque([usual_db] * 3, self._frames)
        self._unconfirmed: deque[float] = deque()

    def exceeded(self, relative_db: float, playing: bool) -> bool:
        self._frames_over = self._frames_over + 1 if relative_db > self.usual_db + self._margin_db else 0
        if playing:
            self._unconfirmed.append(relative_db)
        # The robot stops when the person speaks, so a frame that it has talked well past held only echo.
        if len(self._unconfirmed) > CONFIRMED_AFTER_FRAMES:
            self._seen.append(self._unconfirmed.popleft())
            self.usual_db = sorted(self._seen)[len(self._seen) * 19 // 20]
        return self._frames_over >= FRAMES_OVER


class EchoFilter:
    def __init__(self) -> None:
        self._canceller, self._path = EchoCanceller(), EchoPath()
        self._bare_leak, self._path_leak = Leak(-3, 10, 500), Leak(-3, 8, 150)
        self._canceller_leak = Leak(-15, 14, 500)
        self._recent = np.zeros((3, len(WINDOW)), np.float32)
        self._played: deque[float] = deque(maxlen=REACH_FRAMES)
        self._heard_energy: deque[float] = deque(maxlen=ENERGY_FRAMES)
        self._echo_energy: deque[float] = deque(maxlen=ENERGY_FRAMES + SLIP_FRAMES)
        self._ringing_db = -120.0
        self._open_frames, self._trust_path = 0, False

    def clean(self, heard: Samples, played: Samples) -> Samples:
        cancelled: Samples = self._canceller.process(heard, played)
        self._played.append(level_db(played))
        self._ringing_db = max(max(self._played), self._ringing_db - RING_DB_PER_FRAME)
        audible = self._ringing_db > DIED_AWAY_DB
        echo = self._path.predict(heard, played) if audible else np.zeros_like(heard)
        self._heard_energy.append(float(heard @ heard))
        self._echo_energy.append(float(echo @ echo))
        self._recent = np.hstack([self._recent[:, FRAME:], [heard, echo, cancelled]])
        heard, echo, _ = self._recent[:, -FRAME - CANCELLER_DELAY : -CANCELLER_DELAY]
        if not audible:
            return np.asarray(heard)
        self._weigh_witnesses()
        if not self._open_frames:
            return np.zeros(FRAME, np.float32)
        self._open_frames -= 1
        return np.asarray(heard - echo if self._trust_path else cancelled)

    def slipped(self) -> None:
        """A device has lost or gained samples, so the echo no longer comes when it did."""
        self._path.doubt()
        self._path_leak.assume(self._bare_leak.usual_db)
        self._canceller_leak.assume(self._bare_leak.usual_db - 6)

    def _weigh_witnesses(self) -> None:
        heard, echo, cancelled = self._recent * WINDOW
        # Magnitudes still cancel when a device slips by a few samples and the waveforms no longer do.
        spare = np.maximum(np.abs(np.fft.rfft(heard)) - OVERSUBTRACTION * np.abs(np.fft.rfft(echo)), 0)
        unexplained_db = min(level_db(heard - echo), level_db(spare / np.sqrt(len(WINDOW))))
        playing = self._played[-1] > PLAYING_DB
        by_path = self._path_leak.exceeded(unexplained_db - self._ringing_db, playing)
        by_path |= self._bare_leak.exceeded(level_db(heard) - self._ringing_db, playing)
        by_canceller = self._canceller_leak.exceeded(level_db(cancelled) - self._ringing_db, playing)
        # Now and then the canceller loses the echo and passes it whole, so it needs some support.
        by_canceller &= unexplained_db - self._ringing_db > self._path_leak.usual_db
        # An echo that has slipped fools both filters, but unlike a second voice it adds no energy.
        if (by_path or by_canceller) and sum(self._heard_energy) > ENERGY_RISE * sum(self._echo_energy):
            self._trust_path = by_path or (self._trust_path and self._open_frames > 0)
            self._open_frames = OPEN_FRAMES
