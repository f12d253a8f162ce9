"""YAML as people type it, checked against a schema, with errors that give the line."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from aizuchi.models.errors import UserError
from aizuchi.runtime.settings import UnknownKey, plain_key

MAX_BYTES = 1_000_000
MAX_DEPTH = 30
MAX_VALUES = 100_000
NOTHING = {"", "~", "null"}

Place = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)


@dataclass
class Document:
    """Every scalar is text, so `yes`, `no` and `10:30` stay words; the schema makes the numbers and booleans."""

    name: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Sequence[str | int], message: str) -> UserError:
        """An error on the line of `place`, a path of keys and indices."""
        found: Place = ()
        for part in place:
            if (deeper := (*found, plain_key(part))) in self.lines:
                found = deeper
        line = f", line {self.lines[found]}" if found else ""
        return UserError(f"{self.name}{line}: {message}")

    def validate(self, schema: type[Model]) -> Model:
        try:
            return schema.model_validate({} if self.data is None else self.data)
        except ValidationError as error:
            raise self.error(*explain(error)) from error


def explain(error: ValidationError) -> tuple[Place, str]:
    """Where the first fault is, and what it is."""
    fault = error.errors()[0]
    place, cause = fault["loc"], fault.get("ctx", {}).get("error")
    if cause:
        message = str(cause)
    elif fault["type"] == "model_type":
        message = "expected keys with values, such as 'key: value'"
    else:
        given = f", not {fault['input']!r}" if isinstance(fault["input"], str | float | int) else ""
        message = fault["msg"][0].lower() + fault["msg"][1:] + given
    key = ".".join(map(str, place))
    return (*place, cause.key) if isinstance(cause, UnknownKey) else place, f"{key}: {message}" if key else message


def read_yaml(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    return parse_yaml(source, str(path))


def parse_yaml(source: bytes | str, name: str) -> Document:
    if len(source) > MAX_BYTES:
        raise UserError(f"{name} is larger than {MAX_BYTES // 1000} kB, the limit for YAML.")
    document = Document(name)
    try:
        _refuse_deep_nesting(source, name)
        root = yaml.compose(source, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        fix = "Indent with spaces, and put text with a colon in quotes"
        raise UserError(f"{name}{line}: {error.problem}. {fix}.") from error
    except yaml.YAMLError as error:
        raise UserError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    document.data = root and _Builder(document).build(root, ())
    return document


def _refuse_deep_nesting(source: bytes | str, name: str) -> None:
    depth = 0
    for event in yaml.parse(source, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise UserError(f"{name} nests deeper than {MAX_DEPTH} levels, the limit for YAML.")


@dataclass
class _Builder:
    document: Document
    values: int = 0

    def build(self, node: yaml.Node, place: Place) -> Any:
        self.values += 1
        if self.values > MAX_VALUES or len(place) > MAX_DEPTH:
            limits = f"{MAX_VALUES} values or {MAX_DEPTH} levels"
            raise UserError(f"{self.document.name} has more than {limits} once its aliases are expanded.")
        if isinstance(node, yaml.ScalarNode):
            return None if not node.style and node.value in NOTHING else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._child(item, item, place, index) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.document.error(place, "text that starts with a bracket or brace needs quotes")
            if key.value in mapping:
                raise UserError(f"{self.document.name}, line {key.start_mark.line + 1}: '{key.value}' is given twice")
            mapping[key.value] = self._child(key, value, place, key.value)
        return mapping

    def _child(self, label: yaml.Node, node: yaml.Node, parent: Place, key: str | int) -> Any:
        place = (*parent, plain_key(key))
        self.document.lines[place] = label.start_mark.line + 1
        return self.build(node, place)
