"""/tournament: creating, listing, showing and stopping."""

import discord
from discord import app_commands

from bot.services import tournaments
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.ui import contest_screens, contests, permissions, text
from bot.ui.exchange import Exchange
from bot.ui.screen import FELT, RED, Screen, button, menu

PLAIN_SHUFFLES = "shuffle"
LISTED = 10


async def create(
    ex: Exchange, name: str, deals: int, difficulty: str, length: str, start: str
) -> None:
    _require_organiser(ex)
    contest = await tournaments.create(
        ex.ctx,
        ex.player,
        ex.interaction.channel_id,
        name,
        deals=deals,
        difficulty=None if difficulty == PLAIN_SHUFFLES else difficulty,
        length=length,
        start=start,
    )
    await contests.announce(ex, contest)


async def list_all(ex: Exchange) -> None:
    ex.require_server()
    found = (await tournaments.search(ex.ctx, ex.player.server_id))[:LISTED]
    if not found:
        await ex.tell(
            "No tournaments yet. Anyone with Manage Events can start one with `/tournament create`."
        )
        return
    lines = [
        f"{'🟢' if contest.is_live else '⚪'} {text.plain(contest.name)} · "
        f"{contest_screens.deals_of(contest)}\n{contest_screens.status(contest, ex.ctx.now())}"
        for contest in found
    ]
    embed = discord.Embed(title="Tournaments", description="\n".join(lines), colour=FELT)
    options = [(contest.id, _label(contest)) for contest in found]
    await ex.send(Screen([embed], [[menu("Open one", options, "see")]]))


async def show(ex: Exchange, name: str) -> None:
    """In private, unless its announcement is gone: then this answer takes its place."""
    ex.require_server()
    contest = await tournaments.named(ex.ctx, ex.player.server_id, name)
    may_post = contest.kind != "league" or contest.channel_id == ex.interaction.channel_id
    if contest.is_live and may_post and not await _is_announced(ex, contest):
        await contests.announce(ex, contest)
    else:
        await ex.send(await contests.screen_of(ex.ctx, contest, 0, ex.player.id))


async def ask_to_stop(ex: Exchange, name: str, cancel: bool) -> None:
    _require_organiser(ex)
    contest = await tournaments.named(ex.ctx, ex.player.server_id, name)
    tournaments.check_stoppable(contest, ex.ctx.now(), cancel=cancel)
    verb = "Cancel" if cancel else "End"
    effect = (
        "Open games stop, and nobody gets a place or a medal."
        if cancel
        else "Open games score as they stand, and unplayed deals score 0."
    )
    await ex.tell(
        f"{verb} {text.plain(contest.name)} now? {effect}",
        button(f"{verb} the tournament", "stop", contest.id, int(cancel), style=RED),
        button("Keep it running", "dismiss"),
    )


async def stop(ex: Exchange, contest_id: int, cancel: int) -> None:
    _require_organiser(ex)
    contest = await tournaments.stop(ex.ctx, ex.player.server_id, contest_id, cancel=bool(cancel))
    ex.wake_scheduler()
    done = "is cancelled" if cancel else "has ended"
    await ex.update(Screen(content=f"{text.plain(contest.name)} {done}."))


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


def _require_organiser(ex: Exchange) -> None:
    permissions.require(ex, manage_events="Manage Events", manage_guild="Manage Server")


async def _is_announced(ex: Exchange, contest: Contest) -> bool:
    if not (contest.channel_id and contest.message_id):
        return False
    channel = ex.interaction.client.get_partial_messageable(contest.channel_id)
    try:
        await channel.fetch_message(contest.message_id)
    except discord.HTTPException as error:
        return not isinstance(error, discord.NotFound)
    return True
