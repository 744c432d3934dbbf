"""Work that falls due. It all follows from stored times, so any of it can be repeated or late."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.engine.grading import Grade
from bot.services import calendar
from bot.services.contests import closing, dailies, league
from bot.services.context import Context
from bot.storage import backups, contests, servers
from bot.storage.errors import StorageError

# When thousands of servers turn their day at once, presses need the writer in between.
UNRESTED_STEPS, REST_SECONDS = 20, 0.005

_log = logging.getLogger(__name__)


async def close_contests(ctx: Context) -> None:
    await _each(ctx, closing.close, await contests.due(ctx.db.reader, ctx.now()))


async def open_days(ctx: Context) -> None:
    await _each(ctx, dailies.queue_post, await servers.with_post_due(ctx.db.reader, ctx.now()))


async def open_leagues(ctx: Context) -> None:
    due = await servers.with_league_due(ctx.db.reader, ctx.now())
    await _each(ctx, league.open_week, due)


async def refill_pool(ctx: Context) -> None:
    """Keep the spares, and one deal ready for each post and league that is on its way."""
    if not ctx.settings.pool_size:
        return
    wanted = Counter({grade.value: ctx.settings.pool_size for grade in Grade})
    for zone, difficulty, due_at, count in await servers.posts_ahead(ctx.db.reader):
        day = datetime.fromtimestamp(due_at, ZoneInfo(zone)).date()
        wanted[calendar.difficulty_on(day, difficulty)] += count
    leagues = await servers.with_league_due(ctx.db.reader, ctx.now() + 86400)
    wanted[league.DIFFICULTY] += league.DEALS * len(leagues)
    await ctx.pool.top_up(wanted)


async def back_up(ctx: Context) -> None:
    if keep := ctx.settings.backups:
        await asyncio.to_thread(backups.back_up_daily, ctx.settings.data_dir, ctx.now(), keep)


async def _each(
    ctx: Context, step: Callable[[Context, int], Awaitable[None]], ids: Iterable[int]
) -> None:
    """One server's fault stops nothing elsewhere. A fault of the database stops them all."""
    for done, item in enumerate(ids):
        if done >= UNRESTED_STEPS:
            await asyncio.sleep(REST_SECONDS)
        try:
            await step(ctx, item)
        except StorageError:
            raise
        except Exception:
            _log.exception("%s failed for %d", step.__name__, item)
