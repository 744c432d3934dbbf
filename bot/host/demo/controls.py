"""The demo's welcome, and its way to skip to tomorrow. The real bot has neither."""

import inspect

import discord
import simcord
from discord.ext import tasks

from bot.client import AcesUp
from bot.engine.variants import Variant
from bot.host.demo import samples
from bot.host.demo.samples import SERVER_ID
from bot.sentences import Refusal
from bot.services.contests.lifecycle import Roles
from bot.services.context import Context, Player
from bot.services.daily import dailies, reminders
from bot.services.play.game_request import GameRequest
from bot.services.server import configuration
from bot.services.tournaments import tournaments
from bot.storage import servers
from bot.storage.contests import Contest
from bot.storage.servers import PERSONAL
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import FELT, Component, Screen, button
from cogs import routes, shortcuts
from cogs.duels import duel
from cogs.tournaments import tournament

TEAMS = ("Red", "Blue")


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
    classic = routes.start_game.id(GameRequest(variant=Variant.CLASSIC))
    firing_squad = routes.start_game.id(GameRequest(variant=Variant.FIRING_SQUAD))
    rows = [
        [shortcuts.learn(), button("Classic", classic)],
        [shortcuts.play_daily(), button("Firing Squad", firing_squad)],
        [
            button("Puzzles", routes.next_puzzle.id()),
            button("Duel", duel.challenge.id(0, 1, Variant.CLASSIC)),
            button("Team event", team_event.id()),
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
    return button("Together", routes.start_together.id(GameRequest()))


@route("demo-event")
async def team_event(request: Request) -> None:
    """Announce one, as `/tournament create` would, with the way to move it on."""
    await tournament.create(
        request,
        "Team cup",
        1,
        "easy",
        "2 hours",
        "in 1 hour",
        "",
        None,
        Variant.CLASSIC,
        " ".join(TEAMS),
    )
    await request.send(
        _event_controls("You run this event: its **Standings** has **Manage**."), private=False
    )


def _event_controls(news: str) -> Screen:
    return Screen(content=news, rows=[[button("⏭️ Skip to its start or end", event_moment.id())]])


@route("demo-event-skip")
async def event_moment(request: Request) -> None:
    if not await _running_tournament(request.ctx):
        raise Refusal("That tournament is already over.")
    await request.send(
        _event_controls("⏭️ Time passes, and the sample players play."), private=False
    )
    request.interaction.client.dispatch("skip_in_event")


async def _running_tournament(ctx: Context) -> Contest | None:
    running = [it for it in await tournaments.latest(ctx, SERVER_ID) if it.is_live]
    return max(running, key=lambda it: it.id, default=None)


async def skip_in_event(bot: AcesUp, env: simcord.Env) -> None:
    """Move the clock to the newest tournament's start or, if it has begun, to its end."""
    if not (cup := await _running_tournament(bot.ctx)):
        return
    has_begun = cup.starts_at <= bot.ctx.now()
    _jump(bot, env, cup.starts_at)
    entrants = []
    for player in sample_players(env):
        held = env.backend.get_member(SERVER_ID, player.id).role_ids
        entrants.append((player, Roles(holds=held.__contains__, lacks=lambda _: False)))
    await samples.play_in_tournament(bot.ctx, cup, entrants)
    if has_begun:
        _jump(bot, env, cup.ends_at)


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
