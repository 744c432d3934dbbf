"""The one process in which hints, reviews and grading run, away from the event loop.

`ProcessPoolExecutor` would not do: it cannot stop one job or put one first, and its processes
outlive a bot that is killed. This one ends when its pipe closes.
"""

import asyncio
import itertools
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.refusals import Busy, Refusal

T = TypeVar("T")

JOB_SECONDS = 15.0
MOST_WAITING = 32

_log = logging.getLogger(__name__)


class Priority(IntEnum):
    STOP = 0
    HINT = 1
    DEAL = 2
    REVIEW = 3
    REFILL = 4


class Worker:
    """Runs picklable calls one at a time, most urgent first. Starts at the first job."""

    def __init__(self, job_seconds: float = JOB_SECONDS) -> None:
        self._job_seconds = job_seconds
        self._queue: queue.PriorityQueue[tuple[Priority, int, bytes, Future[Any]]]
        self._queue = queue.PriorityQueue()
        self._order = itertools.count()
        self._waiting = 0
        self._stopping = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._serve, name="worker", daemon=True)

    async def __aenter__(self) -> Self:
        self._thread.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._stopping = True
        self._queue.put((Priority.STOP, 0, b"", Future()))
        if process := self._process:
            process.kill()
        await asyncio.to_thread(self._thread.join)

    def submit(self, priority: Priority, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((priority, next(self._order), pickle.dumps(job), future))
        return future

    async def run(self, priority: Priority, job: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self.submit(priority, job))
        finally:
            self._waiting -= 1

    def _serve(self) -> None:
        while (item := self._queue.get())[0] != Priority.STOP:
            _, _, job, future = item
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._call(job))
                except Exception as error:
                    future.set_exception(error)
        self._discard_process()
        while not self._queue.empty():
            self._queue.get()[3].cancel()

    def _call(self, job: bytes) -> object:
        # Twice, as the process may have died before this job and through no fault of it.
        for _ in range(2):
            if self._stopping:
                raise Busy
            process = self._process = self._process or _start_process()
            assert process.stdin and process.stdout
            expired = threading.Event()
            timer = threading.Timer(self._job_seconds, partial(_expire, process, expired))
            timer.start()
            try:
                process.stdin.write(job)
                process.stdin.flush()
                result, trace = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._discard_process()
                if not self._stopping:
                    _log.warning("The worker %s", "ran out of time" if expired.is_set() else "died")
                if expired.is_set():
                    break
                continue
            finally:
                timer.cancel()
            if trace:
                raise RuntimeError(f"A job failed in the worker:\n{trace}")
            return result
        raise Refusal("That took more time or memory than I can give it. Your game is safe.")

    def _discard_process(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _expire(process: subprocess.Popen[bytes], expired: threading.Event) -> None:
    expired.set()
    process.kill()


def _start_process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "bot.runtime.worker_main"],
        cwd=Path(__file__).parents[2],  # so that `bot` is this package and no other
        env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
