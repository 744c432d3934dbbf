"""The demo's welcome, and its way to skip to tomorrow. The real bot has neither."""

import asyncio

import discord
import simcord

from bot.client import AcesUp
from bot.engine.rules import Variant
from bot.host.demo import samples
from bot.host.demo.samples import SERVER_ID
from bot.services.daily import dailies, reminders
from bot.services.play.game_request import GameRequest
from bot.services.server import configuration
from bot.services.server.configuration import Changes
from bot.storage import activity
from bot.storage.servers import PERSONAL
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import FELT, Component, Screen, button
from cogs import routes, shortcuts
from cogs.duels import duel
from cogs.tournaments import tournament

DELIVERY_CHECKS, CHECK_SECONDS = 100, 0.02


def welcome() -> Screen:
    embed = discord.Embed(
        title="Welcome to Aces Up",
        description=(
            "The real bot in a simulated Discord, with a week of sample games. You are new here; "
            "Player Two, under **Viewing as**, is a regular.\n\n"
            "Pick a way to play, or type `/` for commands. Skip to tomorrow to see the evening's "
            "reminder and the day's results. `aces-up demo --group-dm` shows play among friends."
        ),
        colour=FELT,
    )
    classic = routes.play.start.id(GameRequest(variant=Variant.CLASSIC))
    firing_squad = routes.play.start.id(GameRequest(variant=Variant.FIRING_SQUAD))
    rows = [
        [shortcuts.learn(), button("Classic", classic)],
        [shortcuts.play_daily(), button("Firing Squad", firing_squad)],
        [
            button("Puzzles", routes.puzzles.play_next.id()),
            button("Duel", duel.challenge.id(0, 1, Variant.CLASSIC)),
            button("Tournament", show_tournament.id()),
        ],
        [shortcuts.todays_puzzle(), _together()],
        [button("⏭️ Skip to tomorrow", skip.id())],
    ]
    return Screen([embed], rows)


def welcome_friends() -> Screen:
    embed = discord.Embed(
        title="Welcome to Aces Up",
        description=(
            "The real bot in a simulated group DM. Three sample friends are on today's card "
            "above: press its **Play** to join them. **Viewing as** makes you another friend.\n\n"
            "Skip to tomorrow, and the card's **Season** has the day's points."
        ),
        colour=FELT,
    )
    ways = [button("Duel", duel.challenge.id(0, 1, Variant.CLASSIC)), _together()]
    return Screen([embed], [[shortcuts.learn()], ways, [button("⏭️ Skip to tomorrow", skip.id())]])


def _together() -> Component:
    return button("Together", routes.together.start.id(GameRequest()))


@route("demo-tournament")
async def show_tournament(request: Request) -> None:
    await tournament.show(request, samples.TOURNAMENT)


@route("demo-tomorrow")
async def skip(request: Request) -> None:
    again = button("⏭️ Skip another day", skip.id())
    if (pressed := request.interaction.message) and pressed.embeds:  # the welcome, far above
        shown = welcome_friends() if request.is_in_circle else welcome()
        await request.update(shown._replace(content="🌙 A night passed: scroll down."))
    news = "🌙 The day goes by…" + " `/leaderboard` brings the new card." * request.is_in_circle
    await request.send(Screen(content=news, rows=[[again]]), private=False)
    request.interaction.client.dispatch("skip_day")


async def skip_day(bot: AcesUp, env: simcord.Env) -> None:
    """Move the clock past today's close, stopping on the way for the reminders to be sent."""
    ctx = bot.ctx
    await samples.play_todays_daily(ctx)
    today = (await configuration.configure(ctx, SERVER_ID, Changes())).today
    advance_clock_to(env, today.ends_at - reminders.HOURS_BEFORE * 3600 + 1)
    await reminders.queue(ctx, SERVER_ID)
    bot.dispatch("delivery_due")
    for _ in range(DELIVERY_CHECKS):
        found = await asyncio.to_thread(activity.read, ctx.settings.data_dir, ctx.now(), days=1)
        if not found.outbox.waiting:
            break
        await asyncio.sleep(CHECK_SECONDS)
    advance_clock_to(env, today.ends_at + 60)
    bot.dispatch("work_due")


async def skip_circles_day(bot: AcesUp, env: simcord.Env, channel_id: int) -> None:
    """Move the clock past today's close, and have the sample friends play the new daily."""
    advance_clock_to(env, (await dailies.current(bot.ctx, PERSONAL)).ends_at + 60)
    bot.dispatch("work_due")
    await samples.play_in_circle(bot.ctx, channel_id)


def advance_clock_to(env: simcord.Env, moment: float) -> None:
    env.backend.advance_clock(max(moment - env.now().timestamp(), 0))
