"""The demo's welcome, and its way to skip to tomorrow. The real bot has neither."""

import inspect

import discord
import simcord
from discord.ext import tasks

from bot.client import AcesUp
from bot.engine.variants import Variant
from bot.host.demo import samples
from bot.host.demo.samples import SERVER_ID
from bot.services.context import Player
from bot.services.daily import dailies, reminders
from bot.services.play.game_request import GameRequest
from bot.services.server import configuration
from bot.storage import servers
from bot.storage.servers import PERSONAL
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import FELT, Component, Screen, button
from cogs import routes, shortcuts
from cogs.duels import duel
from cogs.tournaments import tournament


def welcome() -> Screen:
    embed = discord.Embed(
        title="Welcome to Aces Up",
        description=(
            "The real bot in a simulated Discord, with a week of sample games. You are new here; "
            "Player Two, under **Viewing as**, is a regular.\n\n"
            "Above is what a new server sees: press its **Post the daily here**. "
            "Then pick a way to play, or type `/` for commands. **Evening** brings the day's "
            "reminder, and **Skip to tomorrow** its results. "
            "`aces-up demo --group-dm` shows play among friends."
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
        _skips(),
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
    return Screen([embed], [[shortcuts.learn()], ways, [_tomorrow()]])


def _tomorrow() -> Component:
    return button("⏭️ Skip to tomorrow", skip.id())


def _skips() -> list[Component]:
    return [button("Evening", evening.id()), _tomorrow()]


def _together() -> Component:
    return button("Together", routes.together.start.id(GameRequest()))


@route("demo-tournament")
async def show_tournament(request: Request) -> None:
    await tournament.show(request, samples.TOURNAMENT)


@route("demo-evening")
async def evening(request: Request) -> None:
    news = "🌆 It is evening. Whoever asked for a reminder, and has not played, gets it now."
    await request.send(Screen(content=news, rows=[[_tomorrow()]]), private=False)
    request.interaction.client.dispatch("skip_to_evening")


@route("demo-tomorrow")
async def skip(request: Request) -> None:
    again = [_tomorrow()] if request.is_in_circle else _skips()
    if (pressed := request.interaction.message) and pressed.embeds:  # the welcome, far above
        shown = welcome_friends() if request.is_in_circle else welcome()
        await request.update(shown._replace(content="🌙 A night passed: scroll down."))
    news = "🌙 The day goes by…"
    if request.is_in_circle:
        news += " `/leaderboard` brings the new card."
    await request.send(Screen(content=news, rows=[again]), private=False)
    request.interaction.client.dispatch("skip_day")


async def skip_day(bot: AcesUp, env: simcord.Env, channel_id: int) -> None:
    """Move the clock past today's close. Posts go on, if the visitor has not turned them on."""
    await samples.play_todays_daily(bot.ctx, sample_players(env))
    _jump(bot, env, (await dailies.current(bot.ctx, SERVER_ID)).ends_at + 60)
    server = await servers.find(bot.ctx.db.reader, SERVER_ID)
    if not (server.channel_id or server.declined_posts):
        await configuration.configure(bot.ctx, SERVER_ID, channel_id=channel_id)
        bot.dispatch("work_due")


async def skip_to_evening(bot: AcesUp, env: simcord.Env) -> None:
    """Move the clock to the hour of the reminder, which the day's close deletes again."""
    closes_at = (await dailies.current(bot.ctx, SERVER_ID)).ends_at
    _jump(bot, env, closes_at - reminders.HOURS_BEFORE * 3600 + 1)


async def skip_circles_day(bot: AcesUp, env: simcord.Env, channel_id: int) -> None:
    """Move the clock past today's close, and have the sample friends play the new daily."""
    _jump(bot, env, (await dailies.current(bot.ctx, PERSONAL)).ends_at + 60)
    await samples.play_in_circle(bot.ctx, sample_players(env), channel_id)


def _jump(bot: AcesUp, env: simcord.Env, moment: float) -> None:
    """Move the clock, and start the timed loops afresh: they would run every round they missed."""
    advance_clock_to(env, moment)
    for cog in bot.cogs.values():
        for _, loop in inspect.getmembers(cog, lambda it: isinstance(it, tasks.Loop)):
            loop.restart()


def sample_players(env: simcord.Env) -> list[Player]:
    users = env.backend.users.values()
    return [Player(user.id, SERVER_ID, user.name) for user in users if user.name in samples.SKILLS]


def advance_clock_to(env: simcord.Env, moment: float) -> None:
    env.backend.advance_clock(max(moment - env.now().timestamp(), 0))
