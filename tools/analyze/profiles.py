"""What a speaker's measured behaviours say of their character, and a character that talks like them."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from aizuchi.models.character.behaviours import Tally
from aizuchi.models.character.model import CharacterModel
from aizuchi.models.character.model_labels import STANDARD
from aizuchi.models.character.scales import BEHAVIOURS, TRAITS
from aizuchi.models.errors import UserError
from aizuchi.runtime.character import TYPICAL_RATE

#: What the encoder is given for a behaviour that the speaker had no chance to show.
UNREMARKABLE = STANDARD | {"speech_rate": TYPICAL_RATE}


@dataclass(frozen=True)
class Profile:
    behaviours: dict[str, float | None]
    pause_ms: int | None
    words_per_minute: int | None
    #: None for a speaker who is silent, or alone.
    traits: dict[str, float] | None
    counts: dict[str, float]

    @classmethod
    def of(cls, tally: Tally, model: CharacterModel) -> "Profile":
        shown = {name: amount for name, amount in tally.amounts().items() if amount is not None}
        traits = model.encode([(UNREMARKABLE | shown)[name] for name in BEHAVIOURS]).round(3).tolist()
        return cls(
            {name: round(shown[name], 3) if name in shown else None for name in BEHAVIOURS},
            None if tally.pause_ms is None else round(tally.pause_ms),
            None if tally.words_per_s is None else round(60 * tally.words_per_s),
            dict(zip(TRAITS, traits, strict=True)) if shown.get("utterance_amount") else None,
            {name: round(count, 2) for name, count in vars(tally).items()},
        )

    def save_character(self, path: Path, weights: Path | None) -> None:
        """The pause is kept in milliseconds, since table 1 and a session put it on different scales."""
        if self.traits is None:
            raise UserError("A character needs a speaker who talks with somebody. Give both sides of the conversation.")
        kept = {**self.behaviours, "switching_pause": None, "pause_ms": self.pause_ms}
        character = {
            "traits": self.traits,
            "behaviours": {name: value for name, value in kept.items() if value is not None},
            **({"weights": str(weights.resolve())} if weights else {}),
        }
        try:
            with path.open("x", encoding="utf-8") as file:
                yaml.safe_dump(character, file, sort_keys=False)
        except FileExistsError as error:
            raise UserError(f"{path} exists, and nothing is overwritten. Choose a new name.") from error
