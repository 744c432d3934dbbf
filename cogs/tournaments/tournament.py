"""/tournament: creating, listing, showing and stopping."""

import discord
from discord import app_commands

from bot.engine.variants import VARIANTS, Variant
from bot.sentences import marked
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.results import leaderboards
from bot.services.tournaments import tournaments
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.ui import permissions, text
from bot.ui.request import Request
from bot.ui.routes import dismiss, route
from bot.ui.screen import FELT, RED, Screen, button, menu
from bot.ui.wording import titles
from bot.ui.words import current_language, say, say_count
from cogs import routes
from cogs.contests import entering, standings
from cogs.play import ending
from cogs.play.ending import Addition

PLAIN_SHUFFLES = "shuffle"
LISTED = 10

_STATES = {"open": marked("open"), "closed": marked("closed"), "cancelled": marked("cancelled")}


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
        role_id=role.id if role and not role.is_default() else None,
    )
    await entering.announce(request, contest)


async def list_all(request: Request) -> None:
    request.require_server()
    found = (await tournaments.latest(request.ctx, request.player.server_id))[:LISTED]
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
        f"{'🟢' if contest.ends_at > now else '⚪'} {titles.of_contest(contest)} · "
        f"{standings.deals_of(contest)}\n{standings.status(contest, now)}"
        for contest in found
    ]
    embed = discord.Embed(title=say("Tournaments"), description="\n".join(lines), colour=FELT)
    options = [(_label(contest), routes.contests.see.id(contest.id)) for contest in found]
    await request.send(Screen([embed], [[menu(say("Open one"), options)]]))


async def show(request: Request, name: str) -> None:
    """Show the standings in private or, if the announcement is gone, in its place."""
    request.require_server()
    contest = await tournaments.named(request.ctx, request.player.server_id, name, _name)
    belongs_here = (
        not contest.traits.scheduled or contest.channel_id == request.interaction.channel_id
    )
    may_post = belongs_here and request.may_post and request.has_bot_user
    if (
        contest.is_live
        and not contest.stopped
        and may_post
        and not await _is_announced(request, contest)
    ):
        await entering.post_announcement(request, contest)
    else:
        await request.send(await entering.screen_of(request.ctx, contest, 0, request.player.id))


async def ask_to_stop(request: Request, name: str, cancel: bool) -> None:
    permissions.require(request, "manage_events")
    contest = await tournaments.named(request.ctx, request.player.server_id, name, _name)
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
    lines = [say("Nothing from it counts.")]
    if game.stopped != "cancelled":
        rank = (await leaderboards.placing(request.ctx, game)).rank
        lines = standings.place_lines(game, rank)
        total = say("Your total is **{total}**.", total=rank.score)
        if rank.uses is not None:
            total = say_count(
                "Your total is **{total}**, with {count} use of the reserve.",
                "Your total is **{total}**, with {count} uses of the reserve.",
                rank.uses,
                total=rank.score,
            )
        lines += [total] * (game.contest_deals > 1)
    return Addition(lines, entering.next_steps(game, say("Standings")))


async def suggest(
    ctx: Context, server_id: int, typed: str, live_only: bool
) -> list[app_commands.Choice[str]]:
    found = await tournaments.search(ctx, server_id, typed, _name)
    return [
        app_commands.Choice(name=_label(contest), value=f"#{contest.id}")
        for contest in found
        if (contest.is_live and not contest.stopped) or not live_only
    ]


def _label(contest: Contest) -> str:
    state = say(_STATES["cancelled" if contest.stopped == "cancelled" else contest.state])
    return f"{text.clip(_name(contest), 64)} ({state}, #{contest.id})"


def _name(contest: Contest) -> str:
    return titles.of_contest(contest, markdown=False)


async def _is_announced(request: Request, contest: Contest) -> bool:
    if not (message := await lifecycle.announcement(request.ctx, contest.id)):
        return False
    channel = request.interaction.client.get_partial_messageable(message.channel_id)
    try:
        await channel.fetch_message(message.id)
    except discord.HTTPException as error:
        return not isinstance(error, discord.NotFound)
    return True
