"""A server's settings."""

from typing import NamedTuple

from bot.engine.variants import Variant
from bot.locales import ENGLISH
from bot.services import calendar
from bot.services.calendar import Day
from bot.services.context import Context
from bot.services.tournaments import league
from bot.storage import contests, servers
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox
from bot.storage.servers import Server

RISING = "rising"
DAILY_RULES = {
    "classic": (Variant.CLASSIC, Variant.CLASSIC),
    "weekends": (Variant.CLASSIC, Variant.FIRING_SQUAD),
    "firing-squad": (Variant.FIRING_SQUAD, Variant.FIRING_SQUAD),
}
"""The choices for a server's daily: its rules on weekdays, and at weekends."""


class Changes(NamedTuple):
    """The settings that a manager asks to change. None leaves one as it is."""

    channel_id: int | None = None
    stop_posts: bool = False
    zone: str | None = None
    hour: int | None = None
    difficulty: str | None = None
    league: bool | None = None
    language: str | None = None
    confined: bool | None = None
    ping_role_id: int | None = None  # for each role, 0 turns it off
    champion_role_id: int | None = None
    streak_role_id: int | None = None
    daily_rules: str | None = None  # a key of DAILY_RULES
    league_variant: Variant | None = None


class Overview(NamedTuple):
    """A server's settings after a change, with all that their screen shows."""

    server: Server
    today: Day
    league_waits: bool  # this week's was stopped, and none runs until it would have ended
    language: str
    daily_keeps_rules: bool  # today's was dealt under other rules than are now set for it
    league_keeps_rules: bool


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
        if changes.daily_rules:
            weekday, weekend = DAILY_RULES[changes.daily_rules]
            server = server._replace(weekday_variant=weekday, weekend_variant=weekend)
        server = server._replace(league_variant=changes.league_variant or server.league_variant)
        if changes.league is not None:
            server = server._replace(league=changes.league, league_due_at=0)
        language = changes.language or server.language or ctx.presence.recently_seen.get(server_id)
        server = server._replace(language=language)
        if changes.language:
            await messages.redraw_running(tx, server_id, now)
        if changes.confined is not None:
            server = server._replace(confined=changes.confined)
        server = _with_roles(server, changes)
        if server.is_resting and (changes.channel_id or changes.league):
            server = server._replace(
                idle_days=0, posted_date=None, post_due_at=now, league_due_at=0
            )
        if changes.stop_posts:
            await outbox.withdraw(tx, server_id, "day")
            server = server._replace(
                channel_id=None, post_due_at=None, post_problem=None, idle_days=0
            )
        elif changes.channel_id:
            if await outbox.withdraw(tx, server_id, "day"):
                server = server._replace(posted_date=None)
            server = server._replace(
                channel_id=changes.channel_id, post_due_at=now, post_problem=None
            )
        if server != old:
            await servers.save(tx, server := await league.follow_settings(tx, server, now))
        if (changes.champion_role_id, changes.streak_role_id) != (None, None):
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


def _with_roles(server: Server, changes: Changes) -> Server:
    asked = (changes.ping_role_id, changes.champion_role_id, changes.streak_role_id)
    if asked == (None, None, None):
        return server
    old = (server.ping_role_id, server.champion_role_id, server.streak_role_id)
    ping, champion, streak = (
        was if new is None else new or None for was, new in zip(old, asked, strict=True)
    )
    return server._replace(
        ping_role_id=ping, champion_role_id=champion, streak_role_id=streak, role_problem=None
    )


async def _move_clock(tx: Connection, old: Server, zone: str, hour: int, now: float) -> Server:
    """The server with that zone and hour. Today's daily is kept, and closes as the next begins."""
    server = old._replace(zone=zone, hour=hour)
    if await contests.dailies(tx, old.id, limit=1):
        day = calendar.day_at(old, now)
        server = calendar.carry_over(server, day, now)
        if (contest := await contests.daily(tx, old.id, day.number)) and contest.is_live:
            await contests.save(tx, contest._replace(ends_at=server.anchor_ends_at))
            await messages.redraw(tx, contest.id, "day", now)
    server = server._replace(remind_due_at=server.remind_due_at and now)
    return server if server.post_due_at is None else server._replace(post_due_at=now)


async def zone_of(ctx: Context, server_id: int) -> str:
    return (await servers.find(ctx.db.reader, server_id)).zone


async def confined_to(ctx: Context, server_id: int) -> int | None:
    """The one channel in which games are public, if the server has chosen that."""
    server = await servers.find(ctx.db.reader, server_id)
    return server.channel_id if server.confined else None


async def language_of(ctx: Context, server_id: int) -> str:
    """The language of the server's posts and shared messages."""
    return _language(ctx, await servers.find(ctx.db.reader, server_id))


def _language(ctx: Context, server: Server) -> str:
    return server.language or ctx.presence.recently_seen.get(server.id, ENGLISH)
