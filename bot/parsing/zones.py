"""Time zones by the names that people type."""

import re
import unicodedata
import zoneinfo
from functools import cache

from bot.refusals import Refusal

# Abbreviations that people use for a region with summer time, and cities that name no zone.
_ALIASES = {
    "America/New_York": "est, edt, et, eastern, boston, washington, miami, atlanta, nyc",
    "America/Chicago": "cst, cdt, ct, central, houston, dallas",
    "America/Denver": "mst, mdt, mt, mountain",
    "America/Los_Angeles": "pst, pdt, pt, pacific, san francisco, seattle, la",
    "Europe/London": "bst, uk, manchester, edinburgh",
    "Europe/Berlin": "cet, cest, munich, hamburg, frankfurt",
    "Europe/Madrid": "barcelona",
    "Europe/Rome": "milan",
    "Asia/Kolkata": "india, utc+5:30, gmt+5:30, delhi, new delhi, mumbai, bengaluru, bangalore",
    "Asia/Shanghai": "china, beijing",
    "Asia/Tokyo": "jst, osaka",
    "Australia/Sydney": "aest, aedt",
    "UTC": "gmt, utc",
}
_COMMON = list(_ALIASES)


@cache
def load() -> dict[str, str]:
    """Zones by every spelling of them. The first call reads the disk."""
    names = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    places = [name for name in names if not name.startswith("Etc/")]  # their signs are reversed
    spellings = {_plain(name.rpartition("/")[2]): name for name in reversed(places)}
    spellings |= {_plain(name): name for name in places}
    return spellings | {word: zone for zone, text in _ALIASES.items() for word in text.split(", ")}


def suggest(text: str) -> list[str]:
    """The zones that the text could mean, best first."""
    if not text.strip():
        return _COMMON
    if exact := _exact(text):
        return [exact]
    wanted = _plain(text)
    matching = [spelling for spelling in load() if wanted and wanted in spelling]
    matching.sort(key=lambda spelling: not spelling.startswith(wanted))
    return list(dict.fromkeys(load()[spelling] for spelling in matching))


def resolve(text: str) -> str:
    """Never by the middle of a name: Spain is not Port of Spain."""
    if exact := _exact(text):
        return exact
    wanted = _plain(text)
    begun = {zone for spelling, zone in load().items() if spelling.startswith(wanted)}
    if len(begun) == 1 and len(wanted) > 4:
        return begun.pop()
    near = " or ".join(f"`{zone}`" for zone in suggest(text)[:2]) if wanted else ""
    guess = f"Do you mean {near}? If not, try" if near else "Try"
    raise Refusal(f"I don't know that time zone. {guess} a large city near you, such as `Paris`.")


def _exact(text: str) -> str | None:
    text = text.strip().lower()
    if offset := re.fullmatch(r"(utc|gmt|etc/gmt)? ?([+-]) ?([0-9]{1,2})(?::?00)?", text):
        # The zone database's own names have their signs reversed.
        west = int(offset[2] + offset[3]) * (1 if offset[1] == "etc/gmt" else -1)
        return f"Etc/GMT{west:+}" if -14 <= west <= 12 else None
    city = re.sub(r"( standard| daylight)? time$", "", text.partition(",")[0])
    return load().get(_plain(text)) or load().get(_plain(city))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return " ".join(re.sub(r"[_/,.]", " ", letters.lower()).split())


def label(zone: str) -> str:
    """The name to show. The database's fixed offsets have their signs reversed."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone
