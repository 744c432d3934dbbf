"""What the tzdata package says of each zone, and every name that leads to one."""

import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources

from bot.parsing import english, places
from bot.parsing.text import tidy

Zones = tuple[str, ...]
_FILES = resources.files("tzdata") / "zoneinfo"
_CONTINENTS = ("Africa", "America", "Asia", "Europe")
_SEASON = re.compile(r"(<[^>]+>|[A-Za-z]+)(?:(-?)([0-9]+)(?::([0-9]+))?)?")


@dataclass(frozen=True, slots=True)
class Rule:
    """How a zone keeps time from now on. Zones with equal rules always agree."""

    abbreviations: tuple[str, ...]
    offsets: tuple[int, ...]  # minutes east of Greenwich, one for each season
    changes: str


@dataclass(frozen=True, slots=True)
class Atlas:
    """Names are spelt as `key` spells them, and their zones come best first."""

    rules: Mapping[str, Rule]
    countries: Mapping[str, str]
    names: Mapping[str, Zones]
    usual: Mapping[str, str]
    codes: Mapping[str, Zones]  # of countries and states, which are too short to trust in a start


def key(name: str) -> str:
    """A tidied name without accents or punctuation. Other alphabets stay, to be refused."""
    letters = (it for it in unicodedata.normalize("NFKD", name) if not unicodedata.combining(it))
    words = re.sub(r"[-_/,.()·]", " ", "".join(letters).replace("'", "")).split()
    return " ".join(filter(None, (english.PLACE_SPELLINGS.get(word, word) for word in words)))


@cache
def load() -> Atlas:
    """The first call reads the disk."""
    rows = list(_rows("zone.tab", "\t"))
    countries = {sys.intern(row[2]): sys.intern(row[0]) for row in rows}
    rules = {zone: _rule(zone) for zone in (*countries, "UTC")}
    usual = dict(_listed(places.USUAL))
    found: defaultdict[str, list[str]] = defaultdict(list)
    codes: defaultdict[str, list[str]] = defaultdict(list)

    def add(name: str, *zones: str) -> None:
        found[key(tidy(name))] += zones

    for zone in countries:
        codes[countries[zone].lower()].append(zone)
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
    for name, code in (*listed, *_listed(places.COUNTRIES)):
        add(name, *codes.get(code.lower(), ()))
        if code in mainlands:
            usual[key(tidy(name))] = mainlands[code]
    for state, zone in _listed(places.STATES):
        name, _, code = state.rpartition(" ")
        add(name, zone)
        codes[code].append(zone)
    for name, zone in (*_listed(places.CITIES), *_listed(places.USUAL)):
        add(name, zone)

    for _, target, link in (row for row in _rows("tzdata.zi", " ") if row[0] == "L"):
        if link in rules:
            continue
        if target.startswith("Etc/"):
            found.setdefault(key(link.lower()), ["UTC"])
        elif target in rules:
            # An old name stays as typed, since servers have it stored.
            rules[link], countries[link] = rules[target], countries[target]
            found.setdefault(key(link.lower()), [link if "/" in link else target])
            found.setdefault(key(link.rpartition("/")[2].lower()), [target])
    add("Etc/UTC", "UTC")
    add("Etc/GMT", "UTC")
    for word in places.EVERYDAY:
        found.pop(word, None)
    names = {name: ranked(zones) for name, zones in found.items() if zones}
    return Atlas(rules, countries, names, usual, {code: ranked(it) for code, it in codes.items()})


def ranked(zones: Iterable[str]) -> Zones:
    """The well known first. The rest keep zone.tab's order, which favours the populous."""
    return tuple(sorted(dict.fromkeys(zones), key=lambda zone: zone not in places.COMMON))


def _rows(file: str, separator: str) -> Iterator[list[str]]:
    with (_FILES / file).open(encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split(separator) for line in lines if line[0] not in "#\n")


def _listed(table: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return ((name, owner) for owner, names in table.items() for name in names.split(", "))


def _spellings(country: str) -> set[str]:
    """`Korea (South)` is also `Korea` and `South Korea`."""
    name, _, note = country.removesuffix(")").partition(" (")
    return {country, name, f"{note} {name}"}


def _rule(zone: str) -> Rule:
    # A zone's file ends with its present rule, as a POSIX TZ string.
    return _parse_rule((_FILES / zone).read_bytes().rsplit(b"\n", 2)[1].decode())


@cache
def _parse_rule(posix: str) -> Rule:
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
    return Rule(tuple(abbreviations), tuple(offsets), changes)
