"""Lengths, start times and days, as people type them."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from bot.parsing import clocks, dates, english, zones
from bot.parsing.clocks import Clock, Period
from bot.parsing.dates import DaysAhead, Weekday
from bot.parsing.doubts import Doubt
from bot.parsing.lengths import read_amount, read_length
from bot.parsing.text import tidy
from bot.parsing.tokens import Cursor, Reading, readings
from bot.refusals import Refusal

_GRACE = 60  # seconds: the present minute has not passed
_LONGEST_ZONE = 11  # tokens
_DAY = timedelta(1)


@dataclass(frozen=True, slots=True)
class _Zone:
    """The name or offset that came with a time. Empty for the server's own."""

    text: str


def parse_length(text: str) -> float:
    """Seconds, from the likes of `90m`, `two hours` and `1d12h`."""
    cursor = Cursor.over(tidy(text))
    cursor.take(english.BEFORE_LENGTH)
    if _is_bare_number(replace(cursor)):
        raise Refusal(Doubt.NEEDS_UNIT)
    seconds = read_length(cursor)
    cursor.take(english.AFTER_LENGTH)
    if seconds is not None and cursor.done:
        return seconds
    raise Refusal(Doubt.UNREAD_LENGTH)


def parse_past_day(text: str, today: date) -> date:
    """A weekday, or a date with no year, means the latest such day. Others may be to come."""
    readers = (*dates.READERS, clocks.read_period)
    found, _ = readings(Cursor.over(tidy(text)), readers, english.AROUND_DAY)
    days = {dates.day_of(reading, today, -1) for reading in found}
    if len(days) == 1 and (day := days.pop()):
        return day
    raise Refusal(Doubt.UNREAD_DAY, today=today.isoformat())


def parse_start(text: str, zone: str, now: float) -> float:
    """The moment that the text names, now or later: on the server's clock unless it names one."""
    text = tidy(text)
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", text):
        moment = float(stamp[1])
    else:
        cursor = Cursor.over(text)
        cursor.take(english.BEFORE_START)
        wait = _wait(replace(cursor))
        moment = _on_the_clock(*_one_reading(cursor), zone, now) if wait is None else now + wait
    if moment < now - _GRACE:
        raise Refusal(Doubt.PASSED, moment=str(int(moment)), zone=zones.label(zone))
    return max(moment, now)


def _is_bare_number(cursor: Cursor) -> bool:
    return bool(cursor.match("[0-9]+([.:,][0-9]+)?") or read_amount(cursor)) and cursor.done


def _wait(cursor: Cursor) -> float | None:
    """Seconds from now, if that is what all the tokens say."""
    if (ahead := replace(cursor)).take(english.NOW) and ahead.done:
        return 0
    announced = cursor.take(english.BEFORE_WAIT)
    cursor.take(english.ROUGHLY)
    if announced and _is_bare_number(replace(cursor)):
        raise Refusal(Doubt.NEEDS_UNIT)
    if not announced and _is_a_time(replace(cursor)):
        return None
    try:
        seconds = read_length(cursor)
    except Refusal:
        if announced or cursor.done:
            raise
        return None  # "18.30h tomorrow" only begins like a length
    cursor.take(english.AFTER_WAIT)
    cursor.take(english.AFTER_LENGTH)
    return seconds if cursor.done else None


def _is_a_time(cursor: Cursor) -> bool:
    """For the likes of `1800 hrs` and `18h30`, which are written as lengths are."""
    figures, unit, rest = cursor.peek(), cursor.peek(1), cursor.peek(2)
    found = clocks.read_clock(cursor)
    cursor.take(english.AFTER_LENGTH)
    if not (found and cursor.done and unit in english.UNITS):
        return False
    (clock,) = found
    if clock.half is not None or re.fullmatch(r"[0-9]{4}|0[0-9][0-9:.]*|[0-9]{2}:.*", figures):
        return True
    if figures.startswith("0."):
        return False
    plain_count = not rest.isdigit() and figures == str(clock.hour)
    if clock.hour > 23 or not clock.is_real or (plain_count and clock.hour <= 12):
        return False
    if re.fullmatch("[1-4][0-9]{2}", figures):
        return False  # 120 hours is five days, and nobody's way to say 01:20
    wait = f"{figures}h{rest if rest.isdigit() else ''}"
    raise Refusal(Doubt.TIME_OR_WAIT, time=f"{clock.hour:02}:{clock.minute:02}", wait=wait)


def _one_reading(cursor: Cursor) -> tuple[Reading, Clock]:
    readers = (*dates.READERS, *clocks.READERS, _read_zone)
    found, stuck_at = readings(cursor, readers, english.AROUND_START)
    timed = [(it, clock) for it in found if (clock := it.find(Clock)) and clock.is_real]
    untimed = any(it.find(Clock) is None for it in found)
    if len({frozenset(it.parts) for it, _ in timed}) > 1:
        raise Refusal(Doubt.DATE_OR_TIME)
    if timed:
        # 20.10 is ten past eight, but 20.01 is as likely a day in January.
        if untimed and timed[0][1].minute % 5:
            raise Refusal(Doubt.DATE_OR_TIME)
        return timed[0]
    if found:
        raise Refusal(Doubt.NEEDS_TIME if untimed else Doubt.NOT_A_TIME)
    if stuck_at.isalpha():
        raise Refusal(Doubt.UNKNOWN_WORD, typed=stuck_at)
    raise Refusal(Doubt.UNREAD_START)


def _read_zone(cursor: Cursor) -> tuple[_Zone] | None:
    if cursor.take(english.SERVER_TIME):
        return (_Zone(""),)
    if cursor.peek() in ("+", "-"):
        # Outside an ISO stamp, 09:00-11:00 is more likely a span, and 18:00+1 the next day.
        stamped = english.ISO_TIME_MARK in cursor.tokens or cursor.peek(-1).count(":") == 2
        figures = cursor.peek(1)
        if len(figures) < 2 or (cursor.peek() == "-" and not stamped and len(figures) != 4):
            return None
    else:
        cursor.take(english.IN)
        if not cursor.peek().isalpha():
            return None
    for end in range(min(cursor.at + _LONGEST_ZONE, len(cursor.tokens)), cursor.at, -1):
        text = " ".join(cursor.tokens[cursor.at : end])
        if text[-1].isalnum() and (zones.offset(text) is not None or zones.is_name(text)):
            cursor.at = end
            return (_Zone(text),)
    return None


def _on_the_clock(reading: Reading, clock: Clock, home: str, now: float) -> float:
    period = reading.find(Period)
    into_day = clocks.since_midnight(clock, period)
    named = (reading.find(_Zone) or _Zone("")).text
    zone = _clock_of(named, home)
    local_now = datetime.fromtimestamp(now, zone)
    today, home_today = local_now.date(), datetime.fromtimestamp(now, ZoneInfo(home)).date()
    ahead, weekday = reading.find(DaysAhead), reading.find(Weekday)
    if ahead and today != home_today:
        raise Refusal(Doubt.WHOSE_TODAY, here=home_today, there=today)

    day = dates.day_of(reading, today, 1)
    if day is None or (ahead == DaysAhead(0) and period is Period.NIGHT and into_day > _DAY):
        # In the small hours, the night in progress is yesterday's.
        days = [today - _DAY, today, today + _DAY]
    elif weekday and weekday.week is None and not (ahead or reading.find(dates.Written)):
        days = [day, day + 7 * _DAY]
    else:
        days = [day]
    walls = [datetime.combine(it, time(), zone) + into_day for it in days]
    wall = next((it for it in walls if max(_moments(it)) >= now - _GRACE), walls[-1])

    first, second = _moments(wall)
    if first != second:
        doubt = Doubt.TIME_REPEATED if first < second else Doubt.TIME_SKIPPED
        raise Refusal(doubt, time=f"{wall:%H:%M}", day=wall.date())
    _check_season(named, wall)
    return first


def _moments(wall: datetime) -> tuple[float, float]:
    """Two that differ where the clocks change."""
    return wall.timestamp(), wall.replace(fold=1).timestamp()


def _clock_of(named: str, home: str) -> tzinfo:
    # IST is Irish on a server in Dublin, and Indian on one in Kolkata.
    if not named or named in zones.abbreviations(home):
        return ZoneInfo(home)
    if (minutes := zones.offset(named)) is not None:
        return timezone(timedelta(minutes=minutes))
    return ZoneInfo(zones.resolve(named))


def _check_season(named: str, wall: datetime) -> None:
    """EST in July is New York's clock to most people, and an hour off it to the exact."""
    zone, current = str(wall.tzinfo), wall.tzname() or ""
    if named in zones.abbreviations(zone) and named != current.lower():
        raise Refusal(
            Doubt.OUT_OF_SEASON,
            abbreviation=named.upper(),
            current=current,
            zone=zone,
            day=wall.date(),
        )
