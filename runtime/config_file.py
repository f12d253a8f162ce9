"""Makes a `Config` from a YAML file or a shipped scenario, and `KEY=VALUE` overrides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from aizuchi.models.errors import UserError
from aizuchi.runtime.character import load_character
from aizuchi.runtime.config import SCENARIOS, Config, scenario_names
from aizuchi.runtime.settings import plain_key, suggest
from aizuchi.runtime.yaml_files import Document, explain, parse_yaml, read_yaml

# In a file, these are relative to that file.
PATH_KEYS = (
    "character",
    "character.weights",
    "language",
    "responder.script",
    "responder.emo_hred.weights",
    "turn.end_weights",
    "backchannel.weights",
    "hearing.recogniser",
    "voice.source",
)


def parse_override(setting: str) -> tuple[str, Any]:
    """`KEY=VALUE`. A value in brackets or braces is YAML, and any other is taken as it stands."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    if not (key and equals):
        raise UserError(f"--set {setting}: write KEY=VALUE, such as controls.filler=0.")
    structured = value.startswith(("[", "{")) and not value.startswith("[[")
    return key, parse_yaml(value, f"--set {key}").data if structured else value or None


@dataclass(frozen=True)
class ConfigSource:
    """Kept by a session, so that it can read its config afresh."""

    name: str | Path | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)

    def load(self) -> Config:
        path = _find(self.name) if self.name else None
        document = read_yaml(path) if path else Document("The config")
        if not isinstance(document.data, dict | None):
            raise document.error((), "expected keys with values, such as 'character: polite'")
        data = _from_file(document.data or {}, path) if path else {}
        _expand_shorthands(data)
        for key, value in self.overrides.items():
            section, name = _locate(data, key)
            section[name] = value
            _expand_shorthands(data)
        try:
            return Config.model_validate(data)
        except ValidationError as error:
            place, message = explain(error)
            faulty = ".".join(map(plain_key, place)) + "."
            given = any(
                faulty.startswith(f"{key}.") or key.startswith(faulty) for key in map(plain_key, self.overrides)
            )
            raise UserError(message) if given or not path else document.error(place, message) from error


def load_config(name: str | Path | None = None, overrides: Mapping[str, Any] | None = None) -> Config:
    """`name` is a YAML file or a shipped scenario. `overrides` has dotted keys, such as "controls.filler"."""
    return ConfigSource(name, overrides or {}).load()


def _find(name: str | Path) -> Path:
    if Path(name).is_file():
        return Path(name)
    shipped = plain_key(name).replace("_", "-")
    if shipped not in scenario_names():
        raise UserError(f"'{name}' is neither a file nor a scenario: {suggest(shipped, scenario_names())}")
    return SCENARIOS / f"{shipped}.yaml"


def _from_file(data: dict[str, Any], path: Path) -> dict[str, Any]:
    for key in PATH_KEYS:
        section: Any = data
        *parents, last = key.split(".")
        for parent in parents:
            section = section.get(_spelling(section, parent)) if isinstance(section, dict) else None
        value = section.get(last := _spelling(section, last)) if isinstance(section, dict) else None
        if isinstance(value, str) and value and (beside := path.parent / Path(value).expanduser()).exists():
            section[last] = str(beside)
    if data.pop(_spelling(data, "script"), None) is not None:
        for key, value in (("responder.kind", "script"), ("responder.script", path)):
            section, name = _locate(data, key)
            section.setdefault(name, value)
    return data


def _expand_shorthands(data: dict[str, Any]) -> None:
    """`character: polite` and `robot: speaker` become sections, so that an override can reach inside them."""
    if isinstance(name := data.get(key := _spelling(data, "character")), str):
        data[key] = load_character(name).model_dump(exclude_unset=True)
    for section, inner in (("robot", "name"), ("responder", "kind")):
        if isinstance(name := data.get(key := _spelling(data, section)), str):
            data[key] = {inner: name}


def _locate(data: dict[str, Any], dotted: str) -> tuple[dict[str, Any], str]:
    """The section that holds a dotted key, made if need be, and the key's name in it."""
    *parents, last = dotted.split(".")
    _expand_shorthands(data)
    for parent in parents:
        parent = _spelling(data, parent)
        data[parent] = dict(data[parent]) if isinstance(data.get(parent), dict) else {}
        data = data[parent]
    return data, _spelling(data, last)


def _spelling(section: Mapping[str, Any], key: str) -> str:
    return next((written for written in section if plain_key(written) == plain_key(key)), key)
