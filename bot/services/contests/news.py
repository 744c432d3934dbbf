"""What a day's post reports."""

from datetime import date
from typing import NamedTuple

from bot.services import calendar
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.results import leaderboards
from bot.storage import contests
from bot.storage.contests import Contest, Entry
from bot.storage.rankings import Page


class DayNews(NamedTuple):
    today: Contest
    previous: Contest | None
    podium: list[Entry]
    periods: list[tuple[str, Page]]  # the week and the month that have just ended


async def day_news(ctx: Context, today: Contest, posted: str | None) -> DayNews:
    """Covers the time since the post before, which is more than a day after downtime."""
    day = date.fromisoformat(today.name)
    since = date.fromisoformat(posted) if posted else day - calendar.ONE_DAY
    earlier = await contests.dailies(
        ctx.db.reader, today.server_id, since=str(since), before=today.name, limit=40
    )
    closed = [await lifecycle.current(ctx, today.server_id, contest.id) for contest in earlier]
    periods = []
    for period_of in (calendar.week_of, calendar.month_of):
        names = (period_of(date.fromisoformat(contest.name)) for contest in closed)
        ended = next((name for name in names if name != period_of(day)), None)
        if ended and (page := await leaderboards.period(ctx, today.server_id, ended)).lines:
            periods.append((ended, page))
    if not closed or closed[0].is_live:
        return DayNews(today, None, [], periods)
    return DayNews(today, closed[0], await leaderboards.podium(ctx, closed[0]), periods)
