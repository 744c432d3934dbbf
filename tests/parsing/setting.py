"""A server in Paris on Friday 25 December 2026, and readings in a form that is easy to compare."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.parsing import when
from bot.refusals import Refusal
from bot.ui.wording.input_refusals import WORDINGS
from bot.ui.wording.refusals import sentence_for

TODAY = date(2026, 12, 25)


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
        assert all(type(fact) in (str, int, date) for fact in refusal.facts.values())
        assert sentence_for(refusal, WORDINGS)
        return refusal.reason


def rows(table):
    """Each way of typing a thing, with the thing. A bar with spaces separates the ways."""
    return [(typed, right) for right, ways in table.items() for typed in ways.split(" | ")]
