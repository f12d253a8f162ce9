"""Puts a visit, its sound, its exports and the page's own files into one HTML file."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

from aizuchi.robot_adapters.web import SHARED_FILES
from aizuchi.tools.report.sound import Sound
from aizuchi.tools.report.visit import Visit

PAGE = Path(__file__).parent / "page"
STYLES = (SHARED_FILES / "theme.css", SHARED_FILES / "talk.css", PAGE / "report.css")
SCRIPTS = (SHARED_FILES / "dom.js", PAGE / "timeline.js", PAGE / "summary.js", PAGE / "main.js")
OPENING = b'<!doctype html>\n<html lang="en" data-aizuchi-report>\n'
PIECE_BYTES = 3 * 2**20


def document(visit: Visit, sound: Sound, exports: dict[str, bytes]) -> Iterator[bytes]:
    """The sound comes last, so that the page shows before it has all been read."""
    # A page opened from a file cannot import modules, so they are joined in order into one script.
    script = re.sub(r"^import .*$|^export ", "", "\n".join(path.read_text("utf-8") for path in SCRIPTS), flags=re.M)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    data = {
        "name": visit.folder.resolve().name,
        "duration": max(sound.duration, visit.end),
        "events": visit.events,
        "peaksPerSecond": sound.peaks_per_s,
    }
    parts = {
        "policy": f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; media-src blob:",
        "style": "\n".join(path.read_text("utf-8") for path in STYLES),
        "script": script,
        "data": json.dumps(data).replace("<", "\\u003c"),
        "files": "".join(_embedded(*file) for file in {"peaks": sound.peaks.tobytes(), **exports}.items()),
    }
    yield OPENING
    yield re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], (PAGE / "report.html").read_text("utf-8")).encode()
    for start in range(0, len(sound.flac), PIECE_BYTES):
        yield _embedded("sound", sound.flac[start : start + PIECE_BYTES]).encode()


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING


def _embedded(name: str, content: bytes) -> str:
    return f'<script type="text/plain" data-file="{name}">{base64.b64encode(content).decode()}</script>\n'
