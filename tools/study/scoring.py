"""The papers' tables from a study's answers. A row is a dict of its columns."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from statistics import fmean, stdev
from typing import Any, TypeVar

from aizuchi.models.character.ratings import ADJECTIVES, COLUMNS, trait_scores
from aizuchi.models.character.scales import LABELLED_BEHAVIOURS
from aizuchi.models.errors import UserError
from aizuchi.tools.study.answers import Answer
from aizuchi.tools.study.design import Study
from aizuchi.tools.study.significance import binomial_p, paired_t

SIGNIFICANT, TENDENCY = 0.05, 0.10
ALL_ITEMS = "(all)"

Row = dict[str, Any]
Key = TypeVar("Key", bound=Hashable)


def score(study: Study, answers: list[Answer]) -> list[Row]:
    if study.kind == "scales":
        # Lubis's table 3 pairs by test triple. A lone item leaves only the listeners to pair by.
        by_item = len(study.items) > 1
        return _mean_rows(study, answers, lambda answer: answer.item if by_item else answer.listener)
    by_items = _grouped(answers, lambda answer: answer.item)
    parts = [(item, by_items[item]) for item in study.items if item in by_items]
    rows = []
    for item, part in [*parts, (ALL_ITEMS, answers)] if len(parts) > 1 else parts:
        table = _choice_rows(study, part) if study.kind == "pairwise" else _mean_rows(study, part, _listener)
        rows += [{"item": item, **row} for row in table]
    return rows


def _choice_rows(study: Study, answers: list[Answer]) -> list[Row]:
    """Yamamoto's table 7. One listener's choices are not independent, so each counts once, by their majority."""
    rows = []
    for index, question in enumerate(study.questions):
        for rival in study.conditions[:-1]:
            leads: dict[int, int] = defaultdict(int)
            for answer in answers:
                if rival in answer.conditions:
                    leads[answer.listener] += 1 if answer.conditions[answer.values[index]] == rival else -1
            wins, losses = sum(lead > 0 for lead in leads.values()), sum(lead < 0 for lead in leads.values())
            row = {"question": question, "condition": rival, "chosen": wins, "baseline_chosen": losses}
            rows.append(row | _verdict(binomial_p(wins, losses)))
    return rows


def _mean_rows(study: Study, answers: list[Answer], unit: Callable[[Answer], Hashable]) -> list[Row]:
    """Yamamoto's table 8 and Lubis's table 3. Only items that a listener rated under every condition count."""
    scores: dict[str, dict[str, dict[Hashable, list[float]]]] = defaultdict(lambda: defaultdict(dict))
    for rated in _grouped(answers, lambda answer: (answer.listener, answer.item)).values():
        if len({answer.conditions for answer in rated}) == len(study.conditions):
            for answer in rated:
                for measure, value in _measures(study, answer).items():
                    scores[measure][answer.conditions[0]].setdefault(unit(answer), []).append(value)
    rows = []
    for measure, conditions in scores.items():
        baseline = [fmean(values) for values in conditions[study.baseline].values()]
        for condition in study.conditions:
            means = [fmean(values) for values in conditions[condition].values()]
            t, p = paired_t([mean - base for mean, base in zip(means, baseline, strict=True)])
            spread = stdev(means) if len(means) > 1 else None
            row = {"measure": measure, "condition": condition, "n": len(means), "mean": fmean(means), "sd": spread}
            rows.append(row | {"t": t} | _verdict(p))
    return rows


def rating_rows(study: Study, answers: list[Answer]) -> list[list[object]]:
    """Under the `COLUMNS` that `aizuchi train character` reads."""
    if study.kind != "adjectives":
        raise UserError(f"Only a study of adjectives gives character ratings, and this one is {study.kind}.")
    rows: list[list[object]] = []
    for answer in answers:
        sample = f"{answer.item}/{answer.conditions[0]}"
        behaviours = study.items[answer.item][answer.conditions[0]].behaviours
        if missing := [name for name in LABELLED_BEHAVIOURS if behaviours.get(name) is None]:
            raise UserError(
                f"The {missing[0]} of {sample} could not be measured. Ratings for training need aizuchi recordings"
                " in which the person speaks aloud and the robot answers."
            )
        cells = {"rater": answer.listener, "sample": sample, **behaviours, **_by_adjective(answer)}
        rows.append([cells[column] for column in COLUMNS])
    return rows


def _measures(study: Study, answer: Answer) -> dict[str, float]:
    if study.kind == "adjectives":
        return trait_scores(_by_adjective(answer))
    return dict(zip(study.questions, answer.values, strict=True))


def _by_adjective(answer: Answer) -> dict[str, int]:
    return dict(zip(ADJECTIVES, answer.values, strict=True))


def _verdict(p: float | None) -> Row:
    return {"p": p, "significant": p is not None and p < SIGNIFICANT}


def _listener(answer: Answer) -> int:
    return answer.listener


def _grouped(answers: Iterable[Answer], key: Callable[[Answer], Key]) -> dict[Key, list[Answer]]:
    groups = defaultdict(list)
    for answer in answers:
        groups[key(answer)].append(answer)
    return groups
