"""Autocomplete that shows how a length, start, day or zone is being read, before it is sent.

Discord sends a suggestion's name in place of its value if the field is touched again, so each
name reads back as its value. Once something is typed, only readings of it are offered.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from discord.app_commands import Choice

from bot.parsing import when, zones
from bot.parsing.clocks import MORNING_OR_EVENING
from bot.parsing.when import NEEDS_UNIT, TIME_OR_WAIT
from bot.sentences import Refusal
from bot.services.context import Context
from bot.services.daily import dailies
from bot.services.tournaments import tournaments
from bot.storage import servers
from bot.storage.contests import Contest
from bot.ui import text
from bot.ui.words import (
    current_language,
    day_name,
    grade_name,
    listed,
    say,
    say_count,
    say_sentence,
)

Choices = list[Choice[str]]

_USUAL_LENGTHS = (1800, 3600, 3 * 3600, 86400, 3 * 86400, 7 * 86400)
_USUAL_HOURS = (12, 18, 20)


async def lengths(ctx: Context, server_id: int, typed: str, start: str) -> Choices:
    """`start` is what has been typed for the start so far."""
    zone = ZoneInfo((await servers.find(ctx.db.reader, server_id)).zone)
    now = starts_at = ctx.now()
    language = current_language()
    with suppress(Refusal):
        starts_at = tournaments.read_start(start, zone.key, now, language)

    def read(words: str) -> Choice[str]:
        ends_at = tournaments.read_length(words, zone.key, now, starts_at, language)
        if not when.names_an_end(words, language):
            return _length_choice(round(ends_at - starts_at))
        end = _start_choice(ends_at, zone)
        return Choice(name=say("until {when}", when=end.name), value=end.value)

    if not typed.strip():
        return [_length_choice(seconds) for seconds in _USUAL_LENGTHS]
    return _reading_or_question(typed, read)


async def starts(ctx: Context, server_id: int, typed: str) -> Choices:
    zone, now = ZoneInfo((await servers.find(ctx.db.reader, server_id)).zone), ctx.now()

    def read(words: str) -> Choice[str]:
        moment = tournaments.read_start(words, zone.key, now, current_language())
        return _start_choice(moment, zone) if moment > now else Choice(name=say("Now"), value="now")

    if typed.strip():
        return _reading_or_question(typed, read)
    days = [datetime.fromtimestamp(now, zone).date() + timedelta(ahead) for ahead in range(8)]
    usual = (datetime.combine(day, time(hour), zone) for day in days for hour in _USUAL_HOURS)
    return [_start_choice(at.timestamp(), zone) for at in usual if at.timestamp() > now]


async def past_days(ctx: Context, server_id: int, typed: str) -> Choices:
    """The day that the text names, then the past dailies whose names hold its words."""
    past = {
        it.name: Choice(
            name=f"{day_name(date.fromisoformat(it.name))} · {_kind_of_day(it)}",
            value=it.name,
        )
        for it in await dailies.past(ctx, server_id, 400)
    }
    words = re.findall(r"\w+", typed.casefold())
    fitting = [
        c for c in past.values() if all(w in f"{c.name} {c.value}".casefold() for w in words)
    ]
    try:
        day = when.parse_past_day(typed, (await ctx.today(server_id)).date, current_language())
    except Refusal as refusal:
        if fitting or not typed.strip():
            return fitting
        return [_warning(typed, refusal), *past.values()]
    named = past.get(str(day)) or Choice(name=day_name(day), value=str(day))
    return [named, *(choice for choice in fitting if choice is not named)]


async def time_zones(typed: str, now: float) -> Choices:
    suggested = zones.suggest(typed, current_language())[:24]
    found = [Choice(name=zone_label(zone, now), value=zone) for zone in suggested]
    if typed.strip() and not found:
        try:
            zones.resolve(typed, current_language())
        except Refusal as refusal:
            found.append(_warning(typed, refusal))
    return found


def zone_label(zone: str, now: float) -> str:
    """The zone's name, with the time there."""
    clock = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"
    return f"{zones.label(zone)} · {say('{time} now', time=clock)}"


def _reading_or_question(typed: str, read: Callable[[str], Choice[str]]) -> Choices:
    """What the text means or, if it is refused, why, and each thing that it could mean."""
    try:
        return [read(typed)]
    except Refusal as refusal:
        choices = [_warning(typed, refusal)]
        for answer in _answers(typed, refusal):
            with suppress(Refusal):
                choices.append(read(answer))
    return list({choice.value: choice for choice in choices}.values())


def _answers(typed: str, refusal: Refusal) -> Iterable[str]:
    """Texts that settle an ambiguity. English words are understood beside any language's."""
    message, facts = refusal.sentence.message, refusal.sentence.facts
    if message == MORNING_OR_EVENING:
        return (f"{typed}, {period}" for period in ("morning", "afternoon", "evening"))
    if message == TIME_OR_WAIT:
        return str(facts["time"]), f"in {facts['wait']}"
    if message == NEEDS_UNIT:
        return (f"{typed} {unit}" for unit in "mhd")
    return ()


def _start_choice(moment: float, zone: ZoneInfo) -> Choice[str]:
    local = datetime.fromtimestamp(moment, zone)
    name = f"{day_name(local.date())}, {local:%H:%M} ({zones.label(zone.key)})"
    return Choice(name=name, value=f"<t:{int(moment)}:f>")


def _length_choice(seconds: int) -> Choice[str]:
    days, hours, minutes = seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60
    parts = [
        (days, say_count("{count} day", "{count} days", days)),
        (hours, say_count("{count} hour", "{count} hours", hours)),
        (minutes, say_count("{count} minute", "{count} minutes", minutes)),
        (seconds % 60 or not seconds, say_count("{count} second", "{count} seconds", seconds % 60)),
    ]
    return Choice(name=listed(words for amount, words in parts if amount), value=f"{seconds}s")


def _warning(typed: str, refusal: Refusal) -> Choice[str]:
    """The start of the refusal. Picking it sends the text as it is, and so brings the rest."""
    sentence = re.sub("[`*]", "", say_sentence(refusal.sentence))
    return Choice(name=text.clip(f"⚠️ {sentence}", 100), value=text.clip(typed, 100))


def _kind_of_day(daily: Contest) -> str:
    return grade_name(daily.difficulty) if daily.difficulty else say(daily.rules.title)
