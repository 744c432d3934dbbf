"""A server's days. They are numbered without a break, whatever its zone or hour has been."""

from calendar import SATURDAY
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.variants import VARIANTS, Variant
from bot.storage.servers import Server

ONE_DAY = timedelta(days=1)
SHORTEST_DAY_SECONDS = 12 * 3600

_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


class Day(NamedTuple):
    date: date
    number: int
    starts_at: float
    ends_at: float


def start_of(server: Server, day: date) -> float:
    """When that date's day begins. A repeated hour counts once; a skipped one, just after."""
    return datetime.combine(day, time(server.hour), ZoneInfo(server.zone)).timestamp()


def day_at(server: Server, now: float) -> Day:
    """The day in progress. Days are counted from the last one on which the calendar changed."""
    today = _date_at(server, now)
    regular = Day(
        today, today.toordinal(), start_of(server, today), start_of(server, today + ONE_DAY)
    )
    if not server.anchor_date:
        return regular
    anchored = date.fromisoformat(server.anchor_date)
    day = Day(anchored, server.anchor_number, server.anchor_starts_at, server.anchor_ends_at)
    following = date.fromisoformat(server.anchor_next_date)
    # The days after it are shorter, until they begin at the server's hour.
    while day.ends_at <= now:
        if day.ends_at == start_of(server, following):
            return regular._replace(number=day.number + 1 + (today - following).days)
        ends_at = max(start_of(server, following + ONE_DAY), day.ends_at + SHORTEST_DAY_SECONDS)
        day, following = Day(following, day.number + 1, day.ends_at, ends_at), following + ONE_DAY
    return day


def carry_over(server: Server, day: Day, now: float) -> Server:
    """Anchor the day in progress in a server whose zone or hour has just changed.

    It ends when the next date begins, or at its first closing time if that is later. So every
    date has a daily, nobody loses time to play, and only the final settings count.
    """
    was_changed = server.anchor_date == day.date.isoformat()
    first_end = server.anchor_first_end if was_changed else day.ends_at
    ends_at = max(start_of(server, day.date + ONE_DAY), first_end)
    return server._replace(
        anchor_date=day.date.isoformat(),
        anchor_number=day.number,
        anchor_starts_at=day.starts_at,
        anchor_ends_at=ends_at if ends_at > now else day.ends_at,  # it never closes at once
        anchor_first_end=first_end,
        anchor_next_date=(day.date + ONE_DAY).isoformat(),
    )


def difficulty_on(day: date, chosen: str | None) -> str:
    return chosen or _WEEK[day.weekday()]


def daily_on(day: date, server: Server) -> tuple[Variant, str | None]:
    """The rules of that day's daily, and its difficulty if those rules have grades."""
    variant = server.weekend_variant if day.weekday() >= SATURDAY else server.weekday_variant
    difficulty = difficulty_on(day, server.difficulty)
    return variant, difficulty if VARIANTS[variant].has_grades else None


def week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02}"


def month_of(day: date) -> str:
    return f"{day:%Y-%m}"


def _date_at(server: Server, now: float) -> date:
    day = datetime.fromtimestamp(now, ZoneInfo(server.zone)).date() + ONE_DAY
    while start_of(server, day) > now:
        day -= ONE_DAY
    return day
