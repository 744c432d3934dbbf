"""/tournament: creating, listing, showing and stopping."""

from itertools import islice
from typing import Any, cast

import discord
from discord import app_commands

from bot.engine.variants import VARIANTS, Variant
from bot.parsing.roles import parse_roles
from bot.sentences import marked
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.tournaments import teams, tournaments
from bot.storage import entries
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.results import rankings
from bot.storage.results.rankings import Rank
from bot.storage.sending import messages
from bot.ui import permissions, text
from bot.ui.request import Request
from bot.ui.routes import dismiss, route
from bot.ui.screen import FELT, RED, Screen, button, menu
from bot.ui.wording import titles
from bot.ui.words import current_language, ordinal, say, say_count
from cogs import routes
from cogs.contests import entering, standings
from cogs.play import ending
from cogs.play.ending import Addition

PLAIN_SHUFFLES = "shuffle"
LISTED = 10
SUGGESTED = 25  # Discord's most

_STATES = {
    "coming": ("🕒", marked("coming")),
    "open": ("🟢", marked("open")),
    "closed": ("⚪", marked("closed")),
    "cancelled": ("⚪", marked("cancelled")),
}


async def create(
    request: Request,
    name: str,
    deals: int,
    difficulty: str | None,
    length: str,
    start: str,
    description: str,
    role: discord.Role | None,
    variant: Variant,
    team_roles: str,
) -> None:
    permissions.require(request, "manage_events")
    if difficulty is None:
        difficulty = "medium" if VARIANTS[variant].has_grades else PLAIN_SHUFFLES
    contest = await tournaments.create(
        request.ctx,
        request.player,
        request.interaction.channel_id,
        name,
        deals=deals,
        difficulty=None if difficulty == PLAIN_SHUFFLES else difficulty,
        length=length,
        start=start,
        language=current_language(),
        variant=variant,
        description=description,
        role=(role.id, role.name) if role and not role.is_default() else None,
        teams=parse_roles(team_roles, role_names(request)),
    )
    await entering.announce(request, contest)


def role_names(request: Request) -> dict[int, str]:
    """The server's roles by id. Where the bot is no member, only those that the request names."""
    interaction = request.interaction
    named = cast("dict[str, Any]", interaction.data).get("resolved", {}).get("roles", {})
    known = {role.id: role.name for role in interaction.guild.roles} if interaction.guild else {}
    return known | {int(role_id): role["name"] for role_id, role in named.items()}


async def managed(request: Request, contest_id: int) -> Contest:
    """The tournament as it is now, for a member who may run it."""
    permissions.require(request, "manage_events")
    await tournaments.find(request.ctx.db.reader, request.player.server_id, contest_id)
    return await lifecycle.current(request.ctx, request.player.server_id, contest_id)


async def list_all(request: Request) -> None:
    request.require_server()
    found = await tournaments.latest(request.ctx, request.player.server_id, LISTED)
    if not found:
        await request.tell(
            say(
                "No tournaments yet. Anyone with Manage Events can start one with `/tournament "
                "create`."
            )
        )
        return
    now = request.ctx.now()
    lines = [
        f"{_state(contest, now)[0]} {titles.of_contest(contest)} · "
        f"{standings.deals_of(contest)}\n{standings.status(contest, now)}"
        for contest in found
    ]
    embed = text.embed(say("Tournaments"), lines, FELT)
    options = [(_label(contest, now), routes.see_contest.id(contest.id)) for contest in found]
    await request.send(Screen([embed], [[menu(say("Open one"), options)]]))


async def show(request: Request, name: str) -> None:
    """Show the standings in private or, if the announcement is gone, in its place."""
    request.require_server()
    contest = await tournaments.named(request.ctx, request.player.server_id, name, _name)
    belongs_here = (
        not contest.traits.scheduled or contest.channel_id == request.interaction.channel_id
    )
    may_post = belongs_here and request.may_post and request.guild
    if (
        contest.is_live
        and not contest.stopped
        and may_post
        and not await _is_announced(request, contest)
    ):
        await entering.post_announcement(request, contest)
        if not permissions.holds(request, "manage_events", "manage_guild"):
            return
    await request.send(await entering.own_screen(request, contest))


async def ask_to_stop(request: Request, name: str, cancel: bool) -> None:
    permissions.require(request, "manage_events")
    contest = await tournaments.named(request.ctx, request.player.server_id, name, _name)
    await ask_first.handle(request, contest.id, cancel)


@route("stop?", harmless=True)
async def ask_first(request: Request, contest_id: int, cancel: bool) -> None:
    contest = await managed(request, contest_id)
    tournaments.check_stoppable(contest, request.ctx.now(), cancel=cancel)
    title = titles.of_contest(contest)
    if cancel:
        yes = say("Cancel the tournament")
        asked = say(
            "Cancel {name} now? Open games stop, and nobody gets a place or a medal.", name=title
        )
    else:
        yes = say("End the tournament")
        asked = say(
            "End {name} now? Open games score as they stand, and unplayed ones score 0.",
            name=title,
        )
    await request.tell(
        asked,
        button(yes, stop.id(contest.id, cancel), style=RED),
        button(say("Keep it running"), dismiss.id()),
    )


@route("stop")
async def stop(request: Request, contest_id: int, cancel: bool) -> None:
    permissions.require(request, "manage_events")
    contest = await tournaments.stop(
        request.ctx, request.player.server_id, contest_id, cancel=cancel
    )
    request.wake_scheduler()
    done = marked("{name} is cancelled.") if cancel else marked("{name} has ended.")
    await request.update(Screen(content=say(done, name=titles.of_contest(contest))))


@ending.addition(order=20)
async def add_to_ending(request: Request, game: Game) -> Addition:
    if not game.traits.medals:
        return Addition()
    ctx, next_steps = request.ctx, entering.next_steps(game, say("Standings"))
    if game.stopped == "cancelled":
        return Addition([say("Nothing from it counts.")], next_steps)
    contest = await lifecycle.find(ctx.db.reader, game.server_id, game.contest_id)
    if lines := await standings.disqualified_lines(ctx, contest, game.player_id):
        return Addition(lines, next_steps)
    rank = await rankings.rank(ctx.db.reader, contest, game.player_id)
    lines = standings.place_lines(game, rank)
    if contest.deals > 1:
        lines.append(_total_line(rank))
    if contest.team_names and rank.place:
        lines.append(await _team_line(ctx, contest, game))
    return Addition(lines, next_steps)


def _total_line(rank: Rank) -> str:
    if rank.uses is None:
        return say("Your total is **{total}**.", total=rank.score)
    return say_count(
        "Your total is **{total}**, with {count} use of the reserve.",
        "Your total is **{total}**, with {count} uses of the reserve.",
        rank.uses,
        total=rank.score,
    )


async def _team_line(ctx: Context, contest: Contest, game: Game) -> str:
    entry = await entries.find(ctx.db.reader, contest, game.player_id)
    if not (entry and entry.team_id):
        return say("You play for no team.")
    team = (await teams.table(ctx.db.reader, contest))[entry.team_id]
    message = marked("This game adds **{gain}** for {team}, who are **{place}** with {total}.")
    if not (gain := team.gain_from(game)):
        message = marked("This game adds nothing for {team}, who are **{place}** with {total}.")
    name, place = standings.team_name(team.name), ordinal(team.place)
    return say(message, gain=gain, team=name, place=place, total=team.score)


async def suggest(
    ctx: Context, server_id: int, typed: str, live_only: bool
) -> list[app_commands.Choice[str]]:
    if live_only:
        latest = await tournaments.latest(ctx, server_id, SUGGESTED)  # the running come first
        among = [contest for contest in latest if contest.is_live and not contest.stopped]
    else:
        among = await tournaments.latest(ctx, server_id)
    return [
        app_commands.Choice(name=_label(contest, ctx.now()), value=f"#{contest.id}")
        for contest in islice(tournaments.fitting(among, typed, _name), SUGGESTED)
    ]


def _state(contest: Contest, now: float) -> tuple[str, str]:
    """Its mark in the list, and its word."""
    if contest.stopped == "cancelled":
        return _STATES["cancelled"]
    if contest.ends_at <= now:
        return _STATES["closed"]
    return _STATES["coming" if now < contest.starts_at else "open"]


def _label(contest: Contest, now: float) -> str:
    return f"{text.clip(_name(contest), 64)} ({say(_state(contest, now)[1])}, #{contest.id})"


def _name(contest: Contest) -> str:
    return titles.of_contest(contest, markdown=False)


async def _is_announced(request: Request, contest: Contest) -> bool:
    if not (message := await messages.latest(request.ctx.db.reader, contest.id, "announcement")):
        return False
    channel = request.interaction.client.get_partial_messageable(message.channel_id)
    try:
        await channel.fetch_message(message.id)
    except discord.HTTPException as error:
        return not isinstance(error, discord.NotFound)
    return True
