"""Times of day: `18:00`, `6.30 p.m.`, `20 h 30`, `1800 hrs`, `half past six in the evening`."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum

from bot.parsing import english
from bot.parsing.dates import DaysAhead
from bot.parsing.doubts import Doubt
from bot.parsing.tokens import Cursor, Reader
from bot.refusals import Refusal


class Period(Enum):
    """A part of the day, as its first and last hours. Hours from 24 are after midnight."""

    MORNING = (0, 11)
    AFTERNOON = (12, 18)
    EVENING = (16, 24)
    NIGHT = (16, 29)


@dataclass(frozen=True, slots=True)
class Clock:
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


_PERIODS = {
    **dict.fromkeys(english.MORNING, Period.MORNING),
    **dict.fromkeys(english.AFTERNOON, Period.AFTERNOON),
    **dict.fromkeys(english.EVENING, Period.EVENING),
    **dict.fromkeys(english.NIGHT, Period.NIGHT),
}


def since_midnight(clock: Clock, period: Period | None) -> timedelta:
    """How far into the named day a real time is. Its night runs on past 24 hours."""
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
            raise Refusal(Doubt.WRONG_PART_OF_DAY, time=f"{shown // 60 % 24:02}:{shown % 60:02}")
        hours = fitting
    if len(hours) > 1:
        dial = f"{minutes // 60 % 12 or 12}:{minutes % 60:02}".removesuffix(":00")
        raise Refusal(Doubt.MORNING_OR_EVENING, time=dial)
    hour = 24 if hours[0] == 0 and clock.shift < 0 else hours[0]
    return timedelta(hours=hour, minutes=clock.minute + clock.shift, seconds=clock.second)


def read_clock(cursor: Cursor) -> tuple[Clock] | None:
    after_at = cursor.peek(-1) in english.AT
    like_a_date = cursor.peek(-1) in english.BEFORE_DATE
    start = cursor.at
    shift = cursor.attempt(_shift) or 0
    if cursor.take(english.NOON):
        clock: Clock | None = Clock(12, half=12)
    elif cursor.take(english.MIDNIGHT):
        clock = Clock(24)
    else:
        clock = _figures(cursor) or _hour_and_minute(cursor)
    if clock is None or (shift and clock.minute):
        return None
    cursor.take(english.OCLOCK | english.ISH)
    if clock.half is None:
        clock = replace(clock, half=cursor.look_up(english.HALVES))
    like_a_date |= cursor.peek() in english.MONTHS and not after_at
    if like_a_date and cursor.at == start + 1 and cursor.peek(-1).isdigit():
        return None
    return (replace(clock, shift=shift),)


def _shift(cursor: Cursor) -> int | None:
    if quarters := cursor.look_up(english.QUARTERS):
        sign = cursor.look_up(english.PAST_OR_TO) or (1 if quarters == 2 else None)
        return sign and sign * quarters * 15
    in_figures = cursor.peek().isdigit()
    minutes = cursor.number()
    unit = cursor.take(english.MINUTE_WORDS)
    sign = cursor.look_up(english.PAST_OR_TO)
    if not (minutes and sign and minutes < 60) or (sign < 0 and in_figures and not unit):
        return None  # "5 to 6pm" may be a span of time
    return sign * minutes


def _figures(cursor: Cursor) -> Clock | None:
    found = cursor.match(r"([0-9]{1,2})(?:[:.]|(?=[0-9]{2}$))([0-9]{2})(?::([0-9]{2})[.0-9]*)?")
    if not found:
        return None
    marked = bool(cursor.take(english.HOUR_LETTER | english.HOUR_WORDS))
    if not marked and re.fullmatch("20[2-4][1-46-9]", found[0]):
        return None  # 2027 is a year
    hour, minute, second = (int(figures or 0) for figures in found.groups())
    return Clock(hour, minute, second, full_day=marked or len(found[1]) == 2)


def _hour_and_minute(cursor: Cursor) -> Clock | None:
    if (hour := cursor.number()) is None:
        return None
    if cursor.take(english.HOUR_LETTER):
        minutes = None if _begins_a_date(cursor) else cursor.match("[0-9]{2}")
        return Clock(hour, int(minutes[0]) if minutes else 0, full_day=True)
    if hour > 12 and cursor.take(english.HOUR_WORDS - english.SPELT_HOURS):
        return Clock(hour)
    return Clock(hour, cursor.attempt(_spoken_minute) or 0)


def _begins_a_date(cursor: Cursor) -> bool:
    """The number is a day in `18h 26 Dec`, but minutes in `18h30 Dec 26`."""
    if cursor.peek(1) in english.MONTHS:
        return not re.fullmatch("[0-9]{1,2}", cursor.peek(2))
    return cursor.peek(1) in english.ORDINAL_ENDINGS


def _spoken_minute(cursor: Cursor) -> int | None:
    if _begins_a_date(cursor):
        return None
    if cursor.take(english.OH):
        minute = cursor.number(digits=1)
        return minute if minute and minute < 10 else None
    if figures := cursor.match("[0-5][05]"):
        return int(figures[0])
    minute = cursor.look_up(english.NUMBERS)
    return minute if minute and minute >= 10 else None


def read_period(cursor: Cursor) -> tuple[object, ...] | None:
    if (days := cursor.look_up(english.NIGHTS_AHEAD)) is not None:
        return DaysAhead(days), Period.NIGHT
    today = cursor.take(english.THIS)
    if (period := cursor.look_up(_PERIODS)) is None:
        return None
    return (DaysAhead(0), period) if today else (period,)


READERS: tuple[Reader, ...] = (read_clock, read_period)
