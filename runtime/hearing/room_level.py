"""Follows the level of the room, so that the person in front of the robot is told from the crowd behind them."""

from collections import deque
from math import log10
from statistics import median

QUIETEST_DB = -72.0
BLOCK_FRAMES = 5
STEADY_BLOCKS = 80
STEADY_SPREAD_DB = 11.0
"""One near voice rises and falls by more than this within four seconds. Many distant ones do not."""
REMEMBERED_BLOCKS = 100
CLEAR_BLOCKS = 6
"""Blocks this near to speech may hold some of it."""
DIGITAL_SILENCE_DB = -100


class RoomLevel:
    def __init__(self) -> None:
        self.db = QUIETEST_DB
        self._block: list[float] = []
        self._recent: deque[float] = deque(maxlen=STEADY_BLOCKS)
        self._background: deque[float] = deque(maxlen=REMEMBERED_BLOCKS)
        self._since_speech = 0

    def hear(self, level_db: float, speech: bool) -> None:
        if speech:
            self._since_speech = 0
        if level_db > DIGITAL_SILENCE_DB:
            self._block.append(10 ** (level_db / 10))
        if len(self._block) == BLOCK_FRAMES:
            self._add(10 * log10(sum(self._block) / BLOCK_FRAMES))
            self._block.clear()

    def _add(self, block_db: float) -> None:
        self._recent.append(block_db)
        self._since_speech += 1
        if self._since_speech > 2 * CLEAR_BLOCKS:
            self._background.append(self._recent[-CLEAR_BLOCKS])
            self.db = max(median(self._background), QUIETEST_DB)
        if len(self._recent) == STEADY_BLOCKS:
            ranked = sorted(self._recent)
            tenth = STEADY_BLOCKS // 10
            # A din that begins suddenly passes for speech, and would otherwise never be learnt.
            if ranked[-tenth - 1] - ranked[tenth] < STEADY_SPREAD_DB and ranked[tenth] > self.db:
                self._background = deque(self._recent, REMEMBERED_BLOCKS)
                self.db = median(ranked)
