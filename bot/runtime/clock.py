"""The bot's time, which is Discord's. The host's clock is only a reason to ask again."""

import asyncio
import logging
import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

TOLERANCE_SECONDS = 5  # between two clocks that count as agreeing

_log = logging.getLogger(__name__)


def _monotonic() -> float:
    return asyncio.get_running_loop().time()


class DiscordClock:
    """Runs on the monotonic clock from what Discord last said, and never backwards."""

    def __init__(self) -> None:
        self.leaps = 0
        """How often it has had to catch up, as it does after the machine was suspended."""
        self._offset: float | None = None  # of Discord's time from the monotonic clock
        self._latest = 0.0
        self._host_error = 0.0  # how far ahead the host's clock was at the last answer

    def __call__(self) -> float:
        if self._offset is None:
            return time.time()  # which nothing acts on: see `is_set`
        self._latest = max(self._latest, _monotonic() + self._offset)
        return self._latest

    @property
    def is_set(self) -> bool:
        """Whether Discord has given the time. A login's answer does, as does any interaction."""
        return self._offset is not None

    @property
    def is_in_doubt(self) -> bool:
        """Whether the host's clock has moved by itself: it was set, or the machine slept."""
        return abs(time.time() - self() - self._host_error) > TOLERANCE_SECONDS

    def note_passed(self, moment: float) -> None:
        """Take in a time that has certainly passed, such as that of an interaction's id."""
        offset = moment - _monotonic()
        if self._offset is None or offset > self._offset:
            if self._offset is not None and offset > self._offset + TOLERANCE_SECONDS:
                self.leaps += 1
            self._offset = offset

    def note_answer(self, dated: float, round_trip: float, host_time: float) -> None:
        """Take in the whole second in which Discord wrote an answer that has just arrived.

        `host_time` is from before the request, in case the machine slept while it was out.
        """
        self.note_passed(dated)
        assert self._offset is not None
        self._offset = min(self._offset, dated + 1 + round_trip - _monotonic())  # if it ran fast
        host_error = host_time + round_trip - self()
        if abs(host_error - self._host_error) > TOLERANCE_SECONDS:
            self._host_error = host_error
            _log.warning(
                "This machine's clock is %+.0f s from Discord's. The bot goes by Discord's.",
                self._host_error,
            )

    def http_trace(self) -> aiohttp.TraceConfig:
        """What discord.py's `http_trace` option takes, to read the `Date` of every answer."""

        async def on_start(_session: object, request: SimpleNamespace, _sent: object) -> None:
            request.sent_at, request.host_time = _monotonic(), time.time()

        async def on_end(
            _session: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
        ) -> None:
            if end.response.ok and (date := end.response.headers.get("Date")):
                dated = parsedate_to_datetime(date).timestamp()
                self.note_answer(dated, _monotonic() - request.sent_at, request.host_time)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(on_start)
        trace.on_request_end.append(on_end)
        return trace
