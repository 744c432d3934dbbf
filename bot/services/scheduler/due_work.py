"""Work that falls due. It all follows from stored times, so any of it can be repeated or late."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.engine.grading import Grade
from bot.engine.variants import VARIANTS, Variant
from bot.sentences import Refusal
from bot.services import calendar, spare_deals
from bot.services.contests import closing
from bot.services.context import Context
from bot.services.daily import dailies, reminders
from bot.services.tournaments import league
from bot.storage import backups, contests, daily_puzzles, servers
from bot.storage.errors import StorageError

LATELY_DAYS = 7

_log = logging.getLogger(__name__)


async def close_contests(ctx: Context, closed: Callable[[], None] = lambda: None) -> None:
    """Close the contests that are due, a step of each in turn. Calls `closed` after each."""
    failed: set[int] = set()

    async def close_a_little(ctx: Context, contest_id: int) -> None:
        failed.add(contest_id)
        if await closing.close(ctx, contest_id, steps=1):
            closed()
        failed.remove(contest_id)

    while due := [c for c in await contests.due(ctx.db.reader, ctx.now()) if c not in failed]:
        await _each(ctx, close_a_little, due)


async def open_days(ctx: Context, queued: Callable[[], None]) -> None:
    """Queue the post of each server whose day has turned. Calls `queued` after each."""

    async def open_day(ctx: Context, server_id: int) -> None:
        await dailies.queue_post(ctx, server_id)
        queued()

    await _each(ctx, open_day, await servers.with_post_due(ctx.db.reader, ctx.now()))


async def open_leagues(ctx: Context) -> None:
    due = await servers.with_league_due(ctx.db.reader, ctx.now())
    await _each(ctx, league.open_week, due)


async def queue_reminders(ctx: Context) -> None:
    due = await servers.with_reminders_due(ctx.db.reader, ctx.now())
    await _each(ctx, reminders.queue, due)


async def refill_pool(ctx: Context) -> None:
    """Keep the spares, and one deal ready for each league, post and server that plays."""
    if not ctx.settings.pool_size:
        return
    db, now = ctx.db.reader, ctx.now()
    await ctx.library.top_up(ctx.settings.pool_size + await daily_puzzles.count_lately(db, now))
    with_par = [variant for variant, rules in VARIANTS.items() if rules.has_par]
    wanted = Counter(dict.fromkeys(map(str, [*Grade, *with_par]), ctx.settings.pool_size))

    def want(variant: Variant, difficulty: str | None, count: int) -> None:
        if grade := spare_deals.shared_grade(variant, difficulty):
            wanted[grade] += count

    for server, due_at, count in await servers.posts_ahead(db):
        day = datetime.fromtimestamp(due_at, ZoneInfo(server.zone)).date()
        want(*calendar.daily_on(day, server), count)
    lately = now - LATELY_DAYS * 86400
    for server, is_dealt, count in await servers.playing_unposted(db, lately, now):
        today = calendar.day_at(server, now).date
        want(*calendar.daily_on(today + calendar.ONE_DAY, server), count)
        if not is_dealt:
            want(*calendar.daily_on(today, server), count)
    for variant, count in await servers.leagues_due(db, now + 86400):
        want(variant, league.DIFFICULTY, league.DEALS * count)
    await ctx.deals.top_up(wanted)


async def back_up(ctx: Context) -> None:
    if keep := ctx.settings.backups:
        await asyncio.to_thread(backups.back_up_daily, ctx.settings.data_dir, ctx.now(), keep)


async def _each(
    ctx: Context, step: Callable[[Context, int], Awaitable[None]], ids: Iterable[int]
) -> None:
    """Run the step for each id, logging failures. Only a database fault stops the rest."""
    for item in ids:
        try:
            await step(ctx, item)
        except StorageError:
            raise
        except Refusal as refusal:
            _log.warning("%s is put off for %d: %s", step.__name__, item, refusal)
        except Exception:
            _log.exception("%s failed for %d", step.__name__, item)
