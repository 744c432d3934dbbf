"""A worker process as the bot sees it: one call at a time, and its share of the CPU.

At Linux's idle priority a process gives way to a press at once, where any other priority keeps
the core until the next clock tick. But beside a busy program it gets 0.3% of the core, and
without privileges there is no way back up. So a process runs at idle priority until it starves,
and is then replaced by one that keeps a fair share for a while.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from bot.runtime.worker_main import OUT_OF_MEMORY

LOOK_SECONDS = 0.25
STARVED_SHARE = 0.1  # of a core
BOT_SHARE = 0.7  # if the bot itself takes this much, it is presses that come first


class Budget(NamedTuple):
    """For each job."""

    cpu_seconds: float
    wall_seconds: float


class Lost(Enum):
    """Why a call has no result. The process is of no more use."""

    DIED = "The worker died"
    OVER_BUDGET = "A job ran out of time or memory in the worker"
    STARVED = "Another program left the worker no time, so it takes a fair share"


class _Usage(NamedTuple):
    wall: float
    bot: float
    worker: float
    runnable: bool


class Process:
    def __init__(self, budget: Budget, fair_seconds: float) -> None:
        self._wall_seconds = budget.wall_seconds
        self._fair_until = time.perf_counter() + fair_seconds
        self._idle = False
        self._child = subprocess.Popen(
            [sys.executable, "-m", "bot.runtime.worker_main", str(budget.cpu_seconds)],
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
        """The result of a pickled call, or a `Lost`. A fault in the call is a `RuntimeError`."""
        assert self._child.stdin
        deadline = time.perf_counter() + self._wall_seconds
        self._give_way()
        with suppress(OSError, ValueError):  # it has died, as the reader will say
            self._child.stdin.write(call)
            self._child.stdin.flush()
        before = None
        while time.perf_counter() < deadline:
            try:
                # The first look is early, and yet late enough that most jobs never need one.
                result, trace = self._replies.get(timeout=LOOK_SECONDS if before else 0.05)
            except queue.Empty:
                now = self._usage()
                if self._idle and before and _starved(before, now):
                    return Lost.STARVED
                before = now
            else:
                if trace:
                    raise RuntimeError(f"A job failed in the worker:\n{trace}")
                return result
        return Lost.OVER_BUDGET

    def kill(self) -> None:
        """Does not wait: a starved process is slow even to die."""
        self._child.kill()

    def wait(self) -> None:
        self._reader.join()

    def _give_way(self) -> None:
        if sys.platform == "linux" and not self._idle and time.perf_counter() >= self._fair_until:
            with suppress(OSError):
                os.sched_setscheduler(self._child.pid, os.SCHED_IDLE, os.sched_param(0))
                self._idle = True

    def _usage(self) -> _Usage:
        seconds, runnable = 0.0, False
        if self._idle:
            with suppress(OSError):
                stat = (
                    Path(f"/proc/{self._child.pid}/stat").read_bytes().rpartition(b")")[2].split()
                )
                seconds = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
                runnable = stat[0] == b"R"
        return _Usage(time.perf_counter(), time.process_time(), seconds, runnable)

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
            self._replies.put((Lost.OVER_BUDGET if spent else Lost.DIED, ""))


def _starved(before: _Usage, now: _Usage) -> bool:
    seconds = now.wall - before.wall
    return (
        before.runnable
        and now.runnable
        and now.worker - before.worker < STARVED_SHARE * seconds
        and now.bot - before.bot < BOT_SHARE * seconds
    )
