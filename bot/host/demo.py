"""`aces-up demo`: the real bot in a simulated channel, served to a browser on loopback."""

import asyncio
import sys
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.client import AcesUp, create_bot
from bot.config import Settings, SettingsError
from bot.host.logs import start_logging
from bot.host.samples import play_samples
from bot.host.signals import until_stopped
from bot.ui import emoji

SERVER_ID = 1_000_000_000_000_000_000
TOPIC = "A simulation. Type / for commands; switch players with “Viewing as”."


def demo(settings: Settings, port: int | None, open_browser: bool) -> int:
    start_logging(replace(settings, log_level="WARNING"))
    print("Setting up the demo, with a week of sample games...", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="aces-up-demo-") as directory:
        scratch = replace(settings, token="", data_dir=Path(directory), backups=0)
        asyncio.run(_run(scratch, port, open_browser))
    return 0


async def _run(settings: Settings, port: int | None, open_browser: bool) -> None:
    task = await until_stopped(_serve(settings, port, open_browser))
    if task.cancel():
        await asyncio.wait([task])
    else:
        task.result()


async def _serve(settings: Settings, port: int | None, open_browser: bool) -> None:
    await play_samples(settings, SERVER_ID)
    async with _simulation(create_bot(settings)) as env:
        preview = await _set_stage(env, port)
        try:
            await preview.__aenter__()
        except (OSError, simcord.SetupError) as error:
            raise SettingsError(f"The demo cannot start ({error}): try another --port.") from None
        print(f"The demo is at {preview.url}", flush=True)
        print("Nothing in it is kept. Press Ctrl-C to stop.", file=sys.stderr)
        if open_browser:
            # Not awaited: a text browser would hold this thread for as long as it is open.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
        await preview.wait_closed()


@asynccontextmanager
async def _simulation(bot: AcesUp) -> AsyncIterator[simcord.Env]:
    """A simulated Discord whose clock follows the real one."""
    env = simcord.Env(bot, settle_timeout=60)

    def catch_up() -> None:
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))

    async def keep_time() -> None:
        while True:
            await asyncio.sleep(0.25)
            catch_up()

    catch_up()
    env.create_guild("Demo server", id=SERVER_ID)
    await env.start()
    clock = asyncio.create_task(keep_time())
    try:
        yield env
    finally:
        clock.cancel()
        await env.shutdown()
        await bot.close()


async def _set_stage(env: simcord.Env, port: int | None) -> Preview:
    server = env.guild
    channel = server.create_text_channel("aces-up", topic=TOPIC)
    managers = server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    first = server.add_member(env.create_user("Player One"), roles=[managers])
    second = server.add_member(env.create_user("Player Two"))
    await env.settle()
    await first.slash(server.create_text_channel("set-up"), "server settings", channel=channel)
    await second.slash(channel, "leaderboard", board="all")
    await first.slash(channel, "play", difficulty="easy")
    pictures = emoji.pictures()
    assets = {
        f"https://cdn.simcord.invalid/emojis/{uploaded.id}.png": (f"{name}.png", pictures[name])
        for uploaded in await env.bot.fetch_application_emojis()
        if (name := uploaded.name) in pictures
    }
    return env.preview(channel, viewers=[first, second], layout="channel", assets=assets, port=port)
