"""Collects one step's actions, and knows which jobs are still wanted."""

from collections.abc import Callable
from itertools import count
from typing import Any

from aizuchi.runtime.floor.messages import STAGES, Action, Job, Note


class Outbox:
    def __init__(self) -> None:
        self.now = 0.0
        self.lead_s = 0.0
        self.numbers = count(1)
        self._actions: list[Action] = []
        self._wanted: dict[str, tuple[int, float]] = {}

    @property
    def soonest(self) -> float:
        """The earliest time at which a sound can start or stop."""
        return self.now + self.lead_s

    def do(self, action: Action) -> None:
        self._actions.append(action)

    def note(self, kind: str, **fields: Any) -> None:
        self.do(Note(kind, fields))

    def take(self) -> list[Action]:
        actions, self._actions = self._actions, []
        return actions

    def order(self, make: Callable[[int], Job]) -> None:
        """Each stage has one job at a time: a new one makes the last one stale."""
        job = make(next(self.numbers))
        self._wanted[STAGES[type(job)]] = job.job, self.now
        self.do(job)

    def awaits(self, stage: str) -> bool:
        return stage in self._wanted

    def accept(self, job: int, more: bool = False) -> str | None:
        """The stage of a result that is still wanted."""
        stage = next((stage for stage, (number, _) in self._wanted.items() if number == job), None)
        if stage and more:
            self._wanted[stage] = job, self.now
        elif stage:
            del self._wanted[stage]
        return stage

    def forget(self, *stages: str) -> None:
        for stage in stages:
            self._wanted.pop(stage, None)

    def overdue(self, timeout_s: float) -> list[int]:
        return [job for job, since in self._wanted.values() if self.now - since > timeout_s]
