"""Undoing what a clock that was ahead has put off until a date that has not come."""

import logging
from datetime import UTC, datetime

from bot.services import calendar
from bot.services.context import Context
from bot.services.tournaments import league
from bot.storage import contests, servers
from bot.storage.database import Connection
from bot.storage.results import season_points
from bot.storage.sending import outbox

SLACK_SECONDS = 120
_DAY = 86400
_log = logging.getLogger(__name__)


async def recover(ctx: Context) -> None:
    now = ctx.now()
    if await outbox.any_from_the_future(ctx.db.reader, now + SLACK_SECONDS):
        async with ctx.db.exclusive() as db:
            await outbox.rewind(db, now + SLACK_SECONDS, now)
    # A day, or a league, can be that long after a change of zone: those are found to be in order.
    for server_id in await servers.due_after(
        ctx.db.reader, now + _DAY + 3600, now + 7 * _DAY + 3600
    ):
        async with ctx.db.transaction() as tx:
            await _rewind_server(tx, server_id, now)
    earliest = calendar.month_of(datetime.fromtimestamp(now, UTC).date())
    for server_id, month in await season_points.closed_since(ctx.db.reader, earliest):
        today = calendar.day_at(await servers.find(ctx.db.reader, server_id), now)
        if month >= calendar.month_of(today.date):  # it was ended before its time
            async with ctx.db.transaction() as tx:
                await season_points.reopen(tx, server_id, month)
                await outbox.review_roles(tx, server_id, now, now)


async def _rewind_server(tx: Connection, server_id: int, now: float) -> None:
    server = old = await servers.find(tx, server_id)
    today = calendar.day_at(server, now)
    early = await contests.made_in_the_future(tx, server_id, now + SLACK_SECONDS)
    if server.post_due_at is not None and server.post_due_at > today.ends_at:
        tomorrow = str(today.date + calendar.ONE_DAY)
        dealt = await contests.dailies(tx, server_id, before=tomorrow, limit=1)
        server = server._replace(post_due_at=now, posted_date=dealt[0].name if dealt else None)
    if any(c.kind == "league" for c in early) and not await league.running(tx, server_id, now):
        server = server._replace(league_due_at=now)
    if server != old:
        _log.warning("The clock has gone back: server %d is set to today again", server_id)
        await servers.save(tx, server)
        for contest in early:
            if contest.kind == "league" and contest.is_live:
                await contests.save(tx, contest._replace(ends_at=now, stopped="cancelled"))
            await contests.delete_if_unplayed(tx, contest.id)
