"""`aces-up run`: serve until told to stop, and wait out any outage."""

import asyncio
import gc
import logging
import platform
import time
from importlib import metadata
from typing import NoReturn

import discord
from discord.backoff import ExponentialBackoff

from bot.client import AcesUp, create_bot
from bot.config import Settings, SettingsError, require_token
from bot.host import health, outages, status
from bot.host.asyncio_internals import read_in_small_pieces
from bot.host.logs import ErrorCounter, start_logging
from bot.host.outages import Outage
from bot.host.signals import until_stopped
from bot.storage import servers
from bot.storage.directory import claim, database_path, is_there
from bot.storage.errors import StorageError
from bot.ui.answers import RecentAnswers
from bot.ui.permissions import INVITE

VERSION = metadata.version("aces-up")
LONGEST_WAIT_SECONDS = 60
# discord.py is left this long to reconnect. Its own waits grow to 17 minutes, and its retries
# of a first connection recurse until the stack is full.
RECONNECT_SECONDS = 300
SPARE_IDENTIFIES = 100  # of the 1,000 in a day at which Discord resets the token

YOUNG_OBJECTS = 20_000  # before a collection. At Python's 700, the presses in flight set off many

_log = logging.getLogger(__name__)


def run(settings: Settings) -> int:
    require_token(settings)
    start_logging(settings)
    read_in_small_pieces()
    logging.getLogger("discord.shard").addFilter(outages.shorten_outage_trace)
    with claim(settings.data_dir):
        _log.info("Aces Up %s, on Python %s", VERSION, platform.python_version())
        try:
            asyncio.run(_serve_until_stopped(settings))
        finally:
            health.clear(settings.data_dir)
    return 0


async def _serve_until_stopped(settings: Settings) -> None:
    serving = await until_stopped(Supervisor(settings).serve())
    if serving.cancel():
        _log.info("Stopping, once the requests in flight are answered")
        await asyncio.wait([serving])
    if not serving.cancelled():
        serving.result()


class Supervisor:
    """Runs one bot after another, as a discord.py client that has closed cannot connect again."""

    def __init__(self, settings: Settings, reconnect_seconds: float = RECONNECT_SECONDS) -> None:
        self._settings = settings
        self._reconnect_seconds = reconnect_seconds
        self._ready: AcesUp | None = None
        self._last_connected = time.monotonic()
        self._outages: asyncio.Queue[Outage] = asyncio.Queue()
        self._answers = RecentAnswers()
        self._errors = ErrorCounter()
        self._started_at = time.time()
        self._last_report = health.read_report(settings.data_dir)
        self._has_new_database = not is_there(database_path(settings.data_dir))
        self._publishing = asyncio.Lock()

    async def serve(self) -> NoReturn:
        heartbeat = asyncio.create_task(self._keep_beating())
        logging.getLogger().addHandler(self._errors)
        backoff = ExponentialBackoff()
        try:
            while True:
                try:
                    await self._serve_one_bot()
                except outages.ERRORS as error:
                    if outages.rejects_token(error):
                        raise SettingsError(outages.REJECTED) from None
                    seconds = min(1 + backoff.delay(), LONGEST_WAIT_SECONDS)
                    await self._beat()
                    _log.error("%s Trying again in %.0f s.", outages.describe(error), seconds)
                await asyncio.sleep(seconds)
        finally:
            heartbeat.cancel()
            logging.getLogger().removeHandler(self._errors)

    async def _serve_one_bot(self) -> NoReturn:
        self._ready, self._last_connected, self._outages = None, time.monotonic(), asyncio.Queue()
        async with create_bot(self._settings) as bot:
            connection = asyncio.create_task(self._connect(bot))
            outage = asyncio.create_task(self._outages.get())
            try:
                await asyncio.wait([connection, outage], return_when=asyncio.FIRST_COMPLETED)
                if connection.done():
                    connection.result()
                    raise Outage("Discord closed the connection.")
                raise outage.result()
            finally:
                outage.cancel()
                if self._ready:  # it answers the requests in flight while it is still connected
                    self._ready = None
                    await bot.close()
                connection.cancel()
                await asyncio.gather(connection, return_exceptions=True)
                gc.unfreeze()

    async def _connect(self, bot: AcesUp) -> None:
        await bot.login(self._settings.token)
        bot.admission.answers = self._answers  # they outlast one connection
        await self._limit_connections(bot)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE)
        _log.info("Add the bot to a server with this link: %s", invite)

        async def on_ready() -> None:
            if not self._ready:
                gc.freeze()  # what start-up built stays, and scanning it again would stall presses
                gc.set_threshold(YOUNG_OBJECTS)
            self._ready = bot
            _log.info("Ready in %d servers, on %d shards", len(bot.guilds), len(bot.shards))
            if self._has_new_database and bot.guilds:
                _log.warning(
                    "The bot is already in servers, but started on a new, empty database in %s. "
                    "If it had games, that directory was wiped or is the wrong one: put "
                    "ACES_UP_DATA_DIR on a disk that lasts, and restore a backup.",
                    self._settings.data_dir,
                )
            self._has_new_database = False
            await self._beat()

        bot.add_listener(on_ready)
        await bot.connect()

    async def _limit_connections(self, bot: AcesUp) -> None:
        """Stop short of the daily number of gateway connections at which the token is reset.

        Discord keeps the count, so it covers restarts and other programs with this token.
        """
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
                self._outages.put_nowait(spent)
            await pause(shard_id, initial=initial)

        bot.before_identify_hook = before_identify  # type: ignore[method-assign]

    async def _keep_beating(self) -> NoReturn:
        while True:
            await self._beat()
            await asyncio.sleep(health.seconds_between_beats())

    async def _beat(self) -> None:
        """Tell the watchdog, and bring the heartbeat and the report up to date.

        The watchdog hears while the loop turns and the database answers, since a restart mends no
        outage. The heartbeat also needs every shard connected, and answers that get through.
        """
        bot = self._ready
        connected = bot and not any(shard.is_closed() for shard in bot.shards.values())
        if connected:
            self._last_connected = time.monotonic()
        elif time.monotonic() - self._last_connected > self._reconnect_seconds:
            self._outages.put_nowait(
                Outage("Discord's gateway is out of reach: check the network.")
            )
        try:
            if bot and not bot.is_closed():
                await servers.find(bot.ctx.db.reader, servers.PERSONAL)
            health.tell_watchdog()
            async with self._publishing:
                report = self._report(len(bot.guilds) if bot and connected else None)
                await asyncio.to_thread(self._publish, report)
        except (OSError, StorageError) as error:
            _log.warning("Cannot update the heartbeat or the report: %s", error)

    def _report(self, servers_joined: int | None) -> health.HealthReport:
        times = self._answers.reply_times()
        return health.HealthReport(
            version=VERSION,
            started_at=self._started_at,
            written_at=time.time(),
            servers_joined=servers_joined,
            problem=None if servers_joined is None else self._answers.problem(),
            reply_times=times._asdict() if times else None,
            errors=self._errors.counts(),
        )

    def _publish(self, report: health.HealthReport) -> None:
        """Write the files, and log the summary if this is a UTC day's first report. It blocks."""
        directory = self._settings.data_dir
        earlier, self._last_report = self._last_report, report
        if earlier and earlier.written_at // 86400 < report.written_at // 86400:
            _log.info("%s", status.daily_summary(directory, report))
        try:
            health.write_report(directory, report)
        finally:
            is_healthy = report.servers_joined is not None and not report.problem
            (health.beat if is_healthy else health.clear)(directory)
