"""The weekly league: a tournament that creates itself."""

from datetime import date, timedelta

from bot.engine.variants import VARIANTS
from bot.services import calendar
from bot.services.contests import closing
from bot.services.context import Context
from bot.services.tournaments.tournaments import MOST_RUNNING
from bot.storage import contests, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox
from bot.storage.servers import Server

DEALS = 5
DIFFICULTY = "medium"


async def running(db: Connection, server_id: int, now: float) -> Contest | None:
    latest = await contests.tournaments(db, server_id, 2 * MOST_RUNNING)
    live = (c for c in latest if c.traits.is_league and c.is_live)
    return next((contest for contest in live if contest.starts_at <= now < contest.ends_at), None)


async def follow_settings(tx: Connection, server: Server, now: float) -> Server:
    """Move this week's league to the server's channel and the start of its Monday.

    It never ends earlier than it said at its start.
    """
    if not (contest := await running(tx, server.id, now)):
        return server
    year, _, week = contest.name.partition("-W")
    monday = date.fromisocalendar(int(year), int(week), 7) + calendar.ONE_DAY
    ends_at = max(server.league_first_end, calendar.start_of(server, monday))
    ends_at = ends_at if ends_at > now else contest.ends_at
    channel_id = server.channel_id if server.post_due_at is not None else contest.channel_id
    channel_id = server.channel_id and channel_id
    await contests.save(tx, contest._replace(ends_at=ends_at, channel_id=channel_id))
    if channel_id and channel_id != contest.channel_id:
        await outbox.add(tx, "announcement", server.id, channel_id, now, contest_id=contest.id)
    if ends_at != contest.ends_at:
        await messages.redraw(tx, contest.id, "announcement", now)
    return server._replace(league_due_at=ends_at)


async def open_week(ctx: Context, server_id: int) -> None:
    """Start this week's league, which runs to Monday's new day. Safe to repeat."""

    async def work(tx: Connection, now: float) -> None:
        server = await servers.find(tx, server_id)
        if not server.league or server.league_due_at > now:
            return
        if live := await running(tx, server_id, now):
            await servers.save(tx, server._replace(league_due_at=live.ends_at))
            return
        day = calendar.day_at(server, now)
        if server.is_resting:
            await servers.save(tx, server._replace(league_due_at=day.ends_at))
            return
        today = day.date
        monday = today + timedelta(days=7 - today.weekday())
        if calendar.start_of(server, monday) < now + 86400:  # too little is left of this week
            monday += timedelta(days=7)
        contest = Contest(
            id=0,
            server_id=server_id,
            kind="league",
            name=calendar.week_of(monday - calendar.ONE_DAY),
            difficulty=DIFFICULTY if VARIANTS[server.league_variant].has_grades else None,
            variant=server.league_variant,
            deals=DEALS,
            seeds="",
            state="open",
            starts_at=now,
            ends_at=calendar.start_of(server, monday),
            channel_id=server.posts_channel_id,
        )
        ended = await _just_ended(tx, server)
        contest = await contests.create(tx, await ctx.deals.deal_to(tx, contest))
        server = server._replace(league_due_at=contest.ends_at, league_first_end=contest.ends_at)
        await servers.save(tx, server)
        # A day has two posts at most, and on the 1st the season's finale is one of them.
        due_at = day.ends_at if ended and today.day == 1 else now
        ended_id = str(ended.id) if ended else None
        await closing.queue_post(tx, contest, "announcement", due_at, ended_id)

    await ctx.deals.transact(work)


async def hand_over_podium(ctx: Context, ended: Contest) -> bool:
    """Have the next league's announcement show this one's podium. False if none follows it."""
    await open_week(ctx, ended.server_id)
    async with ctx.db.transaction() as tx:
        if following := await messages.announcing_after(tx, ended):
            await messages.redraw(tx, following, "announcement", ctx.now())
    return bool(following)


async def _just_ended(tx: Connection, server: Server) -> Contest | None:
    """The league that ran its course up to the one that is now due."""
    for contest in await contests.tournaments(tx, server.id, 2 * MOST_RUNNING):
        if contest.traits.is_league and contest.ends_at == server.league_due_at:
            return None if contest.stopped else contest
    return None
