"""Lengths, starts, ends and days, as people type them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import partial
from typing import TypeVar
from zoneinfo import ZoneInfo

from bot.locales import ENGLISH
from bot.names import isolated
from bot.parsing import clocks, dates, zones
from bot.parsing.clocks import MORNING_OR_EVENING, Period, TimeOfDay
from bot.parsing.dates import DaysAhead, Weekday
from bot.parsing.lengths import read_amount, read_length
from bot.parsing.tokens import Cursor, Reader, Reading, all_readings
from bot.parsing.vocabulary import vocabularies
from bot.sentences import Refusal, marked

_T = TypeVar("_T")
_GRACE = 60  # seconds: the present minute has not passed
_LONGEST_ZONE = 11  # tokens
_DAY = timedelta(1)

TIME_OR_WAIT = marked("`{wait}` could be a time or a wait. Write `{time}` or `in {wait}`.")
NEEDS_UNIT = marked("That length needs a unit: minutes, hours or days? Try `90m` or `2 hours`.")
_DATE_OR_TIME = marked(
    "I can't tell which number is the date and which the time. Write it like `5 Jan 18:00`."
)


class _Unreadable(Refusal):
    """The text means nothing in one vocabulary, so another may be tried."""


@dataclass(frozen=True, slots=True)
class _Zone:
    """The name or offset that came with a time. Empty for the server's own."""

    text: str


def parse_length(text: str, language: str = ENGLISH) -> float:
    """The seconds in a typed length, such as `90m`, `two hours` or `1d12h`."""
    return _in_language_or_english(_length, text, language)


def parse_past_day(text: str, today: date, language: str = ENGLISH) -> date:
    """The date that the text names. A weekday, or a date with no year, is the latest such."""
    return _in_language_or_english(partial(_past_day, today=today), text, language)


def parse_start(text: str, zone: str, now: float, language: str = ENGLISH) -> float:
    """The moment that the text names, now or later: on the server's clock unless it names one."""

    def start(cursor: Cursor) -> float:
        cursor.take(cursor.words.before_start)
        return _moment(cursor, zone, now, now - _GRACE, language)

    return _in_language_or_english(start, text, language)


def parse_end(text: str, zone: str, now: float, starts_at: float, language: str = ENGLISH) -> float:
    """As `parse_start`, but `8pm` and `until Sunday 8pm` are the first such after the start."""

    def end(cursor: Cursor) -> float:
        cursor.take(cursor.words.before_end)
        return _moment(cursor, zone, now, max(now, starts_at + 1), language)

    return _in_language_or_english(end, text, language)


def names_an_end(text: str, language: str = ENGLISH) -> bool:
    """Whether what was typed for a length is a timestamp, or begins with a word like `until`."""
    cursor = Cursor.over(text, vocabularies(language)[-1])
    return bool(cursor.take(cursor.words.before_end)) or _timestamp(cursor) is not None


def _moment(cursor: Cursor, zone: str, now: float, earliest: float, language: str) -> float:
    """A time with no date is the first such from `earliest` on."""
    if (moment := _timestamp(cursor)) is None:
        if (wait := _wait(replace(cursor))) is not None:
            return now + wait
        moment = _moment_of(*_one_reading(cursor, language), zone, now, earliest, language)
    if moment < now - _GRACE:
        local = datetime.fromtimestamp(moment, ZoneInfo(zone))
        raise Refusal(
            "{day}, {time} has passed in this server's zone, `{zone}`. Give a later time or date.",
            day=local.date(),
            time=f"{local:%H:%M}",
            zone=zones.label(zone),
        )
    return max(moment, now)


def _timestamp(cursor: Cursor) -> float | None:
    """The rest of the text as Unix seconds: bare, or as Discord's time picker writes them."""
    rest = " ".join(cursor.tokens[cursor.at :])
    found = re.fullmatch(r"< t : ([0-9]{1,11})(?: : [a-z])? >|([0-9]{10})", rest)
    return float(found[1] or found[2]) if found else None


def _in_language_or_english(parse: Callable[[Cursor], _T], text: str, language: str) -> _T:
    """Parse with the first vocabulary that can read the text, even if it then refuses it."""
    *first, last = vocabularies(language)
    for words in first:
        with suppress(_Unreadable):
            return parse(Cursor.over(text, words))
    return parse(Cursor.over(text, last))


def _length(cursor: Cursor) -> float:
    cursor.take(cursor.words.before_length)
    if _is_bare_number(replace(cursor)):
        raise Refusal(NEEDS_UNIT)
    seconds = read_length(cursor)
    cursor.take(cursor.words.after_length)
    if seconds is not None and cursor.done:
        return seconds
    raise _Unreadable(marked("I can't read that length. Try `90m`, `1d12h` or `until Sunday 8pm`."))


def _past_day(cursor: Cursor, today: date) -> date:
    found, _ = all_readings(cursor, (*dates.READERS, clocks.read_period), cursor.words.around_day)
    _refuse_weekday_or_month(cursor, found)
    days = {dates.day_of(reading, today, -1) for reading in found}
    if len(days) == 1 and (day := days.pop()):
        return day
    raise _Unreadable(
        marked("Give the day as `yesterday`, a weekday, `5 Jan`, or year first: `{today}`."),
        today=today.isoformat(),
    )


def _refuse_weekday_or_month(cursor: Cursor, found: list[Reading]) -> None:
    """Refuse the likes of `mar 5`, which is Tuesday or March in Spanish and French."""
    if len({it.find(Weekday) for it in found}) > 1:
        for word in cursor.tokens:
            if word in cursor.words.weekdays and word in cursor.words.months:
                raise Refusal(
                    "“{word}” could be a weekday or a month. Pick from the list, or put the year "
                    "first, as in `2027-01-05`.",
                    word=word,
                )


def _is_bare_number(cursor: Cursor) -> bool:
    return bool(cursor.match("[0-9]+([.:,][0-9]+)?") or read_amount(cursor)) and cursor.done


def _wait(cursor: Cursor) -> float | None:
    """Seconds from now, if that is what all the tokens say."""
    if (ahead := replace(cursor)).take(cursor.words.now) and ahead.done:
        return 0
    announced = cursor.take(cursor.words.before_wait)
    cursor.take(cursor.words.roughly)
    if announced and _is_bare_number(replace(cursor)):
        raise Refusal(NEEDS_UNIT)
    if not announced and _is_a_time(replace(cursor)):
        return None
    try:
        seconds = read_length(cursor)
    except Refusal:
        if announced or cursor.done:
            raise
        return None  # "18.30h tomorrow" only begins like a length
    cursor.take(cursor.words.after_wait)
    cursor.take(cursor.words.after_length)
    return seconds if cursor.done else None


def _is_a_time(cursor: Cursor) -> bool:
    """Whether `1800 hrs`, `18h30` or the like is a time, not a wait. Refuses if it is either."""
    digits, unit, rest = cursor.peek(), cursor.peek(1), cursor.peek(2)
    found = clocks.read_clock(cursor)
    cursor.take(cursor.words.after_length)
    if not (found and cursor.done and unit in cursor.words.units):
        return False
    (clock,) = found
    if clock.half is not None or re.fullmatch(r"[0-9]{4}|0[0-9][0-9:.]*|[0-9]{2}:.*", digits):
        return True
    if digits.startswith("0.") or clock.hour > 23 or not clock.is_real:
        return False
    if re.fullmatch("[1-4][0-9]{2}", digits):
        return False  # 120 hours is five days, and nobody's way to say 01:20
    if cursor.words.hours_are_times:
        if not 1 <= clock.hour <= 5:  # few start anything in the small hours
            return True
    elif not rest.isdigit() and digits == str(clock.hour) and clock.hour <= 12:
        return False
    hour, minute = divmod(clock.hour * 60 + clock.minute + clock.shift, 60)
    wait = f"{digits}h" if re.fullmatch("[0-9]{3}", digits) else f"{hour}h{minute:02}"
    raise Refusal(TIME_OR_WAIT, time=f"{hour:02}:{minute:02}", wait=wait.replace("h00", "h"))


def _one_reading(cursor: Cursor, language: str) -> tuple[Reading, TimeOfDay]:
    """The only way to read the tokens as a start, and its time of day."""
    read_zone: Reader = partial(_read_zone, language=language)
    readers = (*dates.READERS, *clocks.READERS, read_zone)
    found, stuck_at = all_readings(cursor, readers, cursor.words.around_start)
    timed = [(it, clock) for it in found if (clock := it.find(TimeOfDay)) and clock.is_real]
    untimed = any(it.find(TimeOfDay) is None for it in found)
    _refuse_weekday_or_month(cursor, found)
    if len({frozenset(it.parts) for it, _ in timed}) > 1:
        raise Refusal(_DATE_OR_TIME)
    if timed:
        reading, clock = timed[0]
        # In English 20.10 is ten past eight, but 20.01 is as likely a day in January.
        bare = cursor.words.day_first and len(cursor.tokens) == 1
        if untimed and (bare or clock.minute % 5):
            raise Refusal(_DATE_OR_TIME)
        at_twelve = clock.hour == 12 and clock.half is None and Period.MORNING in reading.parts
        if at_twelve and cursor.words.day_first:  # `12 de la mañana` is noon to many
            raise Refusal(MORNING_OR_EVENING, time=f"12:{clock.minute:02}")
        return reading, clock
    if untimed:
        raise Refusal("That needs a time of day. Try `18:00`, `tomorrow 6pm` or `2027-01-05 6pm`.")
    if found:
        raise Refusal("That is not a time of day. Try `18:00`, `tomorrow 6pm` or `in 2 hours`.")
    if stuck_at.isalpha():
        raise _Unreadable(
            marked(
                "I can't read that date or time: I got as far as “{typed}”. Try "
                "`18:00`, `tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`."
            ),
            typed=isolated(stuck_at),
        )
    raise _Unreadable(
        marked(
            "I can't read that time. Try `18:00`, `tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`."
        )
    )


def _read_zone(cursor: Cursor, language: str) -> tuple[_Zone] | None:
    if cursor.take(cursor.words.server_time):
        return (_Zone(""),)
    if cursor.peek() in ("+", "-"):
        # Outside an ISO stamp, 09:00-11:00 is more likely a span, and 18:00+1 the next day.
        stamped = "t" in cursor.tokens or cursor.peek(-1).count(":") == 2
        digits = cursor.peek(1)
        if len(digits) < 2 or (cursor.peek() == "-" and not stamped and len(digits) != 4):
            return None
    else:
        cursor.take(cursor.words.in_)
        if not cursor.peek().isalpha():
            return None
    for end in range(min(cursor.at + _LONGEST_ZONE, len(cursor.tokens)), cursor.at, -1):
        text = " ".join(cursor.tokens[cursor.at : end])
        text = cursor.words.zone_abbreviations.get(text, text)
        named = zones.offset(text) is not None or zones.is_name(text, language)
        if named and text[-1].isalnum() and text not in cursor.words.never_zones:
            cursor.at = end
            return (_Zone(text),)
    return None


def _moment_of(
    reading: Reading, clock: TimeOfDay, home: str, now: float, earliest: float, language: str
) -> float:
    """The next timestamp that fits the reading. `home` is the server's zone."""
    period = reading.find(Period)
    into_day = clocks.since_midnight(clock, period)
    named = (reading.find(_Zone) or _Zone("")).text
    zone = _zone_named(named, home, language)
    local_now = datetime.fromtimestamp(now, zone)
    today, home_today = local_now.date(), datetime.fromtimestamp(now, ZoneInfo(home)).date()
    ahead, weekday = reading.find(DaysAhead), reading.find(Weekday)
    if ahead and today != home_today:
        raise Refusal(
            "Today is {here} on this server, but {there} in that time zone. Give the date.",
            here=home_today,
            there=today,
        )

    day = dates.day_of(reading, today, 1)
    first_day = max(today, datetime.fromtimestamp(earliest, zone).date())
    if day is None or (ahead == DaysAhead(0) and period is Period.NIGHT and into_day > _DAY):
        # In the small hours, the night in progress is yesterday's.
        around = first_day if day is None else today
        days = [around - _DAY, around, around + _DAY]
    elif weekday and weekday.week is None and not (ahead or reading.find(dates.CalendarDate)):
        day = first_day + (day - first_day).days % 7 * _DAY
        days = [day, day + 7 * _DAY]
    else:
        days = [day]
    walls = [datetime.combine(it, time(), zone) + into_day for it in days]
    wall = next((it for it in walls if max(_timestamps(it)) >= earliest), walls[-1])

    first, second = _timestamps(wall)
    if first < second:
        raise Refusal(
            "{time} comes twice on {day}, as the clocks change. Pick another time.",
            time=f"{wall:%H:%M}",
            day=wall.date(),
        )
    if first > second:
        raise Refusal(
            "{time} does not exist on {day}, as the clocks change. Pick another time.",
            time=f"{wall:%H:%M}",
            day=wall.date(),
        )
    _check_season(named, wall)
    return first


def _timestamps(wall: datetime) -> tuple[float, float]:
    """A local time's two timestamps, which differ only where the clocks change."""
    return wall.timestamp(), wall.replace(fold=1).timestamp()


def _zone_named(named: str, home: str, language: str) -> tzinfo:
    # IST is Irish on a server in Dublin, and Indian on one in Kolkata.
    if not named or named in zones.abbreviations(home):
        return ZoneInfo(home)
    if (minutes := zones.offset(named)) is not None:
        return timezone(timedelta(minutes=minutes))
    return ZoneInfo(zones.resolve(named, language))


def _check_season(named: str, wall: datetime) -> None:
    """EST in July is New York's clock to most people, and an hour off it to the exact."""
    zone, current = str(wall.tzinfo), wall.tzname() or ""
    if named in zones.abbreviations(zone) and named != current.lower():
        raise Refusal(
            "On {day}, clocks in `{zone}` keep {current}, not {abbreviation}. Write `{current}` "
            "if you mean those clocks, or give an offset such as `UTC+2`.",
            abbreviation=named.upper(),
            current=current,
            zone=zone,
            day=wall.date(),
        )
