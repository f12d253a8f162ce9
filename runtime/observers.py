"""Hands each event to whoever watches. They cannot change the session, and their faults do not reach it."""

import logging
from collections.abc import Callable

from aizuchi.runtime.recording import Event

Observer = Callable[[Event], object]
STANDING = {"visitor", "character", "status", "floor", "health"}

log = logging.getLogger(__name__)


class Observers:
    def __init__(self) -> None:
        self._observers: list[Observer] = []
        self._standing: dict[tuple[str, str], Event] = {}

    def add(self, observer: Observer) -> Callable[[], None]:
        """It first gets the events that still hold. Call the result to stop."""
        self._observers = [*self._observers, observer]
        for event in list(self._standing.values()):
            self._tell(observer, event)
        return lambda: self._remove(observer)

    def publish(self, event: Event) -> None:
        if event["type"] in STANDING:
            self._standing[event["type"], event.get("part", "")] = event
        for observer in self._observers:
            self._tell(observer, event)

    def _tell(self, observer: Observer, event: Event) -> None:
        try:
            observer(dict(event))
        except Exception:
            log.exception("An observer failed on a '%s' event", event["type"])

    def _remove(self, observer: Observer) -> None:
        self._observers = [other for other in self._observers if other is not observer]
