"""Orders that must keep their sequence, carried out in the background."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

Job = Callable[[], Awaitable[object]]


class Lane:
    """Runs jobs one at a time. When `size` are waiting, the oldest gives way."""

    def __init__(self, size: int) -> None:
        self._waiting: deque[Job] = deque(maxlen=size)
        self._task: asyncio.Task[None] | None = None

    def put(self, job: Job) -> None:
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(self._waiting))

    def clear(self) -> None:
        """Drop the waiting jobs and cancel the running one."""
        # A job that swallows its cancellation must not go on to take the new queue's jobs.
        self._waiting.clear()
        self._waiting = self._waiting.copy()
        if self._task:
            self._task.cancel()
            self._task = None

    @staticmethod
    async def _drain(waiting: deque[Job]) -> None:
        while waiting:
            await waiting.popleft()()
