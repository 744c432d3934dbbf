"""A server's settings."""

from typing import Any, NamedTuple

from bot.locales import ENGLISH
from bot.services import calendar
from bot.services.calendar import Day
from bot.services.context import Context
from bot.services.tournaments import league
from bot.storage import contests, servers
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox
from bot.storage.servers import Server


class Overview(NamedTuple):
    """A server's settings after a change, with all that their screen shows."""

    server: Server
    today: Day
    league_waits: bool  # this week's was stopped, and none runs until it would have ended
    language: str
    daily_keeps_rules: bool  # today's was dealt under other rules than are now set for it
    league_keeps_rules: bool


async def configure(ctx: Context, server_id: int, **changes: Any) -> Overview:  # noqa: ANN401
    """Set those fields of the server, with all that follows from them."""
    async with ctx.db.transaction() as tx:
        now, old = ctx.now(), await servers.find(tx, server_id)
        server = old._replace(language=old.language or ctx.presence.recently_seen.get(server_id))
        server = server._replace(**changes)
        if (server.zone, server.hour) != (old.zone, old.hour):
            server = await _move_clock(tx, old, server, now)
        if old.is_resting and (changes.get("channel_id") or changes.get("league")):
            server = server._replace(
                idle_days=0, posted_date=None, post_due_at=now, league_due_at=0
            )
        if "channel_id" in changes:
            server = await _move_posts(tx, server, now)
        if "league" in changes:
            server = server._replace(league_due_at=0)
        if "language" in changes:
            await messages.redraw_running(tx, server_id, now)
        if changes_roles := changes.keys() & {"ping_role_id", "champion_role_id", "streak_role_id"}:
            server = server._replace(role_problem=None)
        if server != old:
            server = await league.follow_settings(tx, server, now)
            await servers.save(tx, server)
        if changes_roles:
            await outbox.queue_role_sync(tx, server_id, now)
        today = calendar.day_at(server, now)
        this_week = await league.running(tx, server_id, now)
        daily = await contests.daily(tx, server_id, today.number)
        return Overview(
            server,
            today,
            league_waits=bool(server.league) and server.league_due_at > now and not this_week,
            language=_language(ctx, server),
            daily_keeps_rules=bool(
                daily and daily.variant != calendar.daily_on(today.date, server)[0]
            ),
            league_keeps_rules=bool(this_week and this_week.variant != server.league_variant),
        )


async def queue_welcome(ctx: Context, server_id: int, channel_id: int, language: str) -> None:
    """Queue the server's one welcome, unless it has had it or has already turned posts on."""
    async with ctx.db.transaction() as tx:
        server = await servers.find(tx, server_id)
        if server.welcomed:
            return
        await servers.save(tx, server._replace(welcomed=True, language=server.language or language))
        if not server.channel_id:
            await outbox.add(tx, "welcome", server_id, channel_id, ctx.now())


async def _move_posts(tx: Connection, server: Server, now: float) -> Server:
    """Start posts in the server's channel, today's included, or stop them if it has none."""
    if await outbox.withdraw(tx, server.id, "day"):
        server = server._replace(posted_date=None)
    if not server.channel_id:
        return server._replace(post_due_at=None, post_problem=None, idle_days=0)
    today = calendar.day_at(server, now)
    if daily := await contests.daily(tx, server.id, today.number):
        if await messages.is_in_channel(tx, daily.id, "day", server.channel_id):
            server = server._replace(posted_date=str(today.date))
        elif server.posted_date == str(today.date):
            server = server._replace(posted_date=None)
    return server._replace(post_due_at=now, post_problem=None)


async def _move_clock(tx: Connection, old: Server, server: Server, now: float) -> Server:
    """After a change of zone or hour, keep today's daily. It closes as the next begins."""
    if await contests.dailies(tx, old.id, limit=1):
        day = calendar.day_at(old, now)
        server = calendar.carry_over(server, day, now)
        if (contest := await contests.daily(tx, old.id, day.number)) and contest.is_live:
            await contests.save(tx, contest._replace(ends_at=server.anchor_ends_at))
    await messages.redraw_running(tx, old.id, now)  # the post and reminders name the close
    server = server._replace(remind_due_at=server.remind_due_at and now)
    return server if server.post_due_at is None else server._replace(post_due_at=now)


async def language_of(ctx: Context, server_id: int) -> str:
    """The language of the server's posts and shared messages."""
    return _language(ctx, await servers.find(ctx.db.reader, server_id))


def _language(ctx: Context, server: Server) -> str:
    return server.language or ctx.presence.recently_seen.get(server.id, ENGLISH)
