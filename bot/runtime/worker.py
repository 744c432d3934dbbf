"""Hints, reviews and grading run in other processes, away from the event loop.

`ProcessPoolExecutor` would not do: it cannot stop one job or put one first, and its processes
outlive a bot that is killed. These end when their pipes close.
"""

import asyncio
import contextvars
import itertools
import logging
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.runtime.rate_limits import busy
from bot.runtime.worker_main import LENGTH_BYTES, OUT_OF_MEMORY
from bot.sentences import Refusal

T = TypeVar("T")

JOB_SECONDS = 15.0  # of CPU time
WALL_SECONDS = 180.0  # for a job that hangs, or a machine with no time to give
LINGER_SECONDS = 30.0  # how long the process for long jobs waits for another
# Beside one busy program, these get about a quarter and a fifteenth of a core.
SHORT_NICENESS, LONG_NICENESS = 5, 12
_OVER_BUDGET = (OUT_OF_MEMORY,) if sys.platform == "win32" else (OUT_OF_MEMORY, -signal.SIGPROF)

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
        self._short = _Child(job_seconds, wall_seconds, SHORT_NICENESS, linger_seconds=None)
        self._long = _Child(job_seconds, wall_seconds, LONG_NICENESS, linger_seconds)
        self._unfinished: dict[Priority, set[asyncio.Future[Any]]] = {it: set() for it in Priority}
        self._order = itertools.count()
        self._serving: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        # In a context of their own, or a simulator would wait for these tasks to end.
        self._serving = [
            contextvars.Context().run(asyncio.create_task, child.serve())
            for child in (self._short, self._long)
        ]
        return self

    async def __aexit__(self, *_: object) -> None:
        serving, self._serving = self._serving, []
        for task in serving:
            task.cancel()
        for future in itertools.chain(*self._unfinished.values()):
            future.cancel()
        await asyncio.wait(serving)

    def run(self, priority: Priority, job: Callable[[], T]) -> asyncio.Future[T]:
        """Queue a job, or refuse if too many wait. Its future refuses if it costs too much."""
        unfinished = self._unfinished[priority]
        if not self._serving or len(unfinished) >= MOST_WAITING[priority]:
            raise busy()
        queued = _Job(priority, next(self._order), pickle.dumps(job))
        unfinished.add(queued.future)
        queued.future.add_done_callback(unfinished.discard)
        (self._short if priority <= Priority.DEAL else self._long).jobs.put_nowait(queued)
        return queued.future


@dataclass(order=True)
class _Job:
    priority: int
    order: int
    call: bytes = field(compare=False)
    future: asyncio.Future[Any] = field(compare=False, default_factory=asyncio.Future)


@dataclass
class _Child:
    """Feeds one process one job at a time, and replaces the process when it is lost."""

    cpu_seconds: float
    wall_seconds: float
    niceness: int
    linger_seconds: float | None
    jobs: asyncio.PriorityQueue[_Job] = field(default_factory=asyncio.PriorityQueue)
    _process: Process | None = None

    async def serve(self) -> None:
        try:
            while True:
                try:
                    async with asyncio.timeout(self.linger_seconds if self._process else None):
                        job = await self.jobs.get()
                except TimeoutError:
                    await self._end_process()
                    continue
                if job.future.cancelled():
                    continue
                with suppress(asyncio.InvalidStateError):  # it was given up while it ran
                    try:
                        result = await self._result_of(job.call)
                    except Exception as error:
                        job.future.set_exception(error)
                    else:
                        job.future.set_result(result)
        finally:
            await self._end_process()

    async def _result_of(self, call: bytes) -> object:
        # A job gets a second try, as the process may have died before it and for another reason.
        for _attempt in range(2):
            try:
                async with asyncio.timeout(self.wall_seconds):
                    result, trace = await self._exchange(call)
            except TimeoutError:
                is_over_budget = True
            except asyncio.IncompleteReadError:
                assert self._process
                is_over_budget = await self._process.wait() in _OVER_BUDGET
            else:
                if trace:
                    raise RuntimeError(f"A job failed in the worker:\n{trace}")
                return result
            await self._end_process()
            if is_over_budget:
                _log.warning("A job ran out of time or memory in the worker")
                break
            _log.warning("The worker died")
        raise Refusal("That took more time or memory than I can give it. Your game is safe.")

    async def _exchange(self, call: bytes) -> tuple[object, str]:
        process = self._process = self._process or await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.runtime.worker_main"),
            *(str(self.cpu_seconds), str(self.niceness)),
            cwd=Path(__file__).parents[2],  # so that `bot` is this package and no other
            env={k: v for k, v in os.environ.items() if k.upper() != "DISCORD_TOKEN"},
            stdin=PIPE,
            stdout=PIPE,
        )
        assert process.stdin and process.stdout
        process.stdin.write(call)
        length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
        result, trace = pickle.loads(await process.stdout.readexactly(length))
        return result, trace

    async def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
