"""How the latest commands and presses were answered, for `aces-up health` and `status`."""

import time
from collections import deque
from typing import NamedTuple

import discord

from bot.sentences import Refusal
from bot.storage.errors import StorageError

TIMED_REPLIES = 1000
JUDGED_ANSWERS, TOO_MANY_FAILURES = 10, 5
FAILING_SECONDS = 300  # with no new failure for this long, the bot is taken to be idle


class ReplyTimes(NamedTuple):
    """The times from a request's arrival until Discord took its answer."""

    replies: int
    median_ms: int
    p99_ms: int
    longest_ms: int


class RecentAnswers:
    def __init__(self) -> None:
        self._seconds: deque[float] = deque(maxlen=TIMED_REPLIES)
        self._failures: deque[str | None] = deque(maxlen=JUDGED_ANSWERS)  # None is a success
        self._last_failed_at = 0.0

    def record(self, reply_seconds: float | None, error: Exception | None = None) -> None:
        """Note how a request ended. A refusal that reached its player is an answer like any."""
        if reply_seconds is not None:
            self._seconds.append(reply_seconds)
        match error:
            case Refusal() if reply_seconds is None:
                self.record_failure("Discord did not take an answer: see the log.")
            case Refusal() | None:
                self._failures.append(None)
            case StorageError():
                self.record_failure(str(error))
            case discord.HTTPException():
                code = f" (error {error.code})" if error.code else ""
                self.record_failure(f"Discord refused one with status {error.status}{code}.")
            case _:
                self.record_failure(f"The latest raised {type(error).__name__}: see the log.")

    def record_failure(self, cause: str) -> None:
        """Note a failure. `cause` is for the host, and holds no name or typed text."""
        self._failures.append(cause)
        self._last_failed_at = time.perf_counter()

    def problem(self) -> str | None:
        """Why answers keep failing, if they do."""
        causes = [cause for cause in self._failures if cause]
        is_recent = time.perf_counter() - self._last_failed_at < FAILING_SECONDS
        if len(causes) < TOO_MANY_FAILURES or not is_recent:
            return None
        return f"{len(causes)} of the last {len(self._failures)} answers failed. {causes[-1]}"

    def reply_times(self) -> ReplyTimes | None:
        if not (ms := sorted(round(1000 * seconds) for seconds in self._seconds)):
            return None
        return ReplyTimes(len(ms), ms[len(ms) // 2], ms[len(ms) * 99 // 100], ms[-1])
