"""A worker process as the bot sees it: one call at a time, each within a budget."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from bot.runtime.worker_main import OUT_OF_MEMORY


class Budget(NamedTuple):
    """The time that one job may take."""

    cpu_seconds: float
    wall_seconds: float


class Failure(Enum):
    """Why a call has no result. The process is of no more use."""

    DIED = "The worker died"
    OVER_BUDGET = "A job ran out of time or memory in the worker"


class Process:
    """A child process that makes pickled calls. It starts at once, and runs until it is killed."""

    def __init__(self, budget: Budget, niceness: int) -> None:
        self._wall_seconds = budget.wall_seconds
        limits = str(budget.cpu_seconds), str(niceness)
        self._child = subprocess.Popen(
            [sys.executable, "-m", "bot.runtime.worker_main", *limits],
            cwd=Path(__file__).parents[2],  # so that `bot` is this package and no other
            env={k: v for k, v in os.environ.items() if k.upper() != "DISCORD_TOKEN"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        # A thread reads, as Windows cannot wait on a pipe with a time limit.
        self._replies: queue.SimpleQueue[tuple[object, str]] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, name="worker replies", daemon=True)
        self._reader.start()

    def call(self, call: bytes) -> object:
        """The result of a pickled call, or a `Failure`. A fault in the call is a `RuntimeError`."""
        assert self._child.stdin
        with suppress(OSError, ValueError):  # it has died, as the reader will say
            self._child.stdin.write(call)
            self._child.stdin.flush()
        try:
            result, trace = self._replies.get(timeout=self._wall_seconds)
        except queue.Empty:
            return Failure.OVER_BUDGET
        if trace:
            raise RuntimeError(f"A job failed in the worker:\n{trace}")
        return result

    def kill(self) -> None:
        self._child.kill()

    def wait(self) -> None:
        """Block until the process has ended."""
        self._reader.join()

    def _read(self) -> None:
        assert self._child.stdout
        try:
            with suppress(EOFError, OSError, pickle.UnpicklingError), self._child:
                while True:
                    self._replies.put(pickle.load(self._child.stdout))
        finally:
            status = self._child.wait()
            timed_out = sys.platform != "win32" and status == -signal.SIGPROF
            spent = timed_out or status == OUT_OF_MEMORY
            self._replies.put((Failure.OVER_BUDGET if spent else Failure.DIED, ""))
