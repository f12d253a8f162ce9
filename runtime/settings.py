"""The base of everything that users write in YAML."""

from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        """Keys match in any letter case and with hyphens; one left empty keeps its default."""
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        matched = {}
        for key, value in data.items():
            name = plain_key(key)
            if name not in known:
                raise UnknownKey(str(key), known)
            if name in matched:
                raise ValueError(f"'{name}' is given twice")
            if value is not None:
                matched[name] = value
        return matched


class UnknownKey(ValueError):
    def __init__(self, key: str, known: list[str]) -> None:
        super().__init__(f"unknown key '{key}'; {suggest(key, known)}")
        self.key = key


def plain_key(key: object) -> str:
    return str(key).strip().lower().replace("-", "_").replace(" ", "_")


def suggest(name: str, known: list[str]) -> str:
    close = get_close_matches(name.lower(), known, 1)
    return f"did you mean '{close[0]}'?" if close else f"choose from {', '.join(known)}"
