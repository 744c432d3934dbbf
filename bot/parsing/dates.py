"""Days: the one reader for a start, which looks ahead, and a daily's day, which looks back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from bot.parsing.lengths import DAY, HOUR
from bot.parsing.tokens import Cursor, Reader, Reading
from bot.sentences import Refusal

Direction = Literal[-1, 1]
_YEAR = "(?:19|20)[0-9]{2}"
_Numbers = tuple[int | None, int | None, int]  # year, month, day


@dataclass(frozen=True, slots=True)
class DaysAhead:
    days: int


@dataclass(frozen=True, slots=True)
class Weekday:
    number: int  # Monday is 1
    week: int | None  # -1 for "last", 0 for "this" and 1 for "next"


@dataclass(frozen=True, slots=True)
class CalendarDate:
    """A typed date, as year, month and day in each order that it could be meant."""

    orders: tuple[_Numbers, ...]
    short_year_first: _Numbers | None = None  # as in 26-12-22


def day_of(reading: Reading, today: date, direction: Direction) -> date | None:
    """The day on which all the parts agree. What is left unsaid is the nearest in the direction."""
    ahead, weekday, written = (
        reading.find(DaysAhead),
        reading.find(Weekday),
        reading.find(CalendarDate),
    )
    counted = today + timedelta(ahead.days) if ahead else None
    if written:
        days = _possible_dates(written, today, direction)
    elif counted:
        days = [counted]
    else:
        return _date_of_weekday(weekday, today, direction) if weekday else None
    agreed = [
        day
        for day in days
        if counted in (None, day) and (weekday is None or weekday.number == day.isoweekday())
    ]
    if not agreed:
        raise Refusal(
            "That names two different days: one of them is {day}. Give only the date, or only the "
            "weekday.",
            day=days[0],
        )
    if len(agreed) > 1:
        raise Refusal(
            "I can't tell which is the day and which the month: {one} or {other}? Name the month, "
            "or put the year first, as in `2027-01-05`.",
            one=agreed[0],
            other=agreed[1],
        )
    return agreed[0]


def _date_of_weekday(weekday: Weekday, today: date, direction: Direction) -> date:
    step = weekday.week or direction
    distance = (weekday.number - today.isoweekday()) * step % 7 or (7 if weekday.week else 0)
    day = today + timedelta(step * distance)
    # Said on a Friday, "next Saturday" is tomorrow to some and in eight days to others.
    if weekday.week == 1 and weekday.number > today.isoweekday():
        raise Refusal(
            "Do you mean {one} or {other}? Give the date.", one=day, other=day + timedelta(7)
        )
    return day


def _possible_dates(written: CalendarDate, today: date, direction: Direction) -> list[date]:
    days = [day for order in written.orders if (day := _nearest(order, today, direction))]
    if not days:
        raise Refusal("That date is not in the calendar.")
    rival = written.short_year_first and _nearest(written.short_year_first, today, direction)
    if rival and all(0 <= (rival - today).days * direction < abs(day - today).days for day in days):
        days.append(rival)
    return list(dict.fromkeys(days))


def _nearest(numbers: _Numbers, today: date, direction: Direction) -> date | None:
    year, month, day = numbers
    if month is None:
        near = (today + timedelta(direction * distance) for distance in range(62))
        return next((found for found in near if found.day == day), None)
    if year is None:
        here = (today.month, today.day)
        gone = (month, day) < here if direction > 0 else (month, day) > here
        year = today.year + direction if gone else today.year
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _read_days_ahead(cursor: Cursor) -> tuple[DaysAhead] | None:
    if not means_morning(cursor) and (days := cursor.look_up(cursor.words.days_ahead)) is not None:
        return (DaysAhead(days),)
    ahead, ago = cursor.take(cursor.words.in_), cursor.take(cursor.words.before_ago)
    count = 1 if cursor.take(cursor.words.one) else cursor.number(digits=4)
    unit = cursor.look_up(cursor.words.units)
    if count is None or unit is None or unit < DAY:
        return None
    if cursor.take(cursor.words.from_today) or ahead:
        return (DaysAhead(count * unit // DAY),)
    return (DaysAhead(-count * unit // DAY),) if cursor.take(cursor.words.ago) or ago else None


def means_morning(cursor: Cursor) -> bool:
    """Whether `morgen` or `mañana` is the morning here, as after a day, and not tomorrow."""
    words, before = cursor.words, cursor.peek(-1)
    after_a_day = before in words.weekdays or before in words.days_ahead or before in words.this
    return after_a_day and cursor.peek() in words.periods


def _read_weekday(cursor: Cursor) -> tuple[Weekday] | None:
    week = cursor.look_up(cursor.words.weeks)
    if (number := cursor.look_up(cursor.words.weekdays)) is None:
        return None
    return (Weekday(number, cursor.look_up(cursor.words.weeks_after) or week),)


def _read_in_digits(cursor: Cursor) -> tuple[CalendarDate] | None:
    if found := cursor.match(f"({_YEAR})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}})") or cursor.match(
        f"({_YEAR})([0-9]{{2}})([0-9]{{2}})"
    ):
        return (CalendarDate(((int(found[1]), int(found[2]), int(found[3])),)),)
    found = cursor.match(f"([0-9]{{1,2}})([-/.])([0-9]{{1,2}})(?:[-/.]({_YEAR}|[0-9]{{2}}))?")
    if not found:
        return None
    first, second, third = int(found[1]), int(found[3]), found[4]
    low, high = sorted((first, second))
    if found[2] == "." and not third and not (1 <= low <= 12 and high <= 31):
        return None  # 18.00 can only be a time
    short = third is not None and len(third) == 2
    year = int(third) if third else cursor.attempt(_year_after_day_and_month)
    if short:
        year = 2000 + int(third)
    if cursor.words.day_first and second <= 12:
        return (CalendarDate(((year, second, first),)),)
    rival = (2000 + first, second, int(third)) if short and len(found[1]) == 2 else None
    return (CalendarDate(((year, second, first), (year, first, second)), rival),)


def _year_after_day_and_month(cursor: Cursor) -> int | None:
    """Read the year in `27. 12. 2026`. In English, `27/12 2030` is at half past eight."""
    return _year(cursor) if cursor.words.day_first else None


def _read_in_words(cursor: Cursor) -> tuple[CalendarDate] | None:
    """Read `5 Jan`, `January the fifth, 2027`, `2027 Jan 5`, `5-Jan-27` or a bare day."""
    announced = cursor.peek(-1) in cursor.words.the or cursor.peek(-1) in cursor.words.weekdays
    if cursor.take(cursor.words.noon | cursor.words.midnight):
        return None  # Sat 12 noon
    year = _year(cursor)
    if month := cursor.look_up(cursor.words.months):
        mark = cursor.take({"-", "/"})
        cursor.take(cursor.words.the)
        day, _ = _day_of_month(cursor)
    else:
        day, ordinal = _day_of_month(cursor)
        after_day = cursor.at
        mark = cursor.take({"-", "/"})
        cursor.take(cursor.words.of)
        if not (month := cursor.look_up(cursor.words.months)):
            cursor.at = after_day
            alone = not year and (ordinal or announced)
            return (CalendarDate(((None, None, day),)),) if day and alone else None
    if day is None:
        return None
    year = year or cursor.attempt(lambda ahead: _closing_year(ahead, mark))
    return (CalendarDate(((year, month, day),)),)


def _day_of_month(cursor: Cursor) -> tuple[int | None, bool]:
    """The day, and whether it was written as an ordinal."""
    if day := cursor.look_up(cursor.words.ordinals):
        return day, True
    return cursor.number(), bool(cursor.take(cursor.words.ordinal_endings))


def _closing_year(cursor: Cursor, mark: str) -> int | None:
    joined = cursor.take({",", "-", "/"}) == mark != ""
    cursor.take(cursor.words.of)
    # Standing apart, two digits are a year only if they cannot be an hour.
    if short := cursor.match("[0-9]{2}" if joined else "2[5-9]|[3-9][0-9]"):
        return 2000 + int(short[0])
    return _year(cursor)


def _year(cursor: Cursor) -> int | None:
    if cursor.peek(1) in cursor.words.hour_marks or cursor.words.units.get(cursor.peek(1)) == HOUR:
        return None  # 2030 hrs
    return int(found[0]) if (found := cursor.match(_YEAR)) else None


READERS: tuple[Reader, ...] = (_read_days_ahead, _read_weekday, _read_in_digits, _read_in_words)
