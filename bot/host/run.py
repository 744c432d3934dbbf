"""`aces-up run`: serve until told to stop, and wait out any outage."""

import asyncio
import gc
import logging
import time
from typing import NoReturn

import discord
from discord.backoff import ExponentialBackoff

from bot.client import AcesUp, create_bot
from bot.config import NO_TOKEN, Settings, SettingsError
from bot.host import health, outages
from bot.host.logs import start_logging
from bot.host.outages import Outage
from bot.host.signals import until_stopped
from bot.storage import servers
from bot.storage.directory import claim
from bot.storage.errors import StorageError
from bot.ui.permissions import INVITE

LONGEST_WAIT_SECONDS = 60
# discord.py is left this long to reconnect. Its own waits grow to 17 minutes, and its retries
# of a first connection recurse until the stack is full.
PATIENCE_SECONDS = 300
SPARE_IDENTIFIES = 100  # of the 1,000 in a day at which Discord resets the token

YOUNG_OBJECTS = 20_000  # before a collection. At Python's 700, the presses in hand set off many

_log = logging.getLogger(__name__)


def run(settings: Settings) -> int:
    if not settings.token:
        raise SettingsError(NO_TOKEN)
    start_logging(settings)
    logging.getLogger("discord.shard").addFilter(outages.name_the_cause)
    with claim(settings.data_dir):
        try:
            asyncio.run(_serve_until_stopped(settings))
        finally:
            health.clear(settings.data_dir)
    return 0


async def _serve_until_stopped(settings: Settings) -> None:
    serving = await until_stopped(Service(settings).serve())
    if serving.cancel():
        _log.info("Stopping, once the requests in hand are answered")
        await asyncio.wait([serving])
    if not serving.cancelled():
        serving.result()


class Service:
    """One bot after another, as a discord.py client that has closed cannot connect again."""

    def __init__(self, settings: Settings, patience_seconds: float = PATIENCE_SECONDS) -> None:
        self._settings = settings
        self._patience_seconds = patience_seconds
        self._ready: AcesUp | None = None
        self._last_connected = time.monotonic()
        self._trouble: asyncio.Queue[Outage] = asyncio.Queue()

    async def serve(self) -> NoReturn:
        pulse = asyncio.create_task(self._keep_pulse())
        backoff = ExponentialBackoff()
        try:
            while True:
                try:
                    await self._serve_one_bot()
                except outages.FAULTS as error:
                    if outages.rejects_token(error):
                        raise SettingsError(outages.REJECTED) from None
                    seconds = min(1 + backoff.delay(), LONGEST_WAIT_SECONDS)
                    await self._pulse()
                    _log.error("%s Trying again in %.0f s.", outages.describe(error), seconds)
                await asyncio.sleep(seconds)
        finally:
            pulse.cancel()

    async def _serve_one_bot(self) -> NoReturn:
        self._ready, self._last_connected, self._trouble = None, time.monotonic(), asyncio.Queue()
        async with create_bot(self._settings) as bot:
            connection = asyncio.create_task(self._connect(bot))
            trouble = asyncio.create_task(self._trouble.get())
            try:
                await asyncio.wait([connection, trouble], return_when=asyncio.FIRST_COMPLETED)
                if connection.done():
                    connection.result()
                    raise Outage("Discord closed the connection.")
                raise trouble.result()
            finally:
                trouble.cancel()
                if self._ready:  # it answers the requests in hand while it is still connected
                    self._ready = None
                    await bot.close()
                connection.cancel()
                await asyncio.gather(connection, return_exceptions=True)
                gc.unfreeze()

    async def _connect(self, bot: AcesUp) -> None:
        await bot.login(self._settings.token)
        await self._ration_identifies(bot)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE)
        _log.info("Add the bot to a server with this link: %s", invite)

        async def on_ready() -> None:
            if not self._ready:
                gc.freeze()  # what start-up built stays, and scanning it again would stall presses
                gc.set_threshold(YOUNG_OBJECTS)
            self._ready = bot
            _log.info("Ready in %d servers, on %d shards", len(bot.guilds), len(bot.shards))
            await self._pulse()

        bot.add_listener(on_ready)
        await bot.connect()

    async def _ration_identifies(self, bot: AcesUp) -> None:
        """Discord keeps the count, so it covers restarts and other programs with this token."""
        limits = await bot.fetch_session_start_limits()
        left = limits.remaining - SPARE_IDENTIFIES
        spent = Outage(
            "This token has connected too often today, and Discord resets one at 1,000: stop any "
            "other program that uses it. The bot waits for the count to start again."
        )
        if left <= 0:
            raise spent
        pause = bot.before_identify_hook

        async def before_identify(shard_id: int | None, *, initial: bool = False) -> None:
            nonlocal left
            if (left := left - 1) < 0:
                self._trouble.put_nowait(spent)
            await pause(shard_id, initial=initial)

        bot.before_identify_hook = before_identify  # type: ignore[method-assign]

    async def _keep_pulse(self) -> NoReturn:
        while True:
            await self._pulse()
            await asyncio.sleep(health.pulse_seconds())

    async def _pulse(self) -> None:
        """The watchdog hears while the loop turns and the database answers, since a restart
        mends no outage. The heartbeat needs every shard connected as well.
        """
        bot = self._ready
        connected = bot and not any(shard.is_closed() for shard in bot.shards.values())
        if connected:
            self._last_connected = time.monotonic()
        elif time.monotonic() - self._last_connected > self._patience_seconds:
            self._trouble.put_nowait(
                Outage("Discord's gateway is out of reach: check the network.")
            )
        try:
            if bot and not bot.is_closed():
                await servers.find(bot.ctx.db.reader, servers.PERSONAL)
            health.tell_watchdog()
            mark = health.beat if connected else health.clear
            await asyncio.to_thread(mark, self._settings.data_dir)
        except (OSError, StorageError) as error:
            _log.warning("No heartbeat: %s", error)
