"""Whether a silence sounds like the end of a turn, and how much longer to wait if it does not."""

from aizuchi.models.turn_end.model import Silence, TurnEndModel

__all__ = ["Silence", "TurnEndModel"]
