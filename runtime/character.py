"""A character as users write it, and the control amounts that it comes to."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, field_validator

from aizuchi import configs
from aizuchi.models.character.model import CharacterModel
from aizuchi.models.character.scales import LATENTS, RATE_SCALE, TRAITS, from_amount, to_amount
from aizuchi.models.errors import UserError
from aizuchi.runtime.settings import Settings, plain_key, suggest
from aizuchi.runtime.yaml_files import read_yaml

SHIPPED = Path(configs.__file__).with_name("characters")
DEFAULT = "baseline"
#: The speech rate at which the voice keeps its own pace.
TYPICAL_RATE = 0.5
#: Beyond these factors a synthetic voice drawls or gabbles.
SPEED_RANGE = (0.75, 1.35)

_DECIMAL_COMMA = BeforeValidator(lambda given: given.replace(",", ".") if isinstance(given, str) else given)
Amount = Annotated[float, Field(ge=0, le=1), _DECIMAL_COMMA]
Latent = Annotated[tuple[Annotated[float, Field(ge=-10, le=10)], ...], Field(min_length=LATENTS, max_length=LATENTS)]


@dataclass(frozen=True)
class Controls:
    """Each from 0 to 1."""

    utterance_amount: float
    backchannel: float
    filler: float
    switching_pause: float
    speech_rate: float


class Behaviours(Settings):
    """Each one given takes the place of the decoder's."""

    utterance_amount: Amount | None = Field(default=None, description="Share of the talking.")
    backchannel: Amount | None = Field(
        default=None, description="Share of the other person's pauses that get a backchannel."
    )
    filler: Amount | None = Field(default=None, description="Share of clauses that start with a filler.")
    pause_ms: float | None = Field(
        default=None, description="Switching pause, kept as far as `turn.pause_range_ms` allows."
    )
    speech_rate: Amount | None = Field(default=None, description="From slow to fast.")


class CharacterSettings(Settings):
    traits: tuple[Amount, Amount, Amount] = Field(
        default=(0.5, 0.0, 0.5), description="Extroversion, emotional instability and politeness, each from 0 to 1."
    )
    latent: Latent | None = Field(
        default=None, description="Eight numbers that pin the latent, which the seed draws otherwise."
    )
    model: Literal["five", "four"] = Field(
        default="five", description="The VAE with speech rate as fifth behaviour, or without."
    )
    weights: Path | None = Field(
        default=None, description="A folder from `aizuchi train character`, in place of the shipped one."
    )
    behaviours: Behaviours = Field(
        default=Behaviours(), description="Fixed behaviours, as `aizuchi analyze` saves them."
    )

    @field_validator("traits", mode="before")
    @classmethod
    def _spell_traits(cls, given: Any) -> Any:
        """A list, `1, 0, 0.5`, or the three by name."""
        if isinstance(given, dict):
            named = {plain_key(key): value for key, value in given.items() if value is not None}
            if unknown := sorted(named.keys() - TRAITS):
                raise ValueError(f"unknown trait '{unknown[0]}'; {suggest(unknown[0], list(TRAITS))}")
            return [named.get(*pair) for pair in zip(TRAITS, cls.model_fields["traits"].default, strict=True)]
        values = given.replace(",", " ").split() if isinstance(given, str) else given
        if not isinstance(values, list | tuple) or len(values) != len(TRAITS):
            raise ValueError(f"give three numbers from 0 to 1, such as 1,0,0.5: {', '.join(TRAITS)}")
        return values

    @field_validator("model", mode="before")
    @classmethod
    def _spell_model(cls, given: Any) -> str:
        return {"4": "four", "5": "five"}.get(plain_key(given), plain_key(given))


def shipped_characters() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def load_character(name_or_path: str | Path = DEFAULT) -> CharacterSettings:
    """A shipped character, or a YAML file, whose `weights` are found from the folder that it is in."""
    name, path = str(name_or_path).strip().lower(), Path(name_or_path).expanduser()
    if name in shipped_characters():
        path = SHIPPED / f"{name}.yaml"
    elif not (path.suffix or path.is_file()):
        raise UserError(f"Unknown character '{name_or_path}', and no such file: {suggest(name, shipped_characters())}")
    character = read_yaml(path).validate(CharacterSettings)
    if character.weights:
        return character.model_copy(update={"weights": (path.parent / character.weights.expanduser()).resolve()})
    return character


def controls_for(character: CharacterSettings, seed: int, pause_range_ms: tuple[float, float]) -> Controls:
    model = _load_model(character.weights, character.model)
    latent = np.array(character.latent or np.random.default_rng(abs(seed)).standard_normal(LATENTS))
    decoded = dict(zip(model.behaviours, model.decode(character.traits, latent).tolist(), strict=True))
    fixed = character.behaviours.model_dump(exclude_none=True)
    if "pause_ms" in fixed:
        fixed["switching_pause"] = to_amount(fixed.pop("pause_ms"), pause_range_ms)
    return Controls(**{"speech_rate": TYPICAL_RATE} | decoded | fixed)


def pause_ms(amount: float, pause_range_ms: tuple[float, float]) -> float:
    """Section 7.1: linear over the range."""
    return from_amount(amount, pause_range_ms)


def speed(speech_rate: float) -> float:
    """How much faster than its own pace the voice speaks: as much as a person at this rate outpaces a typical one."""
    return float(np.clip(from_amount(speech_rate, RATE_SCALE) / from_amount(TYPICAL_RATE, RATE_SCALE), *SPEED_RANGE))


_load_model = cache(CharacterModel.load)
