"""Autocomplete that shows how a length, a start or a zone is being read, before it is sent."""

import calendar
import re
from datetime import datetime, time, timedelta
from itertools import combinations
from zoneinfo import ZoneInfo

from discord.app_commands import Choice

from bot.parsing import when, zones
from bot.refusals import Refusal
from bot.services.context import Context
from bot.services.server import configuration
from bot.ui import text
from bot.ui.request import Declined
from bot.ui.wording.refusals import sentence_for
from bot.ui.words import Wordings, day_name, listed, say, say_count, short_weekdays

Choices = list[Choice[str]]

_LENGTHS = (1800, 3600, 3 * 3600, 86400, 3 * 86400, 7 * 86400)
_HOURS = (12, 18, 20)
_DAYS_NAMED = 92  # further ahead, a start is refused anyway


async def lengths(typed: str, wordings: Wordings) -> Choices:
    try:
        found = [when.parse_length(typed)] if typed.strip() else _LENGTHS
    except Refusal as refusal:
        return [_doubt(typed, refusal, wordings), *await lengths("", wordings)]
    return [Choice(name=_length(round(seconds)), value=f"{round(seconds)}s") for seconds in found]


async def starts(ctx: Context, server_id: int, typed: str, wordings: Wordings) -> Choices:
    """A start that cannot be read is followed by the coming days, in the player's language."""
    zone, now = ZoneInfo(await configuration.zone_of(ctx, server_id)), ctx.now()
    found: Choices = []
    if word := _false_friend(typed):
        found.append(_warning(typed, _which(word)))
    elif typed.strip():
        try:
            moment = when.parse_start(typed, zone.key, now)
            return [_start(moment, zone) if moment > now else Choice(name=say("Now"), value="now")]
        except Refusal as refusal:
            found.append(_doubt(typed, refusal, wordings))
    today = datetime.fromtimestamp(now, zone).replace(minute=0, second=0, microsecond=0)
    hours = [
        int(n) for n in re.findall(r"\b([01]?[0-9]|2[0-3]) ?(?::00|h\b|Uhr)", typed)[:1]
    ] or _HOURS
    coming = (today.replace(hour=hour) + timedelta(days) for days in range(8) for hour in hours)
    return found + [_start(at.timestamp(), zone) for at in coming if at.timestamp() > now]


async def time_zones(typed: str, now: float, wordings: Wordings) -> Choices:
    found = [Choice(name=zone_now(zone, now), value=zone) for zone in zones.suggest(typed)[:24]]
    if typed.strip() and not found:
        try:
            zones.resolve(typed)
        except Refusal as refusal:
            found.append(_doubt(typed, refusal, wordings))
    return found


def length_meant(typed: str) -> str:
    """Discord sends a suggestion's name in place of its value, if the field is touched again."""
    amounts = [int(number) for number in re.findall("[0-9]{1,3}", typed)]
    for units in combinations((86400, 3600, 60, 1), len(amounts)):
        seconds = sum(amount * unit for amount, unit in zip(amounts, units, strict=True))
        if _length(seconds) == typed:
            return f"{seconds}s"
    return typed


async def start_meant(ctx: Context, server_id: int, typed: str) -> str:
    """As `length_meant`."""
    if typed == say("Now"):
        return "now"
    if clock := re.search(r", ([01][0-9]|2[0-3]):([0-5][0-9]) \(", typed):
        zone = ZoneInfo(await configuration.zone_of(ctx, server_id))
        today = datetime.fromtimestamp(ctx.now(), zone).date()
        for days in range(_DAYS_NAMED):
            at = datetime.combine(today + timedelta(days), time(int(clock[1]), int(clock[2])), zone)
            if (choice := _start(at.timestamp(), zone)).name == typed:
                return choice.value
    return unmistakable(typed)


def unmistakable(typed: str) -> str:
    """Refuses a weekday of the player's language that would be read as an English month."""
    if word := _false_friend(typed):
        raise Declined(_which(word))
    return typed


def _false_friend(typed: str) -> str | None:
    own = {name.casefold().rstrip(".") for name in short_weekdays()}
    months = {name.casefold() for name in calendar.month_abbr}
    return next((w for w in re.findall(r"[^\W\d]+", typed.casefold()) if w in own & months), None)


def _which(word: str) -> str:
    return say(
        "“{word}” could be a weekday or a month. Pick from the list, or put the year first, as in "
        "`2027-01-05`.",
        word=word,
    )


def zone_now(zone: str, now: float) -> str:
    clock = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"
    return f"{zones.label(zone)} · {say('{time} now', time=clock)}"


def _start(moment: float, zone: ZoneInfo) -> Choice[str]:
    local = datetime.fromtimestamp(moment, zone)
    name = f"{day_name(local.date())}, {local:%H:%M} ({zones.label(zone.key)})"
    return Choice(name=name, value=f"<t:{int(moment)}:f>")


def _length(seconds: int) -> str:
    days, hours, minutes = seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60
    parts = [
        (days, say_count("{count} day", "{count} days", days)),
        (hours, say_count("{count} hour", "{count} hours", hours)),
        (minutes, say_count("{count} minute", "{count} minutes", minutes)),
        (seconds % 60 or not seconds, say_count("{count} second", "{count} seconds", seconds % 60)),
    ]
    return listed(words for amount, words in parts if amount)


def _doubt(typed: str, refusal: Refusal, wordings: Wordings) -> Choice[str]:
    return _warning(typed, sentence_for(refusal, wordings))


def _warning(typed: str, sentence: str) -> Choice[str]:
    """Picking it sends the text as it is, and so brings the whole question."""
    sentence = re.sub(r"[`*]|<t:[0-9]+:.>,? ?", "", sentence)
    return Choice(name=text.clip(f"⚠️ {sentence}", 100), value=text.clip(typed, 100))
