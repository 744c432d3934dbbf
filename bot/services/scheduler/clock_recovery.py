"""Undoing what a clock that was ahead has done, once it is right again.

`recover` only moves due times, and is safe whatever the clock says. `undo_jump` takes back
results, and so acts only where the jump ahead is on record.
"""

import logging
from datetime import UTC, date, datetime
from functools import partial

from bot.services import calendar, streaks
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.play import finishing
from bot.services.tournaments import league
from bot.services.tournaments.tournaments import FURTHEST_START_SECONDS
from bot.storage import clock, contests, entries, games, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.results import season_points, streak_days, tallies
from bot.storage.sending import messages, outbox

SLACK_SECONDS = 120
GAMES_PER_STEP = 10
_DAY = 86400
_log = logging.getLogger(__name__)


async def recover(ctx: Context) -> None:
    """Bring back posts, leagues and seasons that are put off until a date that has not come."""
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
                await outbox.queue_role_sync(tx, server_id, now, now)


async def undo_jump(ctx: Context, was: float, now: float) -> None:
    """The clock has gone back from `was`: if it had jumped ahead, repair every server.

    It goes in short transactions, and is safe to repeat.
    """
    if not (jump := await clock.jump_undone(ctx.db.reader, was, now, SLACK_SECONDS)):
        return
    _log.warning("The clock was ahead: taking back what is dated in the future")
    last_id = -1
    while batch := await servers.page(ctx.db.reader, last_id, 100):
        for server in batch:
            await _repair_dailies(ctx, server.id, now)
            await ctx.db.transact(partial(_repair_calendar, server.id), ctx.now)
            await _repair_streaks(ctx, server.id, jump[0], min(jump[1], now))
        last_id = batch[-1].id
    await recover(ctx)
    async with ctx.db.transaction() as tx:
        for contest_id in await clock.move_dates_back(tx, now, now + FURTHEST_START_SECONDS):
            await messages.redraw_all(tx, contest_id, now)


async def _repair_dailies(ctx: Context, server_id: int, now: float) -> None:
    """Reopen the daily that was closed early, and remove those of days that have not come."""
    for daily in await contests.dailies_ending_after(ctx.db.reader, server_id, now):
        async with ctx.db.transaction() as tx:
            await clock.reopen_daily(tx, daily)
        step = _remove_some if daily.starts_at > now + SLACK_SECONDS else _resume_some
        while await ctx.db.transact(partial(step, daily), ctx.now):
            pass


async def _resume_some(daily: Contest, tx: Connection, now: float) -> bool:
    """Give back some games that the early close cut off. False once none is left."""
    cut_off = await clock.game_ids(tx, daily.id, "timed_out", GAMES_PER_STEP)
    for game in (await games.find_all(tx, cut_off)).values():
        await _uncount(tx, game)
        await games.reopen(tx, game._replace(turn=game.turn + 1))
        await entries.reset(tx, daily.id, game.player_id)
    await messages.redraw_all(tx, daily.id, now)
    return bool(cut_off)


async def _remove_some(daily: Contest, tx: Connection, now: float) -> bool:
    """Turn some of a future daily's games into practice. False once the daily is gone."""
    played = await games.find_all(tx, await clock.game_ids(tx, daily.id, None, GAMES_PER_STEP))
    for game in played.values():
        state = await finishing.state_of(tx, game, now)
        if not state.game.outcome:
            state = await finishing.finish(tx, state, "timed_out", now)
        await _uncount(tx, state.game)
        await messages.redraw_scorecards(tx, game.id, now, 0)
        await clock.make_practice(tx, game.id)
        await tallies.count_game(tx, game.id)
    await lifecycle.delete_if_unplayed(tx, daily.id, now)
    return bool(played)


async def _uncount(tx: Connection, game: Game) -> None:
    """Take a finished daily game off the leaderboards and out of its player's statistics."""
    for leaderboard in finishing.leaderboards_of(game):
        await tallies.remove_from_leaderboard(tx, leaderboard, game)
    await tallies.uncount_game(tx, game)


async def _repair_calendar(server_id: int, tx: Connection, now: float) -> None:
    """A zone or hour that was chosen in the future applies as if chosen at the last real daily."""
    server = await servers.find(tx, server_id)
    if server.anchor_date and server.anchor_starts_at > now:
        server = server._replace(anchor_date=None)
        for last in await contests.dailies(tx, server_id, limit=1):
            named = date.fromisoformat(last.name)
            day = calendar.Day(named, last.day_number or 0, last.starts_at, last.ends_at)
            server = calendar.carry_over(server, day, last.starts_at)
            if last.is_live:
                await contests.save(tx, last._replace(ends_at=server.anchor_ends_at))
    await servers.save(tx, server._replace(remind_due_at=server.remind_due_at and now))
    today = calendar.day_at(server, now)
    await clock.forget_days_after(tx, server_id, today.number, calendar.month_of(today.date))
    await _rewind_server(tx, server_id, now)


async def _repair_streaks(ctx: Context, server_id: int, since: float, until: float) -> None:
    """Excuse every day that the jump took any part of, and work the streaks out again."""
    async with ctx.db.transaction() as tx:
        server = await servers.find(tx, server_id)
        first, last = (calendar.day_at(server, at).number for at in (min(since, until), until))
        players = set[int]()
        for day_number in range(first, last + 1):
            players.update(await streak_days.excuse(tx, server_id, day_number))
    for player_id in players:
        async with ctx.db.transaction() as tx:
            await streaks.update(tx, server_id, player_id)
    if server.streak_role_id:
        async with ctx.db.transaction() as tx:
            await outbox.queue_role_sync(tx, server_id, ctx.now(), ctx.now())


async def _rewind_server(tx: Connection, server_id: int, now: float) -> None:
    server = old = await servers.find(tx, server_id)
    today = calendar.day_at(server, now)
    early = await contests.made_in_the_future(tx, server_id, now + SLACK_SECONDS)
    if server.post_due_at is not None and server.post_due_at > today.ends_at:
        tomorrow = str(today.date + calendar.ONE_DAY)
        dealt = await contests.dailies(tx, server_id, before=tomorrow, limit=1)
        server = server._replace(post_due_at=now, posted_date=dealt[0].name if dealt else None)
        if server.idle_days <= servers.IDLE_DAYS_TO_REST:  # a day of the future is among them
            server = server._replace(idle_days=0)
    if any(c.traits.is_league for c in early) and not await league.running(tx, server_id, now):
        server = server._replace(league_due_at=now)
    if server != old:
        _log.warning("The clock has gone back: server %d is set to today again", server_id)
        await servers.save(tx, server)
        for contest in early:
            if contest.traits.is_league and contest.is_live:
                await contests.save(tx, contest._replace(ends_at=now, stopped="cancelled"))
            await lifecycle.delete_if_unplayed(tx, contest.id, now)
