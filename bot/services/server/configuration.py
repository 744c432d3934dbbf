"""A server's settings, its moderation, and what happens when the bot leaves it."""

from collections.abc import Collection
from typing import NamedTuple

from bot.services import calendar
from bot.services.calendar import Day
from bot.services.contests.tournaments import MOST_RUNNING
from bot.services.context import Context, Player
from bot.storage import contests, members, messages, outbox, player_data, servers
from bot.storage.database import Connection
from bot.storage.servers import Server

KEPT_DAYS = 30  # after the bot is removed
RISING = "rising"


class Changes(NamedTuple):
    """None leaves a setting as it is."""

    channel_id: int | None = None
    stop_posts: bool = False
    zone: str | None = None
    hour: int | None = None
    difficulty: str | None = None
    league: bool | None = None


class Overview(NamedTuple):
    server: Server
    today: Day
    hidden: list[str]


async def configure(ctx: Context, server_id: int, changes: Changes) -> Overview:
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        server = old = await servers.find(tx, server_id)
        zone = changes.zone or server.zone
        hour = server.hour if changes.hour is None else changes.hour
        if (zone, hour) != (server.zone, server.hour):
            server = await _move_clock(tx, server, zone, hour, now)
        if changes.difficulty:
            chosen = None if changes.difficulty == RISING else changes.difficulty
            server = server._replace(difficulty=chosen)
        if changes.league is not None:
            server = server._replace(league=changes.league)
        if changes.stop_posts:
            await outbox.withdraw(tx, server_id, "day")
            server = server._replace(channel_id=None, post_due_at=None, post_problem=None)
        elif changes.channel_id:
            if await outbox.withdraw(tx, server_id, "day"):
                server = server._replace(posted_date=None)
            server = server._replace(
                channel_id=changes.channel_id, post_due_at=now, post_problem=None
            )
        if changes.stop_posts or changes.channel_id:
            await _move_league(tx, server, now)
        if server != old:
            await servers.save(tx, server)
        return Overview(
            server, calendar.day_at(server, now), await members.hidden_names(tx, server_id)
        )


async def set_hidden(ctx: Context, member: Player, hidden: bool) -> None:
    async with ctx.db.transaction() as tx:
        await members.remember(tx, member.server_id, member.id, member.name)
        await members.set_hidden(tx, member.server_id, member.id, hidden)
        await messages.redraw_naming(tx, member.id, member.server_id, ctx.now())


async def erase_departed(ctx: Context, present: Collection[int]) -> None:
    """Note which servers the bot has left or come back to, and delete those long gone."""
    async with ctx.db.transaction() as tx:
        await servers.keep_only(tx, present, ctx.now())
    for server_id in await servers.removed_before(ctx.db.reader, ctx.now() - KEPT_DAYS * 86400):
        gone = False
        while not gone:
            async with ctx.db.transaction() as tx:
                gone = await player_data.erase_some_of_server(tx, server_id)


async def _move_clock(tx: Connection, old: Server, zone: str, hour: int, now: float) -> Server:
    server = old._replace(zone=zone, hour=hour)
    if await contests.dailies(tx, old.id, limit=1):
        day = calendar.day_at(old, now)
        server = calendar.carry_over(server, day, now)
        if (contest := await contests.daily(tx, old.id, day.number)) and contest.is_live:
            await contests.save(tx, contest._replace(ends_at=server.anchor_ends_at))
    return server if server.post_due_at is None else server._replace(post_due_at=now)


async def _move_league(tx: Connection, server: Server, now: float) -> None:
    """This week's league posts where the server's other posts go, or nowhere."""
    for contest in await contests.tournaments(tx, server.id, MOST_RUNNING + 1):
        if contest.kind == "league" and contest.is_live and contest.channel_id != server.channel_id:
            await contests.save(tx, contest._replace(channel_id=server.channel_id))
            await messages.forget_all(tx, contest.id, "announcement")
            if server.channel_id:
                await outbox.add(
                    tx, "announcement", server.id, server.channel_id, now, contest_id=contest.id
                )
