"""Setting the demo up, and serving it to a browser on loopback."""

import asyncio
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.client import AcesUp, create_bot
from bot.config import Settings, SettingsError
from bot.host.demo import controls
from bot.host.demo.group_dm import treat_as_group_dm
from bot.host.demo.samples import MORNING, SERVER_ID, SKILLS, play_in_circle, play_sample_week
from bot.host.demo.simcord_internals import reserve_room_for_emoji, serve_card_art_directly
from bot.host.logs import start_logging
from bot.host.signals import until_stopped
from bot.services.context import Player
from bot.services.daily import reminders
from bot.ui import emoji
from cogs.server import welcome

SPARE_DEALS = 2  # a full pool would keep a core busy through the visitor's first game
MANAGER = discord.Permissions(manage_guild=True, manage_events=True, manage_roles=True)
TOPIC = "A simulation. Type / for commands; switch players with “Viewing as”."


def demo(settings: Settings, port: int | None, open_browser: bool, group_dm: bool) -> int:
    start_logging(replace(settings, log_level="WARNING"))
    print("Setting up the demo, with a week of sample games...", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="aces-up-demo-") as directory:
        scratch = replace(
            settings,
            token="",
            data_dir=Path(directory),
            synchronous="NORMAL",
            backups=0,
            pool_size=min(settings.pool_size, SPARE_DEALS),
        )
        asyncio.run(_run(_serve(scratch, port, open_browser, group_dm)))
    return 0


async def _run(serving: Coroutine[None, None, None]) -> None:
    task = await until_stopped(serving)
    if task.cancel():
        await asyncio.wait([task])
    else:
        task.result()


async def _serve(settings: Settings, port: int | None, open_browser: bool, group_dm: bool) -> None:
    bot = create_bot(settings, clock=lambda: discord.utils.utcnow().timestamp())
    async with _simulation(bot, settings) as (env, players):
        channel = await (_open_group_dm if group_dm else _open_channel)(bot, env, players)
        preview = await _preview(bot, env, channel, players, port)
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
async def _simulation(
    bot: AcesUp, settings: Settings
) -> AsyncIterator[tuple[simcord.Env, list[simcord.MemberActor]]]:
    """The bot running in a simulated server, and the two players whom the visitor can be."""
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.bot_user.name = "Aces Up"
    server = env.create_guild("Demo server", id=SERVER_ID)
    managers = server.create_role("Managers", permissions=MANAGER)
    teams = cycle([server.create_role(name) for name in controls.TEAMS])
    newcomer = server.add_member(env.create_user("Player One"), roles=[managers, next(teams)])
    regular = server.add_member(env.create_user("Player Two"), roles=[next(teams)])
    for name in SKILLS:
        server.add_member(env.create_user(name), roles=[next(teams)])
    await play_sample_week(
        settings, controls.sample_players(env), Player(regular.id, SERVER_ID, regular.name)
    )
    # Left alone, the simulated clock starts at a fixed date and stands still.
    controls.advance_clock_to(env, MORNING)
    await env.start()
    try:
        yield env, [newcomer, regular]
    finally:
        await env.shutdown()
        await bot.close()


async def _open_channel(
    bot: AcesUp, env: simcord.Env, players: list[simcord.MemberActor]
) -> simcord.ChannelHandle:
    """Post the bot's own welcome in a new channel, and the demo's under it."""
    _, regular = players
    channel = env.guild.create_text_channel("aces-up", topic=TOPIC)
    await env.settle()
    await bot.get_partial_messageable(channel.id).send(**welcome.screen().to_send())
    await bot.get_partial_messageable(channel.id).send(**controls.welcome().to_send())
    await reminders.turn_on(bot.ctx, Player(regular.id, SERVER_ID, regular.name), channel.id)
    bot.add_listener(partial(controls.skip_day, bot, env, channel.id), "on_skip_day")
    bot.add_listener(partial(controls.skip_to_evening, bot, env), "on_skip_to_evening")
    bot.add_listener(partial(controls.skip_in_event, bot, env), "on_skip_in_event")
    return channel


async def _open_group_dm(
    bot: AcesUp, env: simcord.Env, players: list[simcord.MemberActor]
) -> simcord.ChannelHandle:
    """Post the card of a circle of sample friends, and the welcome, in what acts as a group DM."""
    channel = env.guild.create_text_channel("group-dm", topic=TOPIC)
    await env.settle()
    treat_as_group_dm(env, channel)
    await play_in_circle(bot.ctx, controls.sample_players(env), channel.id)
    await players[1].slash(channel, "leaderboard")
    await bot.get_partial_messageable(channel.id).send(**controls.welcome_friends().to_send())
    bot.add_listener(partial(controls.skip_circles_day, bot, env, channel.id), "on_skip_day")
    return channel


async def _preview(
    bot: AcesUp,
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    players: list[simcord.MemberActor],
    port: int | None,
) -> Preview:
    """Make the browser preview, without starting it."""
    pictures = emoji.pictures()
    assets = {
        f"https://cdn.simcord.invalid/emojis/{uploaded.id}.png": (f"{name}.png", pictures[name])
        for uploaded in await bot.fetch_application_emojis()
        if (name := uploaded.name) in pictures
    }
    preview = env.preview(channel, viewers=players, layout="channel", assets=assets, port=port)
    serve_card_art_directly(preview)
    reserve_room_for_emoji(preview)
    return preview
