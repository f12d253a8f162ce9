"""Runs the floor's jobs: on threads in a live session, and inline after fixed delays in virtual time."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from threading import Condition, Thread

from onnxruntime import RunOptions

from aizuchi.runtime.floor.messages import STAGES, Failed, Job, Result

Work = Callable[[Job, RunOptions], Iterator[Result]]
Deliver = Callable[[Result, str, float], None]
"""Takes a result, its stage and the seconds that it took."""

VIRTUAL_DELAYS_S = {"recognise": 0.12, "respond": 0.03, "synthesise": 0.06}
HUNG_AFTER_S = 2.0
"""A stale job that has not stopped after this long loses its thread."""


def results_of(work: Work, job: Job, run: RunOptions) -> Iterator[Result]:
    try:
        yield from work(job, run)
    except Exception as error:  # Whatever a model or a user's responder raises, the session goes on.
        yield Failed(job.job, f"{type(error).__name__}: {error}")


class Worker:
    """One model's daemon thread, on which the newest job wins."""

    def __init__(self, stage: str, work: Work, deliver: Deliver) -> None:
        self._stage, self._work, self._deliver = stage, work, deliver
        self._changed = Condition()
        self._next: Job | None = None
        self._run: RunOptions | None = None
        self._started = 0.0
        self.closed = False
        self.thread = Thread(target=self._serve, name=stage, daemon=True)
        self.thread.start()

    @property
    def hung(self) -> bool:
        return self._run is not None and time.monotonic() - self._started > HUNG_AFTER_S

    def submit(self, job: Job | None) -> None:
        """None ends the thread."""
        with self._changed:
            self._next, self.closed = job, job is None
            if self._run:
                self._run.terminate = True
            self._changed.notify()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._run = None
                self._changed.wait_for(lambda: self._next or self.closed)
                job, self._next = self._next, None
                if not job:
                    return
                self._started = time.monotonic()
                run = self._run = RunOptions()
            for result in results_of(self._work, job, run):
                if run.terminate:
                    break
                self._deliver(result, self._stage, time.monotonic() - self._started)


class ThreadedJobs:
    def __init__(self, work: Work, deliver: Deliver) -> None:
        self._work, self._deliver = work, deliver
        self._workers = {stage: Worker(stage, work, deliver) for stage in STAGES.values()}

    def submit(self, job: Job, now: float) -> None:
        stage = STAGES[type(job)]
        if self._workers[stage].hung:
            self._workers[stage].submit(None)
            self._workers[stage] = Worker(stage, self._work, self._deliver)
        self._workers[stage].submit(job)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.submit(None)
        # ONNX Runtime aborts the process if it exits in the middle of a run.
        deadline = time.monotonic() + 0.3
        for worker in self._workers.values():
            worker.thread.join(max(deadline - time.monotonic(), 0))


@dataclass
class VirtualJobs:
    """A job runs only once its delay is over, so one that is replaced before then costs nothing."""

    work: Work
    deliver: Deliver
    _waiting: dict[str, tuple[Job, float]] = field(default_factory=dict)

    def submit(self, job: Job, now: float) -> None:
        stage = STAGES[type(job)]
        self._waiting[stage] = job, now + VIRTUAL_DELAYS_S[stage]

    def advance(self, now: float) -> None:
        for stage, (job, due) in list(self._waiting.items()):
            if due <= now + 1e-6 and self._waiting[stage][0] is job:
                del self._waiting[stage]
                for result in results_of(self.work, job, RunOptions()):
                    self.deliver(result, stage, VIRTUAL_DELAYS_S[stage])
