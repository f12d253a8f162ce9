"""Finds what one condition of a study holds: recordings, audio files or written replies."""

from dataclasses import dataclass, field
from pathlib import Path

from aizuchi.models.character.behaviours import measure
from aizuchi.models.character.scales import LABELLED_BEHAVIOURS
from aizuchi.models.errors import UserError
from aizuchi.models.tables import Table, open_text
from aizuchi.tools.analyze.recordings import recorded_talk
from aizuchi.tools.report.visit import Visit, is_recording, read_visit

AUDIO_ENDINGS = {".wav", ".flac", ".mp3", ".ogg"}
TABLE_ENDINGS = {".csv", ".tsv"}
ONLY_ITEM = "1"
MAX_TEXT_BYTES = 10_000_000


@dataclass(frozen=True)
class Material:
    audio: Path | None = None
    lines: list[str] = field(default_factory=list)
    behaviours: dict[str, float | None] = field(default_factory=dict)


def find_materials(path: Path, prompts: Path | None) -> dict[str, Material]:
    """By item name."""
    if not path.exists():
        raise UserError(f"There is no {path}. Check the path.")
    if _sounds(path):
        return {ONLY_ITEM: _heard(path)}
    if path.is_dir():
        return _folder(path)
    return _table(path) if path.suffix.lower() in TABLE_ENDINGS else _chat(path, prompts)


def _sounds(path: Path) -> bool:
    return is_recording(path) or path.suffix.lower() in AUDIO_ENDINGS


def _folder(folder: Path) -> dict[str, Material]:
    found = {}
    for path in sorted(folder.iterdir()):
        if _sounds(path) and not path.name.startswith("."):
            name = path.name if path.is_dir() else path.stem
            if name in found:
                raise UserError(f"{folder} has two items called {name}. Remove or rename one.")
            found[name] = _heard(path)
    return found


def _heard(path: Path) -> Material:
    if not is_recording(path):
        return Material(path)
    visit = read_visit(path)
    return Material(visit.audio, behaviours=robot_behaviours(visit))


def robot_behaviours(visit: Visit) -> dict[str, float | None]:
    """As they came out in this recording, which is what a listener hears, whatever the control amounts were."""
    talk = recorded_talk(visit.of("speech", "turn", "clause", "backchannel"), str(visit.audio))
    amounts = measure(talk)["robot"].amounts()
    return {name: amounts[name] for name in LABELLED_BEHAVIOURS}


def _table(path: Path) -> dict[str, Material]:
    table = Table(path, ["context", "reply"], ["item"], {"context": ["prompt"], "reply": ["response"]})
    found: dict[str, Material] = {}
    for context, reply, item in table:
        name = item or str(len(found) + 1)
        if not (context and reply):
            raise table.error("the context or the reply is empty. Fill it in, or remove the item from each condition.")
        if name in found:
            raise table.error(f"there is already an item called {name}. Rename one.")
        found[name] = Material(lines=[*filter(None, map(str.strip, context.splitlines())), reply])
    return found


def _chat(path: Path, prompts: Path | None) -> dict[str, Material]:
    """What `aizuchi chat < prompts` printed. As in Lubis's triples, a reply is shown with two turns before it."""
    if prompts is None:
        raise UserError(f"{path} is read as replies, one a line. Add --prompts with the lines that they answer.")
    asked = [line.strip() for line in open_text(prompts, MAX_TEXT_BYTES)]
    replies = [line.strip() for line in open_text(path, MAX_TEXT_BYTES) if line.strip()]
    if len(replies) != (count := sum(map(bool, asked))):
        raise UserError(f"{path} has {len(replies)} replies for the {count} lines of {prompts}. Give one for each.")
    found: dict[str, Material] = {}
    before: list[str] = []
    for line in asked:
        if line:
            reply = replies[len(found)]
            found[str(len(found) + 1)] = Material(lines=[*before, line, reply])
        before = [reply] if line else []
    return found
