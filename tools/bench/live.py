"""Measures a live session whose sound card is a thread: it needs the interpreter every 10 ms, as real callbacks do."""

import asyncio
import gc
import resource
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from aizuchi.models.audio import FRAME, FRAME_S, RATE, Samples, read_audio
from aizuchi.robot_adapters.interface import Audio, Capabilities, Robot
from aizuchi.runtime.api import start_session
from aizuchi.runtime.recording import Event

BUFFER_S = 0.02
"""A sound card drops audio when its callback is this late."""
SILENCE_S = 10
OVERRIDES = {"controls.switching_pause": 0, "controls.filler": 0}


@dataclass
class LiveFigures:
    stages_ms: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    pause_errors_ms: list[float] = field(default_factory=list)
    ticks_ms: list[float] = field(default_factory=list)
    dropped: int = 0
    idle_cpu: float = 0.0
    memory_mb: float = 0.0

    def observe(self, event: Event) -> None:
        if event["type"] == "latency":
            self.stages_ms[event["stage"]].append(event["ms"])
        elif event["type"] == "pause":
            self.pause_errors_ms.append(event["kept_ms"] - event["wanted_ms"] - event["extra_ms"])


class _Card(Robot):
    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(speech="audio", microphone=True)


def measure_live(talk: Path) -> LiveFigures:
    """Run this in a process of its own, whose memory is then the session's."""
    return asyncio.run(_measure(read_audio(talk)[:, 0]))


async def _measure(talk: Samples) -> LiveFigures:
    figures, card, loop = LiveFigures(), _Card(), asyncio.get_running_loop()

    def report(frame: Samples) -> None:
        loop.call_soon_threadsafe(card.report, Audio(frame, RATE))

    async with start_session(overrides=OVERRIDES, robot=card, observer=figures.observe) as session:
        gc.freeze()
        sys.setswitchinterval(0.001)
        figures.dropped = await asyncio.to_thread(_feed, talk, report)
        figures.ticks_ms = [delay * 1000 for delay in session.tick_delays]
        hiss = np.resize(talk[: RATE // 2], SILENCE_S * RATE)
        began = time.process_time()
        figures.dropped += await asyncio.to_thread(_feed, hiss, report)
        figures.idle_cpu = (time.process_time() - began) / SILENCE_S
    gc.unfreeze()
    figures.memory_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    return figures


def _feed(samples: Samples, report: Callable[[Samples], None]) -> int:
    """The number of frames that a sound card would have dropped."""
    began, dropped = time.monotonic(), 0
    for index, frame in enumerate(samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME), 1):
        due = began + index * FRAME_S
        time.sleep(max(due - time.monotonic(), 0))
        dropped += time.monotonic() - due > BUFFER_S
        report(frame)
    return dropped
