"""The weekly league: a tournament that creates itself."""

from datetime import timedelta

from bot.services import calendar
from bot.services.context import Context
from bot.storage import contests, outbox, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection

DEALS = 5
DIFFICULTY = "medium"


async def open_week(ctx: Context, server_id: int) -> None:
    """Start this week's league, which runs to Monday's new day. Safe to repeat."""

    async def work(tx: Connection) -> None:
        now = ctx.now()
        server = await servers.find(tx, server_id)
        if not server.league or server.league_due_at > now:
            return
        today = calendar.day_at(server, now).date
        monday = today + timedelta(days=7 - today.weekday())
        if calendar.start_of(server, monday) < now + 86400:  # too little is left of this week
            monday += timedelta(days=7)
        contest = Contest(
            id=0,
            server_id=server_id,
            kind="league",
            name=calendar.week_of(monday - calendar.ONE_DAY),
            difficulty=DIFFICULTY,
            deals=DEALS,
            seeds=" ".join(await ctx.pool.take(tx, DIFFICULTY, DEALS)),
            state="open",
            starts_at=now,
            ends_at=calendar.start_of(server, monday),
            channel_id=server.channel_id if server.post_due_at is not None else None,
        )
        contest = await contests.create(tx, contest)
        await servers.save(tx, server._replace(league_due_at=contest.ends_at))
        if contest.channel_id:
            await outbox.add(
                tx, "announcement", server_id, contest.channel_id, now, contest_id=contest.id
            )

    await ctx.pool.transact(work)
