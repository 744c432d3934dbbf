"""How the latest commands and presses were answered, for `aces-up health` and `status`."""

import time
from collections import deque
from typing import NamedTuple

TIMED_REPLIES = 1000
JUDGED_ANSWERS, TOO_MANY_FAILURES = 10, 5
FAILING_SECONDS = 300  # with no new failure for this long, the bot is taken to be idle


class ReplyTimes(NamedTuple):
    """From a request's arrival until Discord took its answer."""

    replies: int
    median_ms: int
    p99_ms: int
    longest_ms: int


class RecentAnswers:
    def __init__(self) -> None:
        self._seconds: deque[float] = deque(maxlen=TIMED_REPLIES)
        self._failures: deque[str | None] = deque(maxlen=JUDGED_ANSWERS)  # None is a success
        self._last_failed_at = 0.0

    def record_reply(self, seconds: float) -> None:
        self._seconds.append(seconds)
        self._failures.append(None)

    def record_failure(self, cause: str) -> None:
        """`cause` is a sentence for the host, with no name or typed text in it."""
        self._failures.append(cause)
        self._last_failed_at = time.monotonic()

    def problem(self) -> str | None:
        """Why answers keep failing, if they do."""
        causes = [cause for cause in self._failures if cause]
        is_recent = time.monotonic() - self._last_failed_at < FAILING_SECONDS
        if len(causes) < TOO_MANY_FAILURES or not is_recent:
            return None
        return f"{len(causes)} of the last {len(self._failures)} answers failed. {causes[-1]}"

    def reply_times(self) -> ReplyTimes | None:
        if not (ms := sorted(round(1000 * seconds) for seconds in self._seconds)):
            return None
        return ReplyTimes(len(ms), ms[len(ms) // 2], ms[len(ms) * 99 // 100], ms[-1])
