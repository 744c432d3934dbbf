"""What the tzdata package says of each zone, and every name that leads to one."""

import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources

from bot.parsing.text import normalize, place_key
from bot.parsing.vocabulary import TABLES, read_table

Zones = tuple[str, ...]
_FILES = resources.files("tzdata") / "zoneinfo"
_CONTINENTS = ("Africa", "America", "Asia", "Europe")
_SEASON = re.compile(r"(<[^>]+>|[A-Za-z]+)(?:(-?)([0-9]+)(?::([0-9]+))?)?")


@dataclass(frozen=True, slots=True)
class ZoneRule:
    """How a zone keeps time from now on. Zones with equal rules always agree."""

    abbreviations: tuple[str, ...]
    offsets: tuple[int, ...]  # minutes east of Greenwich, one for each season
    changes: str


@dataclass(frozen=True, slots=True)
class ZoneIndex:
    """Names are spelt as `place_key` spells them, or are a country's code in capitals.

    Their zones come best first.
    """

    rules: Mapping[str, ZoneRule]
    countries: Mapping[str, str]
    names: Mapping[str, Zones]
    usual: Mapping[str, str]  # the zone that a name of several usually means
    codes: Mapping[str, Zones]  # of countries and states, which are too short to trust in a start
    common: Zones  # the well known
    everyday: frozenset[str]  # words that alone name no zone


@cache
def load() -> ZoneIndex:
    """The index of English names. The first call reads the disk."""
    places = tomllib.loads((TABLES.parent / "places.toml").read_text(encoding="utf-8"))
    common = tuple(places["common"])
    rows = list(_rows("zone.tab", "\t"))
    countries = {sys.intern(row[2]): sys.intern(row[0]) for row in rows}
    rules = {zone: _rule(zone) for zone in (*countries, "UTC")}
    usual = dict(_listed(places["usual"]))
    found: defaultdict[str, list[str]] = defaultdict(list)
    codes: defaultdict[str, list[str]] = defaultdict(list)

    def add(name: str, *zones: str) -> None:
        found[place_key(normalize(name))] += zones

    for zone in countries:
        codes[countries[zone].lower()].append(zone)
        found[countries[zone]].append(zone)
        add(zone, zone)
        add(zone.rpartition("/")[2], zone)
        if (area := zone.partition("/")[0]) in _CONTINENTS:
            add(area, zone)
        for abbreviation in rules[zone].abbreviations:
            found[abbreviation].append(zone)

    mainlands = {
        row[0]: row[2] for row in rows if re.match(r"most of|.*\(mainland\)", "".join(row[3:]))
    }
    listed = (
        (name, code) for code, full in _rows("iso3166.tab", "\t") for name in _spellings(full)
    )
    for name, code in (*listed, *_listed(places["countries"])):
        add(name, *codes.get(code.lower(), ()))
        key = place_key(normalize(name))
        if main := mainlands.get(code) or usual.get(key):
            usual[key] = usual[countries[main]] = main
    for state, zone in _listed(places["states"]):
        name, _, code = state.rpartition(" ")
        add(name, zone)
        codes[code].append(zone)
    for name, zone in (*_listed(places["cities"]), *_listed(places["usual"])):
        add(name, zone)

    for _, target, link in (row for row in _rows("tzdata.zi", " ") if row[0] == "L"):
        if link in rules:
            continue
        if target.startswith("Etc/"):
            found.setdefault(place_key(link.lower()), ["UTC"])
        elif target in rules:
            # An old name stays as typed, since servers have it stored.
            rules[link], countries[link] = rules[target], countries[target]
            found.setdefault(place_key(link.lower()), [link if "/" in link else target])
            found.setdefault(place_key(link.rpartition("/")[2].lower()), [target])
    add("Etc/UTC", "UTC")
    add("Etc/GMT", "UTC")
    for word in places["everyday"]:
        found.pop(word, None)
    names = {name: ranked(zones, common) for name, zones in found.items() if zones}
    by_code = {code: ranked(zones, common) for code, zones in codes.items()}
    return ZoneIndex(rules, countries, names, usual, by_code, common, frozenset(places["everyday"]))


@cache
def in_language(language: str) -> ZoneIndex:
    """The index with the language's names for places, which overrule the English ones."""
    index, names, usual = load(), {}, {}
    for name, meant in read_table(language, "places.json").items():
        if zones := ranked(zone for it in meant for zone in index.names.get(it, ())):
            names[name] = zones
        if len(meant) == 1 and meant[0] in index.usual:
            usual[name] = index.usual[meant[0]]
    ordinary = {name: zone for name, zone in index.usual.items() if name not in names}
    return replace(index, names={**index.names, **names}, usual=ordinary | usual)


def ranked(zones: Iterable[str], common: Zones = ()) -> Zones:
    """The zones, well known first. The rest keep zone.tab's order, which favours big cities."""
    common = common or load().common
    return tuple(sorted(dict.fromkeys(zones), key=lambda zone: zone not in common))


def _rows(file: str, separator: str) -> Iterator[list[str]]:
    with (_FILES / file).open(encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split(separator) for line in lines if line[0] not in "#\n")


def _listed(table: Mapping[str, list[str]]) -> Iterator[tuple[str, str]]:
    return ((name, owner) for owner, names in table.items() for name in names)


def _spellings(country: str) -> set[str]:
    """The ways to write a name: `Korea (South)` is also `Korea` and `South Korea`."""
    name, _, note = country.removesuffix(")").partition(" (")
    return {country, name, f"{note} {name}"}


def _rule(zone: str) -> ZoneRule:
    # A zone's file ends with its present rule, as a POSIX TZ string.
    return _parse_rule((_FILES / zone).read_bytes().rsplit(b"\n", 2)[1].decode())


@cache
def _parse_rule(posix: str) -> ZoneRule:
    seasons, _, changes = posix.partition(",")
    abbreviations: list[str] = []
    offsets: list[int] = []
    for name, east, hours, minutes in _SEASON.findall(seasons):
        if name.isalpha():
            abbreviations.append(name.lower())
        if hours:
            offsets.append((int(hours) * 60 + int(minutes or 0)) * (1 if east else -1))
        else:
            offsets.append(offsets[0] + 60)
    return ZoneRule(tuple(abbreviations), tuple(offsets), changes)
