"""Working through the outbox: each channel by itself, and all within Discord's rate limit."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping

import discord

from bot.client import AcesUp
from bot.runtime.background import BackgroundTask
from bot.services.context import Context
from bot.services.scheduler import deliveries
from bot.services.scheduler.downtime import UptimeMonitor
from bot.services.server import configuration
from bot.storage.errors import StorageError
from bot.storage.sending.outbox import Item, ItemKind
from bot.storage.servers import Problem
from bot.ui.words import speak

REQUESTS_PER_SECOND = 40  # of the 50 that Discord allows a bot
MOST_IN_FLIGHT = 1000
GATHER_SECONDS = 0.25  # between claims while deliveries overlap, so that several share one

Handler = Callable[["OutboxSender", Item], Awaitable[None]]
"""Delivers an item and records that. If it raises, the item is tried again later."""

_log = logging.getLogger(__name__)


class OutboxSender:
    """Delivers the outbox's items side by side, so that a slow channel holds up only itself."""

    def __init__(
        self,
        client: AcesUp,
        ctx: Context,
        handlers: Mapping[ItemKind, Handler],
        uptime: UptimeMonitor,
    ) -> None:
        self.client = client
        self.ctx = ctx
        self._handlers = handlers
        self._uptime = uptime
        self._next_request = 0.0
        self._in_flight: dict[int, asyncio.Task[None]] = {}  # by channel
        self._starter = BackgroundTask("Posting", self._start_deliveries)
        self.trigger = self._starter.trigger

    async def stop(self) -> None:
        await self._starter.stop()
        if tasks := list(self._in_flight.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def throttle(self) -> None:
        """Wait for a turn under the rate limit. Call this before each request to Discord."""
        now = time.perf_counter()
        turn = max(now, self._next_request)
        self._next_request = turn + 1 / REQUESTS_PER_SECOND
        await asyncio.sleep(turn - now)

    async def _start_deliveries(self) -> None:
        while (
            not self._uptime.is_behind
            and len(self._in_flight) < MOST_IN_FLIGHT
            and (items := await deliveries.claim(self.ctx, self._in_flight))
        ):
            least = GATHER_SECONDS if self._in_flight else 0
            for item in items:
                self._in_flight[item.channel_id] = asyncio.create_task(self._deliver(item))
            # No more is claimed than can go out now, so that what is more urgent can come first.
            turns = max(self._next_request - time.perf_counter(), 0) * REQUESTS_PER_SECOND
            await asyncio.sleep(max((turns + len(items) - 1) / REQUESTS_PER_SECOND, least))

    async def _deliver(self, item: Item) -> None:
        try:
            speak(await configuration.language_of(self.ctx, item.server_id))
            if item.attempts > deliveries.MOST_ATTEMPTS:
                await deliveries.failed(self.ctx, item, Problem("tries", item.channel_id))
            else:
                await self._handlers[item.kind](self, item)
        except Exception as error:
            expected = isinstance(error, discord.HTTPException | OSError | StorageError)
            trace = None if expected else error
            _log.warning(
                "Item %d (%s) will be tried again: %s", item.id, item.kind, error, exc_info=trace
            )
        finally:
            del self._in_flight[item.channel_id]
        self.trigger()  # the channel may have more items due
