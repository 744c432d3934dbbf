"""A server's days. They are numbered without a break, whatever its zone or hour has been."""

from calendar import SATURDAY
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.variants import VARIANTS, Variant
from bot.storage.servers import Server

ONE_DAY = timedelta(days=1)

_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


class Day(NamedTuple):
    date: date
    number: int
    starts_at: float
    ends_at: float


def start_of(server: Server, day: date) -> float:
    """An hour that a clock change repeats counts the first time; one that it skips, just after."""
    return datetime.combine(day, time(server.hour), ZoneInfo(server.zone)).timestamp()


def day_at(server: Server, now: float) -> Day:
    today = _date_at(server, now)
    number = today.toordinal()
    if server.anchor_date:
        if now < server.anchor_ends_at:
            anchored = date.fromisoformat(server.anchor_date)
            return Day(
                anchored, server.anchor_number, server.anchor_starts_at, server.anchor_ends_at
            )
        number = server.anchor_number + 1 + (today - _date_at(server, server.anchor_ends_at)).days
    return Day(today, number, start_of(server, today), start_of(server, today + ONE_DAY))


def carry_over(server: Server, day: Day) -> Server:
    """Anchor the day in progress in a server whose zone or hour has just changed.

    It runs on to the new calendar's first day start that brings a later date and is no earlier
    than its old end. So no date comes twice, and no closing time that was shown moves earlier.
    """
    following = day.date + ONE_DAY
    while (ends_at := start_of(server, following)) < day.ends_at:
        following += ONE_DAY
    return server._replace(
        anchor_date=day.date.isoformat(),
        anchor_number=day.number,
        anchor_starts_at=day.starts_at,
        anchor_ends_at=ends_at,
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
