"""/tournament: creating, listing, showing and stopping."""

import discord
from discord import app_commands

from bot.services.contests import tournaments
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.ui import permissions, text
from bot.ui.request import Request
from bot.ui.screen import FELT, RED, Screen, button, menu
from cogs.contests import entering, standings

PLAIN_SHUFFLES = "shuffle"
LISTED = 10


async def create(
    request: Request, name: str, deals: int, difficulty: str, length: str, start: str
) -> None:
    _require_organiser(request)
    contest = await tournaments.create(
        request.ctx,
        request.player,
        request.interaction.channel_id,
        name,
        deals=deals,
        difficulty=None if difficulty == PLAIN_SHUFFLES else difficulty,
        length=length,
        start=start,
    )
    await entering.announce(request, contest)


async def list_all(request: Request) -> None:
    request.require_server()
    found = (await tournaments.search(request.ctx, request.player.server_id))[:LISTED]
    if not found:
        await request.tell(
            "No tournaments yet. Anyone with Manage Events can start one with `/tournament create`."
        )
        return
    lines = [
        f"{'🟢' if contest.is_live else '⚪'} {text.plain(contest.name)} · "
        f"{standings.deals_of(contest)}\n{standings.status(contest, request.ctx.now())}"
        for contest in found
    ]
    embed = discord.Embed(title="Tournaments", description="\n".join(lines), colour=FELT)
    options = [(contest.id, _label(contest)) for contest in found]
    await request.send(Screen([embed], [[menu("Open one", options, "see")]]))


async def show(request: Request, name: str) -> None:
    """In private, unless its announcement is gone: then this answer takes its place."""
    request.require_server()
    contest = await tournaments.named(request.ctx, request.player.server_id, name)
    may_post = contest.kind != "league" or contest.channel_id == request.interaction.channel_id
    if contest.is_live and may_post and not await _is_announced(request, contest):
        await entering.announce(request, contest)
    else:
        await request.send(await entering.screen_of(request.ctx, contest, 0, request.player.id))


async def ask_to_stop(request: Request, name: str, cancel: bool) -> None:
    _require_organiser(request)
    contest = await tournaments.named(request.ctx, request.player.server_id, name)
    tournaments.check_stoppable(contest, request.ctx.now(), cancel=cancel)
    verb = "Cancel" if cancel else "End"
    effect = (
        "Open games stop, and nobody gets a place or a medal."
        if cancel
        else "Open games score as they stand, and unplayed deals score 0."
    )
    await request.tell(
        f"{verb} {text.plain(contest.name)} now? {effect}",
        button(f"{verb} the tournament", "stop", contest.id, int(cancel), style=RED),
        button("Keep it running", "dismiss"),
    )


async def stop(request: Request, contest_id: int, cancel: int) -> None:
    _require_organiser(request)
    contest = await tournaments.stop(
        request.ctx, request.player.server_id, contest_id, cancel=bool(cancel)
    )
    request.wake_scheduler()
    done = "is cancelled" if cancel else "has ended"
    await request.update(Screen(content=f"{text.plain(contest.name)} {done}."))


async def suggest(
    ctx: Context, server_id: int, typed: str, live_only: bool
) -> list[app_commands.Choice[str]]:
    found = await tournaments.search(ctx, server_id, typed)
    return [
        app_commands.Choice(name=_label(contest), value=f"#{contest.id}")
        for contest in found
        if contest.is_live or not live_only
    ]


def _label(contest: Contest) -> str:
    return f"{text.tidy(contest.name)} ({contest.state}, #{contest.id})"


def _require_organiser(request: Request) -> None:
    permissions.require(request, manage_events="Manage Events", manage_guild="Manage Server")


async def _is_announced(request: Request, contest: Contest) -> bool:
    if not (contest.channel_id and contest.message_id):
        return False
    channel = request.interaction.client.get_partial_messageable(contest.channel_id)
    try:
        await channel.fetch_message(contest.message_id)
    except discord.HTTPException as error:
        return not isinstance(error, discord.NotFound)
    return True
