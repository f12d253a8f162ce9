"""A reply put together from the language pack's sentences, at the length wanted."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from aizuchi.models.emo_hred.wording import SetReply
from aizuchi.runtime.responders.length import length_cost

STALE, CHANCE = 0.6, 0.25
MOST_ADDED = 2


def compose(parts: SetReply, wanted: float, said: Sequence[str], random: np.random.Generator) -> str:
    """Of the wordings near that length, one whose sentences this visitor has heard least."""
    past = "\n".join(said)
    costs = {"": 0.0}
    for wordings in (parts.say, parts.add, parts.ask):
        uses = [past.count(wording) for wording in wordings]
        for wording, count in zip(wordings, uses, strict=True):
            costs[wording] = STALE * (count - min(uses)) + CHANCE * random.random()
    additions = [added for count in range(MOST_ADDED + 1) for added in combinations(parts.add, count)]
    replies = ((first, *added, last) for first, added, last in product(parts.say, additions, ["", *parts.ask]))

    def cost(reply: tuple[str, ...]) -> float:
        return length_cost(len(" ".join(reply).split()), wanted) + sum(costs[each] for each in reply)

    return " ".join(min(replies, key=cost)).strip()
