"""Hints, reviews and grading run in other processes, away from the event loop.

`ProcessPoolExecutor` would not do: it cannot stop one job or put one first, and its processes
outlive a bot that is killed. These end when their pipes close.
"""

import asyncio
import itertools
import logging
import pickle
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Self, TypeVar

from bot.runtime.rate_limits import busy
from bot.runtime.worker_process import Budget, Failure, Process
from bot.sentences import Refusal

T = TypeVar("T")

JOB_SECONDS = 15.0  # of CPU time
WALL_SECONDS = 180.0  # for a job that hangs, or a machine with no time to give
LINGER_SECONDS = 30.0  # how long the process for long jobs waits for another
# Beside one busy program, these get about a quarter and a fifteenth of a core.
SHORT_NICENESS, LONG_NICENESS = 5, 12

_log = logging.getLogger(__name__)


class Priority(IntEnum):
    """Lower runs first. Jobs up to DEAL are short, and the long ones get a second process."""

    HINT = 1
    ANALYSIS = 2
    DEAL = 3
    REVIEW = 4
    REFILL = 5


MOST_WAITING = {
    Priority.HINT: 64,
    Priority.ANALYSIS: 1024,
    Priority.DEAL: 64,
    Priority.REVIEW: 32,
    Priority.REFILL: 256,
}


class Worker:
    """Runs picklable calls, most urgent first. Each process starts at its first job."""

    def __init__(
        self,
        job_seconds: float = JOB_SECONDS,
        *,
        wall_seconds: float = WALL_SECONDS,
        linger_seconds: float = LINGER_SECONDS,
    ) -> None:
        budget = Budget(job_seconds, wall_seconds)
        self._short = _WorkerThread(budget, SHORT_NICENESS, linger_seconds=None)
        self._long = _WorkerThread(budget, LONG_NICENESS, linger_seconds)
        self._slots = {kind: threading.Semaphore(most) for kind, most in MOST_WAITING.items()}
        self._order = itertools.count()

    async def __aenter__(self) -> Self:
        for thread in (self._short, self._long):
            thread.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        for thread in (self._short, self._long):
            thread.stop()
        for thread in (self._short, self._long):
            await asyncio.to_thread(thread.join)

    def submit(self, priority: Priority, job: Callable[[], T]) -> Future[T]:
        """Queue a job, or refuse with BUSY if too many wait. Its future may raise TOO_COSTLY."""
        queued = _Job(priority, next(self._order), pickle.dumps(job))
        thread = self._short if priority <= Priority.DEAL else self._long
        slots = self._slots[priority]
        if thread.stopping or not slots.acquire(blocking=False):
            raise busy()
        queued.future.add_done_callback(lambda _: slots.release())
        thread.jobs.put(queued)
        return queued.future

    async def run(self, priority: Priority, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.submit(priority, job))


@dataclass(order=True)
class _Job:
    priority: int
    order: int
    call: bytes = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)


class _WorkerThread(threading.Thread):
    """Feeds one process one job at a time, and replaces the process when it is lost."""

    def __init__(self, budget: Budget, niceness: int, linger_seconds: float | None) -> None:
        super().__init__(name="worker", daemon=True)
        self.jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self.stopping = False
        self._budget = budget
        self._niceness = niceness
        self._linger_seconds = linger_seconds
        self._process: Process | None = None

    def stop(self) -> None:
        self.stopping = True
        self.jobs.put(_Job(0, 0, b""))
        if process := self._process:
            process.kill()

    def run(self) -> None:
        while not self.stopping:
            try:
                job = self.jobs.get(timeout=self._linger_seconds if self._process else None)
            except queue.Empty:
                self._discard_process()
                continue
            if job.future.set_running_or_notify_cancel():
                try:
                    job.future.set_result(self._call(job.call))
                except Exception as error:
                    job.future.set_exception(error)
        if self._process:
            self._process.kill()
            self._process.wait()
        while not self.jobs.empty():
            self.jobs.get().future.cancel()

    def _call(self, call: bytes) -> object:
        deaths = 0
        while not self.stopping:
            if self._process is None:
                self._process = Process(self._budget, self._niceness)
                continue  # `stop` may have come too early to see it
            outcome = self._process.call(call)
            if not isinstance(outcome, Failure):
                return outcome
            if self.stopping:
                break
            self._discard_process()
            _log.warning(outcome.value)
            # One death is forgiven, as it may have come before this job and through no fault of it.
            deaths += outcome is Failure.DIED
            if outcome is Failure.OVER_BUDGET or deaths == 2:
                raise Refusal(
                    "That took more time or memory than I can give it. Your game is safe."
                )
        raise busy()

    def _discard_process(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None
