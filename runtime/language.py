"""The language pack's speech.yaml. Each responder reads its own file from the same folder."""

import re
from pathlib import Path

from pydantic import Field

from aizuchi import configs
from aizuchi.models.errors import UserError
from aizuchi.runtime.settings import Settings, suggest
from aizuchi.runtime.yaml_files import read_yaml

CONFIGS = Path(configs.__file__).parent
FILE = "speech.yaml"


class Phrase(Settings):
    text: str
    say: str = ""
    speed: float = Field(1.0, ge=0.5, le=2)


class VoiceFiles(Settings):
    source: str
    file: str


class Speech(Settings):
    recogniser: str
    voice: VoiceFiles
    backchannels: list[Phrase] = Field(min_length=1)
    fillers: list[Phrase] = Field(min_length=1)
    apology: Phrase
    sound_check: str
    murmurs: re.Pattern[str]
    stop_words: frozenset[str]
    whole_turns: frozenset[str]
    abbreviations: frozenset[str]


def language_folder(name: str) -> Path:
    """A shipped pack's name, or the folder of the user's own."""
    for folder in (CONFIGS / "languages" / name.lower(), Path(name)):
        if (folder / FILE).is_file():
            return folder
    shipped = sorted(path.parent.name for path in CONFIGS.glob(f"languages/*/{FILE}"))
    raise UserError(f"There is no language pack '{name}': {suggest(name, shipped)}, or give a folder with a {FILE}.")


def read_speech(language: Path) -> Speech:
    return read_yaml(language / FILE).validate(Speech)
