"""Times the commands as users run them, start-up included."""

import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import soundfile

from aizuchi.models.errors import UserError
from aizuchi.tools.bench.speech import read_visitor, write_talk

AIZUCHI = [sys.executable, "-m", "aizuchi.tools.cli.main"]
SMALL_TURNS, SMALL_LINES = 6, 50


def time_to_listening() -> float:
    began = time.perf_counter()
    command = [*AIZUCHI, "run", "--no-browser"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as session:
        listening = any(line.startswith("Listening") for line in session.stdout or ())
        seconds = time.perf_counter() - began
        session.terminate()
    if not listening:
        raise UserError("`aizuchi run` did not start. Run `aizuchi doctor`.")
    return seconds


def time_commands(folder: Path) -> Iterator[tuple[str, str, float]]:
    """Each command, its input and its seconds: on a small input, then on one ten times larger."""
    for scale in (1, 10):
        talk, recording = folder / f"talk-{scale}.wav", folder / f"recording-{scale}"
        write_talk(talk, SMALL_TURNS * scale)
        length = f"{soundfile.info(talk).duration:.0f} s of"
        yield "replay", f"{length} audio", _time("replay", talk, "--out", recording)
        yield "analyze", f"{length} recording", _time("analyze", recording)
        yield "analyze", f"{length} audio", _time("analyze", recording / "audio.wav")
        lines = (f"{line[:-1]} {n}" for n, line in enumerate(islice(cycle(read_visitor().turns), SMALL_LINES * scale)))
        yield "chat", f"{SMALL_LINES * scale} lines", _time("chat", lines="\n".join(lines))


def _time(*arguments: str | Path, lines: str = "") -> float:
    began = time.perf_counter()
    done = subprocess.run([*AIZUCHI, *arguments], input=lines, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`aizuchi {arguments[0]}` failed: {done.stderr.strip()[-300:]}")
    return time.perf_counter() - began
