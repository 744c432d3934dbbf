"""A server in Paris on Friday 25 December 2026, and readings in a form that is easy to compare."""

from datetime import date, datetime
from enum import Enum
from zoneinfo import ZoneInfo

from bot.parsing import when
from bot.sentences import Refusal
from bot.ui.words import say_sentence

TODAY = date(2026, 12, 25)


class Refused(Enum):
    """How each refusal begins."""

    UNREAD_LENGTH = "I can't read that length."
    NEEDS_UNIT = "That length needs a"
    MONTHS_VARY = "Months and years vary"
    DECIMAL_OR_MINUTES = "In the length `{hours}.{digits}h`,"
    UNREAD_DAY = "Give the day as"
    NOT_IN_CALENDAR = "That date is not"
    DAY_OR_MONTH = "I can't tell which is"
    DAYS_DISAGREE = "That names two different"
    WHICH_WEEK = "Do you mean {one}"
    WEEKDAY_OR_MONTH = "“{word}” could be a"
    UNREAD_START = "I can't read that time."
    UNKNOWN_WORD = "I can't read that date"
    NEEDS_TIME = "That needs a time"
    NOT_A_TIME = "That is not a"
    DATE_OR_TIME = "I can't tell which number"
    TIME_OR_WAIT = "`{wait}` could be a"
    MORNING_OR_EVENING = "`{time}` could be morning"
    WRONG_PART_OF_DAY = "`{time}` is not in"
    WHOSE_TODAY = "Today is {here} on"
    OUT_OF_SEASON = "On {day}, clocks in"
    TIME_SKIPPED = "{time} does not exist"
    TIME_REPEATED = "{time} comes twice on"
    PASSED = "{day}, {time} has passed"
    UNKNOWN_ZONE = "I don't know that time zone. Try"
    NEAR_ZONE = "I don't know that time zone. If"
    SEVERAL_ZONES = "That could be more"
    PLACES_DISAGREE = "Which time zone do"
    NO_SUCH_OFFSET = "No time zone has"
    NOT_A_DEAL = "A seed is a"
    DEAL_OUT_OF_RANGE = "Shuffle numbers run from"
    FINGERPRINT = "That is a fingerprint,"
    GAME_OR_DEAL = "Do you mean game"


def start(typed, now="2026-12-25 14:00", zone="Europe/Paris", language="en"):
    clock = ZoneInfo(zone)
    moment = when.parse_start(
        typed, zone, datetime.fromisoformat(now).replace(tzinfo=clock).timestamp(), language
    )
    return f"{datetime.fromtimestamp(moment, clock):%Y-%m-%d %H:%M}"


def minutes(typed, language="en"):
    return when.parse_length(typed, language) / 60


def day(typed, language="en"):
    return str(when.parse_past_day(typed, TODAY, language))


def outcome(read, *arguments, **options):
    """What was read, or the reason for refusing it, whose facts must fill its sentence."""
    try:
        return read(*arguments, **options)
    except Refusal as refusal:
        assert all(type(fact) in (str, int, date) for fact in refusal.sentence.facts.values())
        assert say_sentence(refusal.sentence)
        return next(it for it in Refused if refusal.sentence.message.startswith(it.value))


def rows(table):
    """Each way of typing a thing, with the thing. A bar with spaces separates the ways."""
    return [(typed, right) for right, ways in table.items() for typed in ways.split(" | ")]
