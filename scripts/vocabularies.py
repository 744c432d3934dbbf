"""The tables by which typed text is read: CLDR's data, through Babel, and a language's own words.

`make words` runs this first. An argument names a new language.
"""

import json
import re
import sys
import tomllib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import timedelta
from itertools import product
from typing import Any

from babel import Locale, dates, lists, numbers, units

from bot.locales import ENGLISH, LANGUAGES
from bot.parsing.text import normalize, place_key
from bot.parsing.tokens import LONGEST_PHRASE, tokenize
from bot.parsing.vocabulary import TABLES, Vocabulary

OWN_WORDS = TABLES.parent
_REGIONS = {"es": ("es", "es_419")}  # Discord's locales that share one catalogue
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_IN_EVERY_LANGUAGE: dict[str, Any] = {
    "units": {1: "s, sec", 60: "m, mn, min", 3600: "h", 86400: "d", 604800: "w"},
    "halves": {0: "am, a m", 12: "pm, p m"},
    "hour_marks": "h",
    "and_": "&, +",
    "roughly": "~",
    "before_wait": "+",
    "at": "@",
    "around_day": ":",
    "around_start": "t",  # as in 2027-01-05T18:00
}
# A list of the first sort takes in those named after it.
_INCLUDES = {
    "before_length": ("roughly",),
    "before_wait": ("in_",),
    "from_today": ("after_wait",),
    "before_date": ("the", "of"),
    "around_day": ("before_date",),
    "around_start": ("at", "before_date", "roughly"),
    "time_now": ("now",),
}
# CLDR's zones of several countries, with their abbreviations in tzdata: in winter, and in summer.
_METAZONES = {
    "Europe_Western": ("wet", "west"),
    "Europe_Central": ("cet", "cest"),
    "Europe_Eastern": ("eet", "eest"),
}

Entry = tuple[str, str, object]  # the field of `Vocabulary`, a phrase, and its meaning if any


def tables(language: str) -> dict[str, str]:
    """The text of each of the language's generated files, by its name."""
    path = OWN_WORDS / f"{language}.toml"
    own = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    locales = [Locale.parse(it) for it in _REGIONS.get(language, [language.replace("-", "_")])]
    places = _places(locales, own.pop("places", {}))
    return {
        f"{language}.json": _as_json(_vocabulary(locales, own)),
        f"{language}.places.json": _as_json(places),
    }


def write(languages: Iterable[str]) -> None:
    for language in languages:
        for name, text in tables(language).items():
            (TABLES / name).write_text(text, encoding="utf-8", newline="\n")


def _vocabulary(locales: list[Locale], own: dict[str, Any]) -> dict[str, Any]:
    is_english = locales[0].language == ENGLISH
    short_date = locales[0].date_formats["short"].pattern
    settings = {
        # English is written both ways round, whatever Discord's locale says.
        "day_first": not is_english and short_date.index("d") < short_date.index("M"),
        "twenty_four_hour": all("H" in it.time_formats["short"].pattern for it in locales),
        "decimal_comma": numbers.get_decimal_symbol(locales[0]) == ",",
        "hours_are_times": own.pop("hours_are_times", False),
        "respellings": own.pop("respellings", {}),
    }
    shortened, compounds = own.pop("shortened_names", False), list(_compound_numbers(own))
    entries = [*_own_entries(own), *compounds, *_own_entries(_IN_EVERY_LANGUAGE)]
    for locale in locales:
        entries += (*_calendar(locale, shortened), *_lengths(locale), *_times(locale))

    table: dict[str, Any] = {it.name: {} for it in fields(Vocabulary)}
    for field, phrase, meaning in entries:
        for spelling in _spellings(phrase):
            table[field].setdefault(spelling, meaning)  # so own words overrule CLDR's
    for field, others in _INCLUDES.items():
        table[field] |= {phrase: None for other in others for phrase in table[other]}
    for field in ("around_day", "around_start"):
        table[field] |= dict.fromkeys(",·-()")
    if not is_english:
        phrases = (*table["around_start"], *table["periods"])
        table["never_zones"] = {word: None for phrase in phrases for word in phrase.split()}
    for it in fields(Vocabulary):
        if it.type == frozenset[str]:
            table[it.name] = sorted(table[it.name])
    return table | settings


def _own_entries(own: Mapping[str, Any]) -> Iterator[Entry]:
    """Commas separate phrases. A list gives those that mean 1, 2, 3 and so on."""
    for field, given in own.items():
        if isinstance(given, str):
            given = {None: given}
        elif isinstance(given, list):
            given = dict(enumerate(given, 1))
        for meaning, phrases in given.items():
            value = int(meaning) if re.fullmatch("-?[0-9]+", str(meaning)) else meaning
            yield from ((field, phrase, value) for phrase in phrases.split(", "))


def _compound_numbers(own: dict[str, Any]) -> Iterator[Entry]:
    patterns = own.pop("compound_number", "")
    for tens, ten in enumerate(own.pop("tens", ()), 2):
        yield "numbers", ten, 10 * tens
        for ones, names in enumerate(own["numbers"][:9], 1):
            for one, pattern in product(names.split(", "), patterns.split(", ")):
                yield "numbers", pattern.format(ten=ten, one=one), 10 * tens + ones


def _calendar(locale: Locale, shortened: bool) -> Iterator[Entry]:
    for context, width in product(("format", "stand-alone"), ("wide", "abbreviated")):
        yield from (("months", it, n) for n, it in locale.months[context][width].items())
        yield from (("weekdays", it, n + 1) for n, it in locale.days[context][width].items())
    months, weekdays = locale.months["format"]["wide"], locale.days["format"]["wide"]
    beginnings = Counter(name[:3] for name in months.values())
    yield from (("months", it[:3], n) for n, it in months.items() if beginnings[it[:3]] == 1)
    for end in range(3, 10) if shortened else ():
        yield from (("months", it[:end], n) for n, it in months.items())
        yield from (("weekdays", it[:end], n + 1) for n, it in weekdays.items())

    for days in range(-2, 3):
        if name := dates.get_relative_name("day", days, locale=locale):
            yield "days_ahead", name, days
    for (index, field), week in product(enumerate(_WEEKDAYS), (-1, 0, 1)):
        name = dates.get_relative_name(field, week, locale=locale) or ""
        before, found, after = name.partition(weekdays[index])
        if found and after:
            yield "weeks_after", after, week
        elif found and before:
            yield "weeks", before, week


def _lengths(locale: Locale) -> Iterator[Entry]:
    yield "and_", lists.format_list(["1", "2"], locale=locale).strip("12"), None
    for unit, count in product((*_SECONDS, "month", "year"), (1, 2, 5)):
        for width in ("long", "short", "narrow"):
            name = units.format_unit(count, f"duration-{unit}", width, locale=locale)
            name = name.replace(str(count), "").strip()
            if unit in _SECONDS:
                yield "units", name, _SECONDS[unit]
            elif len(set(name.rstrip("."))) > 1:  # CLDR's `m` for months is everyone's minutes
                yield "uneven_units", name, None
    for seconds, count in product(_SECONDS.values(), (1, 2, 3, -1, -2, -3)):
        delta = timedelta(seconds=seconds * count)
        phrase = dates.format_timedelta(delta, add_direction=True, locale=locale)
        if found := re.fullmatch(rf"(.*?){abs(count)}\s(\S+)(.*)", phrase):
            yield "units", found[2], seconds  # German's `Tagen`, where the unit is `Tage`
            yield ("in_" if count > 0 else "before_ago"), found[1], None
            yield ("after_wait" if count > 0 else "ago"), found[3], None


def _times(locale: Locale) -> Iterator[Entry]:
    yield "now", dates.get_relative_name("second", 0, locale=locale) or "", None
    for context, width in product(("format", "stand-alone"), ("wide", "abbreviated")):
        for period, name in sorted(locale.day_periods[context][width].items()):
            if period in ("noon", "midnight"):
                yield period, name, None
            elif period not in ("am", "pm"):
                yield "periods", name, period.rstrip("12")
    for metazone, (winter, summer) in _METAZONES.items():
        for season, name in locale.meta_zones.get(metazone, {}).get("short", {}).items():
            if name.isalpha() and name.lower() not in (winter, summer):
                yield "zone_abbreviations", name, summer if season == "daylight" else winter


def _spellings(phrase: str) -> set[str]:
    """As tokens, with each word's accents kept, left off, or typed as in `Maerz`."""
    tokens = tokenize(normalize(phrase))
    if not tokens or len(tokens) > LONGEST_PHRASE:
        return set()
    ways = ({it, _unaccented(it), _without_umlauts(it)} for it in tokens)
    return {" ".join(way) for way in product(*ways)}


def _unaccented(word: str) -> str:
    return "".join(it for it in unicodedata.normalize("NFD", word) if not unicodedata.combining(it))


def _without_umlauts(word: str) -> str:
    return word.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}))


def _places(locales: list[Locale], own: Mapping[str, str]) -> dict[str, list[str]]:
    """Each name that differs from the English one, with what `ZoneIndex.names` calls it."""
    english, named = Locale(ENGLISH), list[tuple[str, str]]()
    for locale in (it for it in locales if it != english):
        for code, name in locale.territories.items():
            if code.isalpha() and _key(name) != _key(english.territories[code]):
                named.append((name, code))
        for zone, names in locale.time_zones.items():
            city = _key(zone.rpartition("/")[2])
            # Etc/Unknown has a name too, and `Petersburg, Indiana` is read in its two parts.
            if (
                _key(name := names.get("city", city)) != city
                and "Etc/" not in zone
                and "," not in name
            ):
                named.append((name, city))
        for metazone, (winter, _) in _METAZONES.items():
            names = locale.meta_zones.get(metazone, {}).get("long", {})
            named += ((it, winter) for it in names.values())
    for place, listed in own.items():
        named += ((it, _key(place) if "/" in place else place) for it in listed.split(", "))
    places: defaultdict[str, set[str]] = defaultdict(set)
    for name, target in named:
        for spelling in (name, _without_umlauts(name.lower())):
            places[_key(spelling)].add(target)
    return {name: sorted(targets) for name, targets in places.items()}


def _key(name: str) -> str:
    return place_key(normalize(name))


def _as_json(table: Mapping[str, object]) -> str:
    """A line for each entry, so that a change is easy to review."""
    lines = (
        json.dumps({key: table[key]}, ensure_ascii=False, sort_keys=True)[1:-1]
        for key in sorted(table)
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    write({*sys.argv[1:], *LANGUAGES})
