"""Working through the outbox: each channel by itself, and all within Discord's rate limit."""

import asyncio
import logging

import discord

from bot.client import AcesUp
from bot.runtime.background import BackgroundTask
from bot.runtime.rate_limits import REQUESTS_PER_SECOND
from bot.services.scheduler import deliveries
from bot.services.scheduler.downtime import UptimeMonitor
from bot.services.server import configuration
from bot.storage.errors import StorageError
from bot.storage.sending.outbox import Item
from bot.ui.words import speak
from cogs.scheduler.handlers import deliver

MOST_IN_FLIGHT = 1000
GATHER_SECONDS = 0.25  # between claims while deliveries overlap, so that several share one

_log = logging.getLogger(__name__)


class OutboxSender:
    """Delivers the outbox's items side by side, so that a slow channel holds up only itself."""

    def __init__(self, bot: AcesUp, uptime: UptimeMonitor) -> None:
        self._bot = bot
        self._ctx = bot.ctx
        self._uptime = uptime
        self._in_flight: dict[int, asyncio.Task[None]] = {}  # by channel
        self._starter = BackgroundTask("Posting", self._start_deliveries)
        self.trigger = self._starter.trigger

    async def stop(self) -> None:
        await self._starter.stop()
        if tasks := list(self._in_flight.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _start_deliveries(self) -> None:
        while (
            not self._uptime.is_behind
            and len(self._in_flight) < MOST_IN_FLIGHT
            and (items := await deliveries.claim(self._ctx, self._in_flight))
        ):
            least = GATHER_SECONDS if self._in_flight else 0
            for item in items:
                self._in_flight[item.channel_id] = asyncio.create_task(self._deliver(item))
            # No more is claimed than can go out now, so that what is more urgent can come first.
            needed = (len(items) - 1) / REQUESTS_PER_SECOND
            await asyncio.sleep(max(self._ctx.throttle.backlog_seconds + needed, least))

    async def _deliver(self, item: Item) -> None:
        try:
            speak(await configuration.language_of(self._ctx, item.server_id))
            await deliver(self._bot, item)
        except Exception as error:
            expected = isinstance(error, discord.HTTPException | OSError | StorageError)
            trace = None if expected else error
            _log.warning(
                "Item %d (%s) will be tried again: %s", item.id, item.kind, error, exc_info=trace
            )
        finally:
            del self._in_flight[item.channel_id]
        self.trigger()  # the channel may have more items due
