"""`aces-up run` and `aces-up check`."""

import asyncio
import gc
import logging
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import aiohttp
import discord
from discord.ext import tasks

from bot.client import AcesUp, create_bot
from bot.config import Settings, SettingsError
from bot.host import health
from bot.host.logs import start_logging
from bot.host.signals import until_stopped
from bot.storage import servers
from bot.storage.directory import claim
from bot.storage.errors import InUseError, StorageError
from bot.ui.permissions import INVITE

NO_TOKEN = (
    "DISCORD_TOKEN is not set: copy .env.example to .env and paste the token from the Bot page "
    "of Discord's developer portal."
)
_log = logging.getLogger(__name__)


def run(settings: Settings) -> int:
    if not settings.token:
        raise SettingsError(NO_TOKEN)
    start_logging(settings)
    with claim(settings.data_dir):
        try:
            asyncio.run(_serve(settings))
        except (discord.LoginFailure, discord.ConnectionClosed) as error:
            if isinstance(error, discord.LoginFailure) or error.code == 4004:
                raise SettingsError(
                    "Discord rejected DISCORD_TOKEN: reset the token on the Bot page of the "
                    "developer portal, and paste the new one into .env."
                ) from None
            raise
        except (aiohttp.ClientError, OSError, discord.GatewayNotFound, discord.HTTPException) as e:
            _log.error("Cannot reach Discord (%s): check the network, then start again.", e)
            return 1
        finally:
            health.clear(settings.data_dir)
    return 0


def check(settings: Settings) -> int:
    start_logging(settings)
    if not settings.token:
        print(f"Warning: {NO_TOKEN}", file=sys.stderr)
    with ExitStack() as stack:
        try:
            stack.enter_context(claim(settings.data_dir))
            print(f"Data directory: {settings.data_dir}")
        except InUseError:
            print(f"A bot is running on {settings.data_dir}, so a scratch database is used.")
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            settings = replace(settings, data_dir=scratch)
        print(asyncio.run(_load(settings)))
    return 0


async def _load(settings: Settings) -> str:
    async with create_bot(settings) as bot:
        await bot.setup_hook()
        names = " ".join(sorted(f"/{command.name}" for command in bot.tree.get_commands()))
        return f"OK: the database is up to date, and {len(bot.cogs)} cogs load: {names}"


async def _serve(settings: Settings) -> None:
    bot = create_bot(settings)
    pulse = tasks.loop(seconds=health.BEAT_SECONDS)(_beat)

    async def on_ready() -> None:
        _log.info("Ready in %d servers, on %d shards", len(bot.guilds), len(bot.shards))
        if not pulse.is_running():
            gc.freeze()  # what start-up built stays, and scanning it again would stall presses
            pulse.start(bot)

    async def connect() -> None:
        await bot.login(settings.token)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=INVITE)
        _log.info("Add the bot to a server with this link: %s", invite)
        await bot.connect()

    bot.add_listener(on_ready)
    async with bot:
        connection = await until_stopped(connect())
        pulse.cancel()
        if connection.done():
            connection.result()
            return
        _log.info("Stopping, once the requests in hand are answered")
        if not bot.is_ready():
            connection.cancel()
            await asyncio.wait([connection])
        await bot.close()
        connection.cancel()
        await asyncio.gather(connection, return_exceptions=True)


async def _beat(bot: AcesUp) -> None:
    """Only while the loop turns, every shard is connected and the database answers."""
    try:
        if not any(shard.is_closed() for shard in bot.shards.values()):
            await servers.find(bot.ctx.db.reader, servers.PERSONAL)
            await asyncio.to_thread(health.beat, bot.ctx.settings.data_dir)
    except (OSError, StorageError) as error:
        _log.warning("No heartbeat: %s", error)
