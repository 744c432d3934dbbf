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
    """When that date's day begins. A repeated hour counts once; a skipped one, just after."""
    return datetime.combine(day, time(server.hour), ZoneInfo(server.zone)).timestamp()


def day_at(server: Server, now: float) -> Day:
    """The day in progress. Days are counted from the last one on which the calendar changed."""
    today = _date_at(server, now)
    number = today.toordinal()
    if server.anchor_date:
        anchored = date.fromisoformat(server.anchor_date)
        if now >= server.anchor_ends_at:
            following = _date_at(server, server.anchor_ends_at)
            number = server.anchor_number + 1 + (today - following).days
        elif now < server.anchor_starts_at and today < anchored:  # the clock has gone back
            number = server.anchor_number - (anchored - today).days
        else:
            return Day(
                anchored, server.anchor_number, server.anchor_starts_at, server.anchor_ends_at
            )
    return Day(today, number, start_of(server, today), start_of(server, today + ONE_DAY))


def skipped_after(server: Server, day: Day) -> list[date]:
    """The dates between that day and the next, which a change of zone or hour left out."""
    following = day_at(server, day.ends_at).date
    return [day.date + ONE_DAY * n for n in range(1, (following - day.date).days)]


def carry_over(server: Server, day: Day, now: float) -> Server:
    """Anchor the day in progress in a server whose zone or hour has just changed.

    It runs on to the new calendar's first day start that brings a later date and is no earlier
    than the end that it began with. So no date comes twice, nobody loses time to play, and a
    change that is replaced on the same day leaves no trace.
    """
    was_changed = server.anchor_date == day.date.isoformat()
    first_end = server.anchor_first_end if was_changed else day.ends_at
    following = day.date + ONE_DAY
    while (ends_at := start_of(server, following)) < first_end or ends_at <= now:
        following += ONE_DAY
    return server._replace(
        anchor_date=day.date.isoformat(),
        anchor_number=day.number,
        anchor_starts_at=day.starts_at,
        anchor_ends_at=ends_at,
        anchor_first_end=first_end,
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
