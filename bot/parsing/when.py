"""Lengths, start times and days, as people type them."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.parsing import zones
from bot.refusals import Refusal

_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86400: "d day days",
        604800: "w wk wks week weeks",
    }.items()
    for name in names.split()
}
_AMOUNT = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?|an?\b|one\b) ?([a-z]+)(?:[ ,]|and\b)*")
_CLOCK = re.compile(
    r"(?:^|(?<=[ t]))(?:at )?(?:(?P<word>noon|midday|midnight)|(?P<hour>[0-9]{1,2})"
    r"(?:[:.](?P<minute>[0-9]{2})(?::[0-9]{2})?)? ?(?:(?P<half>[ap])\.?m\.?)?)$"
)
_TIME_FIRST = re.compile(
    r"(?:at )?(noon|midday|midnight|[0-9]{1,2}(?:[:.][0-9]{2})? ?[ap]\.?m\.?|[0-9]{1,2}:[0-9]{2})"
    r",? (?![ap]\.?m)(.+)"
)
_YEAR_FIRST = r"(20[0-9]{2})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = "january february march april may june july august september october november december"
_EXAMPLES = "Try `18:00`, `tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`."


def parse_length(text: str) -> float:
    """Seconds, from the likes of `90m`, `2 hours` and `1d12h`."""
    text = _tidy(text)
    if (seconds := _length(text)) is not None:
        return seconds
    if re.fullmatch(r"[0-9.:,]+", text):
        raise Refusal("That length needs a unit: minutes, hours or days? Try `90m` or `2 hours`.")
    raise Refusal("I can't read that length. Try `90m`, `2 hours` or `1d12h`.")


def parse_start(text: str, zone: str, now: float) -> float:
    """The moment that the text names on the server's clock, now or later."""
    text = _tidy(text)
    if text == "now":
        return now
    if match := re.fullmatch(r"(1[3-9]|2[0-3])h|([01]?[0-9]|2[0-3])h([0-5][0-9])", text):
        clock = f"{int(match[1] or match[2]):02}:{match[3] or '00'}"
        raise Refusal(f"`{text}` could be a time or a wait. Write `{clock}` or `in {text}`.")
    if (seconds := _length(text.removeprefix("in "))) is not None:
        return now + seconds
    if match := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", text):
        moment = float(match[1])
    else:
        moment = _on_the_clock(text, ZoneInfo(zone), now)
    if moment < now - 60:
        raise Refusal(
            f"That start, <t:{int(moment)}:f>, has passed. "
            f"This server's zone is `{zones.label(zone)}`. Add `tomorrow` or a later date."
        )
    return max(moment, now)


def parse_past_day(text: str, today: date) -> date:
    """A weekday, or a date with no year, means the latest such day."""
    text = _tidy(text).partition(" · ")[0].removeprefix("last ")
    if text in ("today", "yesterday"):
        return today - timedelta(days=text == "yesterday")
    if (weekday := _index(_WEEKDAYS, text)) is not None:
        return today - timedelta(days=(today.weekday() - weekday) % 7)
    try:
        if match := re.fullmatch(_YEAR_FIRST, text):
            return date(*map(int, match.groups()))
        if written := _with_month_name(text):
            month, day, year = written
            later_this_year = (month, day) > (today.month, today.day)
            return date(int(year or today.year - later_this_year), month, day)
    except ValueError:
        raise Refusal("That date is not in the calendar.") from None
    raise Refusal(f"Give the day as `yesterday`, a weekday, `5 Jan`, or year first: `{today}`.")


def _tidy(text: str) -> str:
    return " ".join(text.lower().split()).strip("`'\"")


def _length(text: str) -> float | None:
    text = re.sub(r"^([0-9]+ ?h) ?([0-5][0-9])$", r"\1\2m", text).replace("half an hour", "30m")
    amounts = _AMOUNT.findall(text)
    if not amounts or _AMOUNT.sub("", text) or any(unit not in _UNITS for _, unit in amounts):
        return None
    return sum(
        (1 if amount.isalpha() else float(amount.replace(",", "."))) * _UNITS[unit]
        for amount, unit in amounts
    )


def _on_the_clock(text: str, zone: ZoneInfo, now: float) -> float:
    if re.search(r"\b(utc|gmt|bst|[ce]es?t|[ecmp][sd]?t)\b|[0-9]z$|[0-9] ?\+[0-9]", text):
        raise Refusal(
            f"Leave the zone out: starts are in this server's, `{zones.label(zone.key)}`."
        )
    text = re.sub(r"\b([0-9]{1,2})h([0-9]{2})?\b", lambda m: f"{m[1]:0>2}:{m[2] or '00'}", text)
    if time_first := _TIME_FIRST.fullmatch(text):
        text = f"{time_first[2]} {time_first[1]}"
    match = _CLOCK.search(text)
    if match is None:
        raise Refusal(f"I can't find a time of day in that start. {_EXAMPLES}")
    clock = _time_of_day(match, evening="tonight" in text)
    local_now = datetime.fromtimestamp(now, zone)
    written = re.sub(r"(?<=[0-9])t$", "", text[: match.start()]).strip(" ,")
    try:
        day = _date(written, local_now.date(), clock <= local_now.time())
    except ValueError:
        raise Refusal("That date is not in the calendar.") from None
    if match["word"] == "midnight":
        day += timedelta(days=1)
    first, second = (datetime.combine(day, clock.replace(fold=f), zone).timestamp() for f in (0, 1))
    if first != second:
        what = "comes twice" if first < second else "does not exist"
        raise Refusal(f"{clock:%H:%M} {what} on {day}, as the clocks change. Pick another time.")
    return first


def _time_of_day(match: re.Match[str], *, evening: bool) -> time:
    if match["word"]:
        return time(0 if match["word"] == "midnight" else 12)
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if minute > 59 or hour > 23 or (match["half"] and not 1 <= hour <= 12):
        raise Refusal(f"That is not a time of day. {_EXAMPLES}")
    if match["half"]:
        return time(hour % 12 + (12 if match["half"] == "p" else 0), minute)
    if evening and 1 <= hour < 12:
        return time(hour + 12, minute)
    if 1 <= hour <= 12 and not (match["minute"] and len(match["hour"]) == 2):
        typed = f"{hour}:{minute:02}" if minute else str(hour)
        raise Refusal(f"`{typed}` could be morning or evening. Write `{typed}am` or `{typed}pm`.")
    return time(hour, minute)


def _date(text: str, today: date, time_has_passed: bool) -> date:
    text = re.sub(r"^(on|this) ", "", text)
    if text in ("", "today", "tonight"):
        return today
    if text == "tomorrow":
        return today + timedelta(days=1)
    if (weekday := _index(_WEEKDAYS, text.removeprefix("next "))) is not None:
        ahead = (weekday - today.weekday()) % 7
        return today + timedelta(days=ahead or (7 if time_has_passed or "next" in text else 0))
    if match := re.fullmatch(_YEAR_FIRST, text):
        return date(*map(int, match.groups()))
    if match := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.](20[0-9]{2})?)?", text):
        month, day = sorted((int(match[1]), int(match[2])))
        if month != day <= 12:
            raise Refusal(
                f"In `{text}`, which is the day and which the month? "
                "Put the year first, as in `2027-01-05`, or name the month."
            )
        return _next_date(today, month, day, match[3])
    if written := _with_month_name(text):
        return _next_date(today, *written)
    raise Refusal(f"I can't read the date in that start. {_EXAMPLES}")


def _with_month_name(text: str) -> tuple[int, int, str | None] | None:
    """The month, day and year in the likes of `jan 5th` and `tue 5 january 2027`."""
    first, _, rest = text.partition(" ")
    text = rest if _index(_WEEKDAYS, first.rstrip(",")) is not None else text
    text = re.sub(r"^([a-z]+) ([0-9]{1,2})(?:st|nd|rd|th)?\b", r"\2 \1", text)
    match = re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)? ([a-z]+),?(?: (20[0-9]{2}))?", text)
    if match and (month := _index(_MONTHS, match[2])) is not None:
        return month + 1, int(match[1]), match[3]
    return None


def _next_date(today: date, month: int, day: int, year: str | None) -> date:
    return date(int(year or today.year + ((month, day) < (today.month, today.day))), month, day)


def _index(names: str, text: str) -> int | None:
    """Which of the names the text begins, from three letters on."""
    fits = (i for i, name in enumerate(names.split()) if len(text) > 2 and name.startswith(text))
    return next(fits, None)
