"""Stand-ins for the models that would need a download."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from onnxruntime import RunOptions

from aizuchi.models.audio import RATE, Samples
from aizuchi.models.backchannel.predictor import BackchannelPredictor
from aizuchi.robot_adapters.interface import Phoneme
from aizuchi.runtime.floor.messages import Recognise, Recognised, SpeechStarted, SpeechStopped
from aizuchi.runtime.hearing.ear import STOPPED_AFTER_S
from aizuchi.runtime.speaking.sound import Sound

WORD_S = 0.3
CONFIRMED_AFTER_S = 0.1
MEANING_SIZE = 384


@dataclass(frozen=True)
class Utterance:
    text: str
    start: float
    end: float


class StandInHearing:
    """Hears what it is told to, with the real ear's delays. The backchannel model is the real one, without prosody."""

    level_db = -60.0
    stirring = False

    def __init__(self) -> None:
        self.backchannels = BackchannelPredictor()
        self._coming: deque[Utterance] = deque()
        self._heard: deque[Utterance] = deque(maxlen=1000)
        self._speaking = False
        self._now = 0.0

    def say(self, text: str, seconds: float | None = None, after_s: float = 0.0) -> Utterance:
        """From now, or from the end of what the person is already to say. Empty text is a cough."""
        start = max([self._now, *(utterance.end for utterance in self._coming)]) + after_s
        self._coming.append(Utterance(text, start, start + (seconds or WORD_S * max(len(text.split()), 1))))
        return self._coming[-1]

    def hear(self, frame: Samples, now: float, robot_audible: bool, deaf: bool) -> SpeechStarted | SpeechStopped | None:
        self._now = now
        utterance = self._coming[0] if self._coming else None
        sounding = bool(utterance and utterance.start < now <= utterance.end and not deaf)
        self.backchannels.hear(frame, sounding)
        if utterance and sounding and not self._speaking and now >= utterance.start + CONFIRMED_AFTER_S:
            self._speaking = True
            self._heard.append(utterance)
            return SpeechStarted(max(utterance.start, now - 2 * CONFIRMED_AFTER_S))
        over = bool(utterance and now >= utterance.end + STOPPED_AFTER_S)
        if over:
            self._coming.popleft()
        if utterance and self._speaking and (over or deaf):
            self._speaking = False
            return SpeechStopped(min(utterance.end, now))
        return None

    def recognise(self, job: Recognise, run: RunOptions | None) -> Recognised:
        start, end = job.spans[0][0], job.spans[-1][1]
        words: list[str] = []
        for utterance in list(self._heard):
            if utterance.end > start and utterance.start < end:
                all_words = utterance.text.split()
                words += all_words[: int(len(all_words) * (end - utterance.start) / (utterance.end - utterance.start))]
        return Recognised(job.job, " ".join(words))

    def forget_visitor(self) -> None:
        self.backchannels.reset()


class StandInVoice:
    """A hum that takes `WORD_S` for each word."""

    def stream(self, text: str, spoken: str, speed: float, run: RunOptions | None = None) -> Iterator[Sound]:
        word_s, count = WORD_S / speed, len(text.split())
        ends = tuple(word_s * word for word in range(1, count + 1))
        samples = np.float32(0.1) * np.sin(np.arange(round(count * word_s * RATE), dtype=np.float32) / 12)
        yield Sound(text, samples, RATE, ends, tuple(Phoneme("a", end - word_s, end - word_s / 3) for end in ends))


class StandInEncoder:
    """Finds no meaning in anything, which leaves guards and branches to go by words alone."""

    def encode(self, text: str) -> Samples:
        return np.zeros(MEANING_SIZE, np.float32)

    def encode_all(self, texts: Sequence[str]) -> Samples:
        return np.zeros((len(texts), MEANING_SIZE), np.float32)
