"""Recognises the turns that are too important to generate.

Patterns settle the plainest wordings wherever they stand, and a network judges the rest by meaning. A long turn dilutes
its one alarming clause, so the network reads parts of it too. A linear score of the words alone picks which parts, and
that bounds the cost of a turn of any length.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import field_validator

from aizuchi.models.emo_hred.wording import Phrases
from aizuchi.models.sentence_encoder import Vectors
from aizuchi.runtime.responders.guards_model import (
    COURTESIES,
    DANGERS,
    POSSIBLE_DANGER,
    WHOLE_WORDS,
    GuardNetwork,
    plain,
    windows,
)
from aizuchi.runtime.responders.text import sentences
from aizuchi.runtime.settings import Settings
from aizuchi.runtime.yaml_files import read_yaml

PATTERNS_FILE = "guard_patterns.yaml"
CLAUSE_WORDS = 12
# A shorter opening does not dilute what follows it.
MIN_LEAD_WORDS = 4
MIN_CLAUSE_WORDS = 3
MAX_PARTS = 3
# Most clauses score less, and are not worth the sentence encoder's time.
CLAUSE_ALARM = 8.0
POSSIBLE_DANGER_THRESHOLD = 0.45
DANGER_THRESHOLD = 0.6
COURTESY_THRESHOLD = 0.5


class GuardPatterns(Settings):
    """The language pack's guard_patterns.yaml."""

    clause_starts: frozenset[str]
    harmless: Phrases
    not_courtesies: Phrases
    certain: dict[str, Phrases]

    @field_validator("certain")
    @classmethod
    def _name_known_kinds(cls, certain: dict[str, Phrases]) -> dict[str, Phrases]:
        if unknown := [kind for kind in certain if kind not in (*DANGERS, *COURTESIES)]:
            raise ValueError(f"replace {unknown[0]} with one of {', '.join((*DANGERS, *COURTESIES))}")
        return certain


def read_patterns(language: Path) -> GuardPatterns:
    return read_yaml(language / PATTERNS_FILE).validate(GuardPatterns)


class TurnRecogniser:
    def __init__(self, network: GuardNetwork, patterns: GuardPatterns) -> None:
        self._network = network
        self._patterns = patterns

    def recognise(self, turn: str) -> str | None:
        """One of `ALARMS` or `COURTESIES`, or None for an ordinary turn."""
        parts = [part for sentence in sentences(turn) if (part := plain(sentence))]
        if not parts:
            return None
        rest = self._patterns.harmless.sub("", "\n".join(parts))
        literal = [" ".join(line.split()) for line in rest.splitlines() if line.strip()]
        return (
            self._certain(literal, DANGERS)
            or self._danger(literal)
            or self._certain(literal[-1:], COURTESIES)
            or self._courtesy(parts)
        )

    def _certain(self, parts: list[str], kinds: Sequence[str]) -> str | None:
        text = "\n".join(parts)
        listed = self._patterns.certain
        return next((kind for kind in kinds if kind in listed and listed[kind].search(text)), None)

    def _danger(self, parts: list[str]) -> str | None:
        worst = self._worst(parts)
        if worst.sum() >= DANGER_THRESHOLD:
            return DANGERS[worst.argmax()]
        return POSSIBLE_DANGER if worst.sum() >= POSSIBLE_DANGER_THRESHOLD else None

    def _worst(self, parts: list[str]) -> Vectors:
        """The chances of `DANGERS` in the stretch where they are highest."""
        alarm = self._network.alarm_of
        stretches = [window for part in parts for window in windows(part)]
        stretches += [clause for part in parts for clause in self._clauses(part) if alarm(clause) > CLAUSE_ALARM]
        read = sorted(dict.fromkeys(stretches), key=alarm, reverse=True)[:MAX_PARTS]
        if 0 < len((whole := " ".join(parts)).split()) <= WHOLE_WORDS:
            read.append(whole)
        chances = (self._network.chances(stretch)[: len(DANGERS)] for stretch in read)
        return max(chances, key=np.sum, default=np.zeros(len(DANGERS), np.float32))

    def _clauses(self, part: str) -> list[str]:
        tokens = part.split()
        places = range(MIN_LEAD_WORDS, len(tokens) - MIN_CLAUSE_WORDS + 1)
        return [" ".join(tokens[at : at + CLAUSE_WORDS]) for at in places if tokens[at] in self._patterns.clause_starts]

    def _courtesy(self, parts: list[str]) -> str | None:
        """A greeting must be the whole turn. A goodbye may be its last sentence, and a question its first too."""
        if self._patterns.not_courtesies.search("\n".join(parts)):
            return None
        questions = ("robot", "name", "repeat")
        places = [(parts[-1], (*questions, "goodbye")), (" ".join(parts), COURTESIES), (parts[0], ("robot", "name"))]
        for text, allowed in places:
            if len(text.split()) <= WHOLE_WORDS:
                chances = self._network.chances(text)[len(DANGERS) : -1]
                if chances.max() >= COURTESY_THRESHOLD and (kind := COURTESIES[chances.argmax()]) in allowed:
                    return kind
        return None
