"""Everything that listens to the person, behind the interface that a session uses."""

from collections import deque
from collections.abc import Collection
from itertools import pairwise
from typing import Protocol

import numpy as np
from onnxruntime import RunOptions

from aizuchi.models.audio import Samples
from aizuchi.models.backchannel.predictor import BackchannelPredictor
from aizuchi.models.turn_end.model import Silence, TurnEndModel
from aizuchi.runtime.floor.manner import words_of
from aizuchi.runtime.floor.messages import Recognise, Recognised, SpeechStarted, SpeechStopped
from aizuchi.runtime.floor.person import SHORTEST_PAUSE_S
from aizuchi.runtime.hearing.ear import EDGE_UNDER_PEAK_DB, Ear
from aizuchi.runtime.hearing.recogniser import Recognises
from aizuchi.runtime.hearing.transcriber import Transcriber

TURN_END_AUDIO_S = 3.0
MASKED_EXTRA_S = 0.5
"""A loud room hides the ends of words, so many finished turns sound broken off, and their end is noticed late."""
PEAK_OVER_ROOM_DB = 13.0
"""The person in front of the robot reaches this at some point in a turn, and the crowd behind them does not."""


class Hears(Protocol):
    backchannels: BackchannelPredictor

    @property
    def level_db(self) -> float: ...

    @property
    def stirring(self) -> bool: ...

    def hear(
        self, frame: Samples, now: float, robot_audible: bool, deaf: bool
    ) -> SpeechStarted | SpeechStopped | None: ...

    def recognise(self, job: Recognise, run: RunOptions | None) -> Recognised:
        """Called on a worker thread."""

    def forget_visitor(self) -> None: ...


class Hearing:
    def __init__(
        self,
        recogniser: Recognises,
        backchannels: BackchannelPredictor,
        turn_end: TurnEndModel | None,
        whole_turns: Collection[str] = (),
    ) -> None:
        self.backchannels = backchannels
        self._turn_end, self._whole_turns = turn_end, whole_turns
        self._ear = Ear()
        self._transcriber = Transcriber(recogniser, self._ear.memory)
        self._pauses: deque[tuple[float, float]] = deque(maxlen=50)

    @property
    def level_db(self) -> float:
        return self._ear.level_db

    @property
    def stirring(self) -> bool:
        return self._ear.stirring

    def hear(self, frame: Samples, now: float, robot_audible: bool, deaf: bool) -> SpeechStarted | SpeechStopped | None:
        edge = self._ear.hear(np.zeros_like(frame) if deaf else frame, now, robot_audible)
        self.backchannels.hear(frame, self._ear.sounding)
        return edge

    def recognise(self, job: Recognise, run: RunOptions | None) -> Recognised:
        memory, start, end = self._ear.memory, job.spans[0][0], job.spans[-1][1]
        over_room_db = memory.levels(start, end).max(initial=-120) - self._ear.room_db
        if over_room_db < PEAK_OVER_ROOM_DB:
            return Recognised(job.job, "")
        words = self._transcriber.transcribe(job.spans, job.silent, run)
        if not (job.silent and words.text and self._turn_end) or " ".join(words_of(words.text)) in self._whole_turns:
            return Recognised(job.job, words.text)
        samples = memory.samples(max(start, end - TURN_END_AUDIO_S), end)
        silence = Silence(words.text, words.end_probability, samples, self._pauses_so_far(job), job.asked)
        extra_s = self._turn_end.extra_wait(silence, job.pause_s)
        masked = over_room_db < EDGE_UNDER_PEAK_DB
        return Recognised(job.job, words.text, min(extra_s, MASKED_EXTRA_S) if masked else extra_s)

    def forget_visitor(self) -> None:
        self.backchannels.reset()
        self._pauses = deque(maxlen=self._pauses.maxlen)

    def _pauses_so_far(self, job: Recognise) -> tuple[float, ...]:
        pauses = self._pauses
        known_until = pauses[-1][1] if pauses else 0.0
        gaps = ((before[1], after[0]) for before, after in pairwise(job.spans))
        pauses.extend((start, end) for start, end in gaps if start >= known_until and end - start >= SHORTEST_PAUSE_S)
        return tuple(end - start for start, end in pauses)
