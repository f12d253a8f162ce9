"""The edges of speech: webrtcvad notices a sound, Silero confirms it, and its level says exactly when it ends."""

from collections import deque

import numpy as np
import webrtcvad

from aizuchi.models.audio import FRAME_S, RATE, Samples, level_db
from aizuchi.models.silero import Silero
from aizuchi.runtime.floor.messages import SpeechStarted, SpeechStopped
from aizuchi.runtime.hearing.memory import Memory
from aizuchi.runtime.hearing.room_level import RoomLevel

VOICE_OVER_ROOM_DB = 4.0
"""For sound that Silero takes for a voice."""
SOUND_OVER_ROOM_DB = 12.0
EDGE_UNDER_PEAK_DB = 36.0
"""Below this it is breath and the room's reverberation."""
PEAK_FRAMES = 300
STOPPED_AFTER_S = 0.035
"""So short that it fires inside words too. That costs a dropped job, and starts the last one early."""
FADING_S = 0.01
"""Speech fades out a little after its last loud frame. Allowing for that keeps a reply from ever being early."""
TAIL_S = 0.45
"""Silero misses final consonants and creak, so a sound this soon after a voice needs no confirming."""
STIRRING_S = 0.15
ONSET_GAP_S, EARLIEST_ONSET_S = 0.06, 0.3


class Ear:
    def __init__(self) -> None:
        self.memory = Memory()
        self.level_db = -120.0
        self.speaking = self.sounding = self.stirring = False
        self._room = RoomLevel()
        self._webrtc = webrtcvad.Vad(2)
        self._silero = Silero()
        self._unconfirmed = np.zeros(0, np.float32)
        self._voiced = False
        self._speech_levels: deque[float] = deque(maxlen=PEAK_FRAMES)
        self._voice_at = self._sound_at = self._speech_at = self._onset = -10.0

    @property
    def room_db(self) -> float:
        return self._room.db

    def hear(self, frame: Samples, now: float, robot_audible: bool) -> SpeechStarted | SpeechStopped | None:
        """`now` is the end of the frame."""
        self.level_db = level_db(frame)
        self._confirm(frame, now)
        self.memory.add(frame, self.level_db, self._voiced)
        if not robot_audible:  # The echo canceller turns the room down meanwhile.
            self._room.hear(self.level_db, self.speaking)
        if now - self._speech_at > 1:
            self._speech_levels.clear()
        over_room = self.level_db > self._room.db + (VOICE_OVER_ROOM_DB if self._voiced else SOUND_OVER_ROOM_DB)
        loud = over_room and self.level_db > max(self._speech_levels, default=-120) - EDGE_UNDER_PEAK_DB
        self._notice(frame, now, loud)
        in_tail = now - self._voice_at < TAIL_S and (self.speaking or not robot_audible)
        self.sounding = loud and (self._voiced or in_tail)
        self.stirring = not self.sounding and now - self._onset < STIRRING_S and now - self._sound_at < ONSET_GAP_S
        return self._edge(now)

    def _notice(self, frame: Samples, now: float, loud: bool) -> None:
        pcm = (np.clip(frame, -1, 1) * 32767).astype(np.int16).tobytes()
        if self._webrtc.is_speech(pcm, RATE) and loud:
            if now - self._sound_at > ONSET_GAP_S:
                self._onset = now - FRAME_S
            self._sound_at = now

    def _confirm(self, frame: Samples, now: float) -> None:
        self._unconfirmed = np.concatenate([self._unconfirmed, frame])
        size = Silero.chunk_samples()
        if len(self._unconfirmed) >= size:
            chunk, self._unconfirmed = self._unconfirmed[:size], self._unconfirmed[size:]
            over_room = level_db(chunk) > self._room.db + VOICE_OVER_ROOM_DB
            self._voiced = self._silero.process_samples(chunk.tolist()) >= 0.5 and over_room
            if self._voiced:
                self._voice_at = now

    def _edge(self, now: float) -> SpeechStarted | SpeechStopped | None:
        if self.sounding:
            self._speech_levels.append(self.level_db)
            noticed = self._onset if now - self._sound_at <= ONSET_GAP_S else now - FRAME_S
            onset = max(noticed, now - EARLIEST_ONSET_S, self._speech_at + FADING_S)
            was_speaking, self.speaking, self._speech_at = self.speaking, True, now
            return None if was_speaking else SpeechStarted(onset)
        if self.speaking and now - self._speech_at > STOPPED_AFTER_S:
            self.speaking = False
            return SpeechStopped(self._speech_at + FADING_S)
        return None
