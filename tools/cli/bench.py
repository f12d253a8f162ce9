"""`aizuchi bench`: speed and memory on this machine."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
from typer import Option


def bench(quick: Annotated[bool, Option("--quick", help="Leave out replay, analyze and chat.")] = False) -> None:
    """Time each stage, a live session and the commands. It takes a few minutes; keep the machine quiet."""
    from aizuchi.tools.bench.commands import time_commands, time_to_listening
    from aizuchi.tools.bench.live import measure_live
    from aizuchi.tools.bench.speech import write_talk

    with TemporaryDirectory() as scratch:
        talk = Path(scratch, "talk.wav")
        write_talk(talk, turns=6)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            live = process.submit(measure_live, talk).result()
        for stage, times in live.stages_ms.items():
            _row(stage, f"median {np.median(times):.0f} ms, p95 {np.percentile(times, 95):.0f} ms, {len(times)} jobs")
        _against("pause, worst error", max(map(abs, live.pause_errors_ms), default=np.nan), 40, "ms")
        _against("100 ms tick, p99", float(np.percentile(live.ticks_ms, 99)), 10, "ms")
        _against("dropped audio", live.dropped, 0, "frames")
        _against("CPU in silence", live.idle_cpu * 100, 10, "% of a core")
        _against("peak memory", live.memory_mb, 700, "MB")
        _against("start to Listening", time_to_listening(), 3, "s")
        for command, given, seconds in () if quick else time_commands(Path(scratch)):
            _row(command, f"{seconds:.1f} s for {given}")


def _against(name: str, figure: float, target: float, unit: str) -> None:
    _row(name, f"{figure:.3g} {unit} ({'within' if figure <= target else 'OVER'} the target of {target:g})")


def _row(name: str, text: str) -> None:
    print(f"{name:<20} {text}", flush=True)
