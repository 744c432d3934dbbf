"""Time zones by the names that people type."""

import re
from difflib import get_close_matches

from bot.locales import ENGLISH
from bot.parsing import zone_index
from bot.parsing.text import normalize, place_key
from bot.parsing.vocabulary import vocabularies
from bot.parsing.zone_index import Zones, in_language
from bot.sentences import Refusal, marked

_OFFSET = re.compile(
    r"(utc|gmt|utc/gmt|gmt/utc|etc ?/ ?gmt)? ?([+-]|±(?=0+(?::00)?$)) ?([0-9]{1,2})"
    r"(?:[:.,h]?([0-9]{2})|[.,](5)|\.0)?(?: ?(?:h|hrs?|hours?))?"
)
_ENDING = re.compile(r"(?: standard| daylight(?: savings?)?| summer)? (?:time|time zone|timezone)$")
_SHORTEST_BEGINNING = 5

_NO_SUCH_OFFSET = marked(
    "No time zone has that offset. Try one like `UTC+2`, or a large city near you."
)
_NEAR_ZONE = marked(
    "I don't know that time zone. If you don't mean `{zone}`, try a large city near you."
)


def resolve(text: str, language: str = ENGLISH) -> str:
    """The zone that the whole text names, or a `Refusal` if it names none or several."""
    text = _cleaned(text, language)
    if (minutes := offset(text)) is not None:
        return _zone_at_offset(minutes)
    name = _index_key(text, language)
    if zone := in_language(language).usual.get(name):
        return zone
    if name not in zone_index.load().everyday and (
        zones := in_language(language).names.get(name) or zone_index.load().codes.get(name)
    ):
        return _unambiguous(zones)
    if _OFFSET.fullmatch(text):
        raise Refusal(_NO_SUCH_OFFSET)
    if pieces := _place_names(text, language):
        return _common_zone(pieces, language)
    if zone := _zone_by_prefix(name, language):
        return zone
    if near := _similar(text, language):
        raise Refusal(_NEAR_ZONE, zone=label(near[0]))
    raise Refusal("I don't know that time zone. Try a large city near you, such as `Paris`.")


def suggest(text: str, language: str = ENGLISH) -> list[str]:
    """The zones that the text could mean, best first."""
    if not (normalized := _cleaned(text, language)):
        return list(zone_index.load().common)
    try:
        best = [resolve(text, language)]
    except Refusal:
        best = []
    if best and offset(normalized) is not None:
        return best
    return list(dict.fromkeys(best + _similar(normalized, language, guess=not best)))


def label(zone: str) -> str:
    """The zone's name as players see it: tzdata's `Etc/GMT-2` is `UTC+2`."""
    if zone.startswith("Etc/GMT"):
        return f"UTC{-int(zone.removeprefix('Etc/GMT') or 0):+}"
    return zone


def offset(normalized: str) -> int | None:
    """Minutes east of Greenwich, if the text is an offset within the range of real clocks."""
    if not (found := _OFFSET.fullmatch(normalized)):
        return None
    base, sign, hours, digits, half = found.groups()
    minutes = 30 if half else int(digits or 0)
    if "." in normalized:
        minutes = {50: 30, 75: 45}.get(minutes, minutes)
    east = (sign == "+") != (base or "").startswith("etc")
    total = (int(hours) * 60 + minutes) * (1 if east else -1)
    return total if minutes in (0, 30, 45) and -12 * 60 <= total <= 14 * 60 else None


def is_name(normalized: str, language: str) -> bool:
    """Whether the text is the whole name of a place or an abbreviation, of one zone or several."""
    return _index_key(normalized, language) in in_language(language).names


def abbreviations(zone: str) -> tuple[str, ...]:
    """The zone's abbreviations in lower case, such as `cet` and `cest`."""
    rule = zone_index.load().rules.get(zone)
    return rule.abbreviations if rule else ()


def _cleaned(text: str, language: str) -> str:
    """The text normalized, without enclosing brackets or the time that a suggestion shows."""
    now = f"(?:{'|'.join(vocabularies(language)[-1].time_now)})"
    clock = "[0-9]{1,2}:[0-9]{2}"
    text = re.sub(f"· ?(?:{clock} {now}|{now} {clock})$", "", normalize(text)).strip()
    return re.sub(r"^\(([^()]*)\)$", r"\1", text)


def _index_key(text: str, language: str) -> str:
    """The text as a key of the index, without words such as `time` or `heure de`."""
    name, words = _ENDING.sub("", place_key(text)), vocabularies(language)[0]
    ways = [name.removeprefix(f"{it} ") for it in words.before_zone]
    ways += [name.removesuffix(f" {it}") for it in words.after_zone]
    ways.append(words.zone_abbreviations.get(name, name))
    return next((way for way in (name, *ways) if way in in_language(language).names), name)


def _zone_at_offset(minutes: int) -> str:
    if minutes % 60 == 0:
        return f"Etc/GMT{-minutes // 60:+}" if minutes else "UTC"
    # Only whole hours have zones of their own, so a place that never changes its clocks stands in.
    zones = _zones_with_offset(minutes)
    if fixed := [zone for zone in zones if len(zone_index.load().rules[zone].offsets) == 1]:
        return fixed[0]
    if zones:
        raise Refusal(_NEAR_ZONE, zone=zones[0])
    raise Refusal(_NO_SUCH_OFFSET)


def _zones_with_offset(minutes: int) -> Zones:
    return zone_index.ranked(
        z for z, rule in zone_index.load().rules.items() if minutes in rule.offsets
    )


def _offsets_and_changes(zone: str) -> tuple[object, ...]:
    rule = zone_index.load().rules[zone]
    return rule.offsets, rule.changes


def _unambiguous(zones: Zones) -> str:
    """The best of the zones, provided that the choice makes no difference."""
    if other := next(
        (it for it in zones if _offsets_and_changes(it) != _offsets_and_changes(zones[0])), None
    ):
        raise Refusal(
            "That could be more than one time zone, such as `{one}` or `{other}`. Name a large "
            "city near you.",
            one=zones[0],
            other=other,
        )
    return zones[0]


def _zones_named(piece: str, language: str) -> Zones:
    if (minutes := offset(piece)) is not None:
        return _zones_with_offset(minutes)
    name = _index_key(piece, language)
    return in_language(language).names.get(name, ()) + zone_index.load().codes.get(name, ())


def _split(text: str) -> list[str]:
    return [piece.strip() for piece in re.split("[,()/·]", text) if piece.strip()]


def _place_names(text: str, language: str) -> list[str] | None:
    """Each name in the likes of `Austin, TX, USA` and `Paris France`."""
    if len(pieces := _split(text)) > 1:
        ways = [pieces]
    else:
        words = text.split()
        ways = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
        # With no comma, a code comes last: La Rochelle is not in Laos, nor De Pere in Germany.
        ways = [way for way in ways if is_name(way[0], language) or offset(way[0]) is not None]
    return next((way for way in ways if all(_zones_named(it, language) for it in way)), None)


def _common_zone(names: list[str], language: str) -> str:
    """The zone that fits every name, such as a city's and its country's."""

    def standing(zone: str) -> tuple[object, ...]:
        return zone_index.load().countries.get(zone), _offsets_and_changes(zone)

    pieces = [_zones_named(name, language) for name in names]
    shared = set.intersection(*({standing(zone) for zone in piece} for piece in pieces))
    if zones := tuple(zone for zone in min(pieces, key=len) if standing(zone) in shared):
        usual = (in_language(language).usual.get(_index_key(name, language)) for name in names)
        return next((zone for zone in usual if zone and zone in zones), None) or _unambiguous(zones)
    one, *others = dict.fromkeys(piece[0] for piece in pieces)
    if others:
        raise Refusal(
            "Which time zone do you mean: `{one}` or `{other}`? Give one of those, or a large "
            "city near you.",
            one=one,
            other=others[0],
        )
    raise Refusal(_NEAR_ZONE, zone=one)


def _zone_by_prefix(name: str, language: str) -> str | None:
    """The one zone whose name the text begins, if it stops inside a word, as `reykj` does."""
    names = in_language(language).names
    begun = [it for it in names if it.startswith(name)]
    if len(name) < _SHORTEST_BEGINNING or any(it[len(name)] == " " for it in begun):
        return None
    zones = {zone for it in begun for zone in names[it]}
    return zones.pop() if len(zones) == 1 and name not in zone_index.load().everyday else None


def _similar(text: str, language: str, *, guess: bool = True) -> list[str]:
    """Zones with a name that holds the text or, if `guess`, resembles it."""
    names, name = in_language(language).names, _index_key(text, language)
    if not name:
        return []
    zones = list(_zones_named(text, language))
    holding = [it for it in names if name in it]
    for matches in (
        [it for it in holding if it.startswith(name)],
        [it for it in holding if f" {name}" in it],
        holding if guess else [],
    ):
        zones += zone_index.ranked(zone for it in matches for zone in names[it])
    if guess and not zones:
        # Of a town and its country, the country is the one to trust.
        for piece in reversed(_split(text)):
            zones += _zones_named(piece, language)
    if guess and not zones:
        alike = get_close_matches(name, [it for it in names if it[0] == name[0]], cutoff=0.8)
        words = [word for word in reversed(name.split()) if word in names]
        zones += (zone for it in alike + words for zone in names[it])
    return list(dict.fromkeys(zones))
