"""Time zones by the names that people type."""

import re
import unicodedata
import zoneinfo
from functools import cache

from bot.services.errors import Refusal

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
    "Asia/Kolkata": "india, delhi, new delhi, mumbai, bengaluru, bangalore",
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
    wanted = _plain(text)
    if not wanted:
        return _COMMON
    if exact := _exact(text):
        return [exact]
    matching = sorted((s for s in load() if wanted in s), key=lambda s: not s.startswith(wanted))
    return list(dict.fromkeys(load()[spelling] for spelling in matching))


def resolve(text: str) -> str:
    found = suggest(text) if text.strip() else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"That could be several time zones, such as `{found[0]}` or `{found[1]}`.")
    raise Refusal("I don't know that time zone. Try a large city near you, such as `Paris`.")


def _exact(text: str) -> str | None:
    if offset := re.fullmatch(
        r"(?:utc|gmt)? ?([+-]) ?0?(1[0-2]|\d)(?::?00)?", text.strip().lower()
    ):
        return f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if re.fullmatch(r"Etc/GMT[+-](1[0-2]|[0-9])", text):  # as autocomplete offered it
        return text
    return load().get(_plain(text))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return " ".join(re.sub(r"[_/,.]", " ", letters.lower()).split())


def label(zone: str) -> str:
    """The name to show. The database's fixed offsets have their signs reversed."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT')):+}"
    return zone
