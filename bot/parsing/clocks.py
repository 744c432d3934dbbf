"""Times of day: `18:00`, `6.30 p.m.`, `20 h 30`, `1800 hrs`, `half past six in the evening`."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum

from bot.parsing.dates import DaysAhead, means_morning
from bot.parsing.lengths import MINUTE
from bot.parsing.tokens import Cursor, Reader
from bot.sentences import Refusal, marked


class Period(Enum):
    """A part of the day, as its first and last hours. Hours from 24 are after midnight."""

    MORNING = (0, 11)
    AFTERNOON = (12, 21)  # as late as Spanish `tarde`
    EVENING = (16, 24)
    NIGHT = (16, 29)


MORNING_OR_EVENING = marked("`{time}` could be morning or evening. Write `{time}am` or `{time}pm`.")


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    hour: int
    minute: int = 0
    second: int = 0
    half: int | None = None  # 0 for am, 12 for pm
    full_day: bool = False  # written as a 24-hour clock is
    shift: int = 0  # minutes past the hour, or negative for minutes to it

    @property
    def is_real(self) -> bool:
        if max(self.minute, self.second) > 59 or (self.hour, self.minute) > (24, 0):
            return False
        return self.half is None or 1 <= self.hour <= 12 or self.hour // 12 * 12 == self.half


def since_midnight(clock: TimeOfDay, period: Period | None) -> timedelta:
    """How far into the named day the time is. Its night runs on past 24 hours."""
    hour = clock.hour
    if clock.half is not None:
        hours = [hour % 12 + clock.half]
    elif 1 <= hour <= 12 and (period or not clock.full_day):
        hours = [hour % 12, hour % 12 + 12]
    else:
        hours = [hour]
    minutes = hour * 60 + clock.minute + clock.shift
    if period:
        first, last = period.value
        fitting = [it for it in hours + [it + 24 for it in hours] if first <= it <= last]
        if not fitting:
            shown = hours[0] * 60 + clock.minute + clock.shift
            raise Refusal(
                "`{time}` is not in that part of the day. Give the day and the time alone, such "
                "as `tomorrow 6pm`.",
                time=f"{shown // 60 % 24:02}:{shown % 60:02}",
            )
        hours = fitting
    if len(hours) > 1:
        dial = f"{minutes // 60 % 12 or 12}:{minutes % 60:02}".removesuffix(":00")
        raise Refusal(MORNING_OR_EVENING, time=dial)
    hour = 24 if hours[0] == 0 and clock.shift < 0 else hours[0]
    return timedelta(hours=hour, minutes=clock.minute + clock.shift, seconds=clock.second)


def read_clock(cursor: Cursor) -> tuple[TimeOfDay] | None:
    after_at = cursor.peek(-1) in cursor.words.at
    like_a_date = cursor.peek(-1) in cursor.words.before_date
    start = cursor.at
    shift = cursor.attempt(_shift) or cursor.look_up(cursor.words.minutes_before_hour)
    if cursor.take(cursor.words.noon):
        clock: TimeOfDay | None = TimeOfDay(12, half=12)
    elif cursor.take(cursor.words.midnight):
        clock = TimeOfDay(24)
    else:
        clock = _time_in_digits(cursor) or _hour_and_minute(cursor)
    shift = shift or cursor.look_up(cursor.words.minutes_after_hour) or 0
    if clock is None or (shift and clock.minute):
        return None
    cursor.take(cursor.words.after_hour)
    if clock.half is None and not _introduces_a_day(cursor):
        clock = replace(clock, half=cursor.look_up(cursor.words.halves))
    like_a_date |= cursor.peek() in cursor.words.months and not after_at
    if like_a_date and cursor.at == start + 1 and cursor.peek(-1).isdigit():
        return None
    return (replace(clock, shift=shift),)


def _introduces_a_day(cursor: Cursor) -> bool:
    """Whether the next word is like `am` in German's `12:00 am 27.12.`."""
    words, after = cursor.words, cursor.peek(1)
    named = after in words.weekdays or after in words.weeks or after in words.periods
    return cursor.peek() in words.before_date and (named or after[:1].isdigit())


def _shift(cursor: Cursor) -> int | None:
    """The minutes that `ten past` or `quarter to` adds to the hour after it."""
    if quarters := cursor.look_up(cursor.words.quarters):
        sign = cursor.look_up(cursor.words.past_or_to)
        return sign and sign * quarters * 15
    in_digits = cursor.peek().isdigit()
    minutes = cursor.number()
    unit = _take_minute_unit(cursor)
    sign = cursor.look_up(cursor.words.past_or_to)
    if not (minutes and sign and minutes < 60) or (sign < 0 and in_digits and not unit):
        return None  # "5 to 6pm" may be a span of time
    return sign * minutes


def _time_in_digits(cursor: Cursor) -> TimeOfDay | None:
    found = cursor.match(r"([0-9]{1,2})(?:[:.]|(?=[0-9]{2}$))([0-9]{2})(?::([0-9]{2})[.0-9]*)?")
    if not found:
        return None
    words = cursor.words
    marked = bool(cursor.take(words.hour_marks | words.hour_words | words.spelt_hour_words))
    if not marked and re.fullmatch("20[2-4][1-46-9]", found[0]):
        return None  # 2027 is a year
    hour, minute, second = (int(digits or 0) for digits in found.groups())
    full_day = marked or len(found[1]) == 2 or words.twenty_four_hour
    return TimeOfDay(hour, minute, second, full_day=full_day)


def _hour_and_minute(cursor: Cursor) -> TimeOfDay | None:
    if (hour := cursor.number()) is None:
        return None
    if cursor.take(cursor.words.hour_marks):
        minutes = None if _begins_a_date(cursor) else cursor.match("[0-9]{2}")
        if minutes and cursor.words.hours_are_times:
            _take_minute_unit(cursor)
        return TimeOfDay(hour, int(minutes[0]) if minutes else 0, full_day=True)
    if hour > 12 and cursor.take(cursor.words.hour_words):
        return TimeOfDay(hour)
    return TimeOfDay(hour, cursor.attempt(_spoken_minute) or 0)


def _take_minute_unit(cursor: Cursor) -> bool:
    return cursor.words.units.get(cursor.peek()) == MINUTE and bool(cursor.match(".+"))


def _begins_a_date(cursor: Cursor) -> bool:
    """The number is a day in `18h 26 Dec`, but minutes in `18h30 Dec 26`."""
    if cursor.peek(1) in cursor.words.months:
        return not re.fullmatch("[0-9]{1,2}", cursor.peek(2))
    return cursor.peek(1) in cursor.words.ordinal_endings or (
        cursor.words.day_first
        and cursor.peek(1) in cursor.words.of
        and cursor.peek(2) in cursor.words.months
    )


def _spoken_minute(cursor: Cursor) -> int | None:
    if _begins_a_date(cursor) or cursor.peek() in cursor.words.months:  # `dez` is also ten
        return None
    if cursor.take(cursor.words.oh):
        minute = cursor.number(digits=1)
        return minute if minute and minute < 10 else None
    if digits := cursor.match("[0-5][05]"):
        return int(digits[0])
    minute = cursor.look_up(cursor.words.numbers)
    return minute if minute and minute >= 10 else None


def read_period(cursor: Cursor) -> tuple[object, ...] | None:
    if (days := cursor.look_up(cursor.words.nights_ahead)) is not None:
        return DaysAhead(days), Period.NIGHT
    today = cursor.take(cursor.words.this)
    if cursor.peek() in cursor.words.days_ahead and not means_morning(cursor):
        return None
    if (name := cursor.look_up(cursor.words.periods)) is None:
        return None
    period = Period[name.upper()]
    return (DaysAhead(0), period) if today else (period,)


READERS: tuple[Reader, ...] = (read_clock, read_period)
