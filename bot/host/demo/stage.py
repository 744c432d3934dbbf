"""Setting the demo up, and serving it to a browser on loopback."""

import asyncio
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.client import AcesUp, create_bot
from bot.config import Settings, SettingsError
from bot.host.demo import controls
from bot.host.demo.samples import play_samples
from bot.host.demo.simcord_internals import reserve_room_for_emoji, serve_card_art_directly
from bot.host.logs import start_logging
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
    bot = create_bot(settings)
    async with _simulation(bot) as env:
        preview = await _set_stage(env, port)
        bot.add_listener(partial(controls.skip_ahead, bot, env), "on_skip_to")
        try:
            await preview.__aenter__()
        except (OSError, simcord.SetupError) as error:
            raise SettingsError(f"The demo cannot start ({error}): try another --port.") from None
        print(f"The demo is at {preview.url}", flush=True)
        print("Nothing in it is kept. Press Ctrl-C to stop.", file=sys.stderr)
        if open_browser:
            # Never joined: some browsers hold their caller for as long as they are open.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        ticked = time.monotonic()
        while not await _closes_within(preview, 0.25):
            earlier, ticked = ticked, time.monotonic()
            env.backend.advance_clock(ticked - earlier)
            preview.capture_time = env.now()


async def _closes_within(preview: Preview, seconds: float) -> bool:
    try:
        await asyncio.wait_for(preview.wait_closed(), seconds)
    except TimeoutError:
        return False
    return True


@asynccontextmanager
async def _simulation(bot: AcesUp) -> AsyncIterator[simcord.Env]:
    env = simcord.Env(bot, settle_timeout=60)
    # Left alone, the simulated clock starts at a fixed date and stands still.
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
    env.backend.bot_user.name = "Aces Up"
    env.create_guild("Demo server", id=SERVER_ID)
    await env.start()
    try:
        yield env
    finally:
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
    await env.bot.get_partial_messageable(channel.id).send(**controls.welcome().to_send())
    pictures = emoji.pictures()
    assets = {
        f"https://cdn.simcord.invalid/emojis/{uploaded.id}.png": (f"{name}.png", pictures[name])
        for uploaded in await env.bot.fetch_application_emojis()
        if (name := uploaded.name) in pictures
    }
    viewers = [first, second]
    preview = env.preview(channel, viewers=viewers, layout="channel", assets=assets, port=port)
    serve_card_art_directly(preview)
    reserve_room_for_emoji(preview)
    return preview
