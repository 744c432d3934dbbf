"""Time zones by the names that people type."""

import re
from difflib import get_close_matches

from bot.parsing import atlas, english, places
from bot.parsing.atlas import Zones, key
from bot.parsing.doubts import Doubt
from bot.parsing.text import tidy
from bot.refusals import Refusal

_OFFSET = re.compile(
    r"(utc|gmt|utc/gmt|gmt/utc|etc ?/ ?gmt)? ?([+-]|±(?=0+(?::00)?$)) ?([0-9]{1,2})"
    r"(?:[:.,h]?([0-9]{2})|[.,](5)|\.0)?" + english.OFFSET_UNIT
)
_SHORTEST_BEGINNING = 5


def load() -> None:
    """Do all the reading from the disk."""
    atlas.load()


def resolve(text: str) -> str:
    """The zone that all of the text names. Never by the middle of a name."""
    text = _tidy(text)
    if (minutes := offset(text)) is not None:
        return _at_offset(minutes)
    name = _name(text)
    if zone := atlas.load().usual.get(name):
        return zone
    if name not in places.EVERYDAY and (
        zones := atlas.load().names.get(name) or atlas.load().codes.get(name)
    ):
        return _only(zones)
    if _OFFSET.fullmatch(text):
        raise Refusal(Doubt.NO_SUCH_OFFSET)
    if pieces := _pieces(text):
        return _agreed(pieces)
    if zone := _completed(name):
        return zone
    if near := _near(text):
        raise Refusal(Doubt.NEAR_ZONE, zone=label(near[0]))
    raise Refusal(Doubt.UNKNOWN_ZONE)


def suggest(text: str) -> list[str]:
    """The zones that the text could mean, best first."""
    if not (tidied := _tidy(text)):
        return list(places.COMMON)
    try:
        best = [resolve(text)]
    except Refusal:
        best = []
    if best and offset(tidied) is not None:
        return best
    return list(dict.fromkeys(best + _near(tidied, guess=not best)))


def label(zone: str) -> str:
    """The name to show. The database's fixed offsets have their signs reversed."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT') or 0):+}"
    return zone


def offset(tidied: str) -> int | None:
    """Minutes east of Greenwich, if the text is an offset within the range of real clocks."""
    if not (found := _OFFSET.fullmatch(tidied)):
        return None
    base, sign, hours, figures, half = found.groups()
    minutes = 30 if half else int(figures or 0)
    if "." in tidied:
        minutes = {50: 30, 75: 45}.get(minutes, minutes)
    east = (sign == "+") != (base or "").startswith("etc")
    total = (int(hours) * 60 + minutes) * (1 if east else -1)
    return total if minutes in (0, 30, 45) and -12 * 60 <= total <= 14 * 60 else None


def is_name(tidied: str) -> bool:
    """Whether the text is the whole name of a place or an abbreviation, of one zone or several."""
    return _name(tidied) in atlas.load().names


def abbreviations(zone: str) -> tuple[str, ...]:
    """In lower case, one for each season that has one."""
    rule = atlas.load().rules.get(zone)
    return rule.abbreviations if rule else ()


def _tidy(text: str) -> str:
    text = re.sub(english.TIME_NOW, "", tidy(text)).strip()
    return re.sub(r"^\(([^()]*)\)$", r"\1", text)


def _name(text: str) -> str:
    return re.sub(english.ZONE_ENDING, "", key(text))


def _at_offset(minutes: int) -> str:
    if minutes % 60 == 0:
        return f"Etc/GMT{-minutes // 60:+}" if minutes else "UTC"
    # Only whole hours have zones of their own, so a place that never changes its clocks stands in.
    zones = _keeping(minutes)
    if fixed := [zone for zone in zones if len(atlas.load().rules[zone].offsets) == 1]:
        return fixed[0]
    if zones:
        raise Refusal(Doubt.NEAR_ZONE, zone=zones[0])
    raise Refusal(Doubt.NO_SUCH_OFFSET)


def _keeping(minutes: int) -> Zones:
    return atlas.ranked(z for z, rule in atlas.load().rules.items() if minutes in rule.offsets)


def _time_kept(zone: str) -> tuple[object, ...]:
    rule = atlas.load().rules[zone]
    return rule.offsets, rule.changes


def _only(zones: Zones) -> str:
    """The best of the zones, provided that the choice makes no difference."""
    if other := next((it for it in zones if _time_kept(it) != _time_kept(zones[0])), None):
        raise Refusal(Doubt.SEVERAL_ZONES, one=zones[0], other=other)
    return zones[0]


def _meanings(piece: str) -> Zones:
    if (minutes := offset(piece)) is not None:
        return _keeping(minutes)
    name = _name(piece)
    return atlas.load().names.get(name, ()) + atlas.load().codes.get(name, ())


def _split(text: str) -> list[str]:
    return [piece.strip() for piece in re.split("[,()/·]", text) if piece.strip()]


def _pieces(text: str) -> list[str] | None:
    """Each name in the likes of `Austin, TX, USA` and `Paris France`."""
    if len(pieces := _split(text)) > 1:
        ways = [pieces]
    else:
        words = text.split()
        ways = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
        # With no comma, a code comes last: La Rochelle is not in Laos, nor De Pere in Germany.
        ways = [way for way in ways if is_name(way[0]) or offset(way[0]) is not None]
    return next((way for way in ways if all(map(_meanings, way))), None)


def _agreed(names: list[str]) -> str:
    def standing(zone: str) -> tuple[object, ...]:
        return atlas.load().countries.get(zone), _time_kept(zone)

    pieces = [_meanings(name) for name in names]
    shared = set.intersection(*({standing(zone) for zone in piece} for piece in pieces))
    if zones := tuple(zone for zone in min(pieces, key=len) if standing(zone) in shared):
        usual = (atlas.load().usual.get(_name(name)) for name in names)
        return next((zone for zone in usual if zone and zone in zones), None) or _only(zones)
    one, *others = dict.fromkeys(piece[0] for piece in pieces)
    if others:
        raise Refusal(Doubt.PLACES_DISAGREE, one=one, other=others[0])
    raise Refusal(Doubt.NEAR_ZONE, zone=one)


def _completed(name: str) -> str | None:
    """The zone of a name broken off in a word. A whole word, such as Grand, may be elsewhere's."""
    names = atlas.load().names
    begun = [it for it in names if it.startswith(name)]
    if len(name) < _SHORTEST_BEGINNING or any(it[len(name)] == " " for it in begun):
        return None
    zones = {zone for it in begun for zone in names[it]}
    return zones.pop() if len(zones) == 1 and name not in places.EVERYDAY else None


def _near(text: str, *, guess: bool = True) -> list[str]:
    names, name = atlas.load().names, _name(text)
    if not name:
        return []
    zones = list(_meanings(text))
    holding = [it for it in names if name in it]
    for matches in (
        [it for it in holding if it.startswith(name)],
        [it for it in holding if f" {name}" in it],
        holding if guess else [],
    ):
        zones += atlas.ranked(zone for it in matches for zone in names[it])
    if guess and not zones:
        # Of a town and its country, the country is the one to trust.
        for piece in reversed(_split(text)):
            zones += _meanings(piece)
    if guess and not zones:
        alike = get_close_matches(name, [it for it in names if it[0] == name[0]], cutoff=0.8)
        words = [word for word in reversed(name.split()) if word in names]
        zones += (zone for it in alike + words for zone in names[it])
    return list(dict.fromkeys(zones))
