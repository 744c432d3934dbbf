"""The words that are understood in each language, from the tables that `make words` generates."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from bot.locales import ENGLISH, FOLDER
from bot.storage.directory import is_there

TABLES = FOLDER / "typed" / "generated"


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """Phrases, spelt as their tokens. Any other word is refused, so that nothing is misread."""

    day_first: bool  # 5/1 is in January. Otherwise it is a question
    twenty_four_hour: bool  # 9:00 is in the morning
    hours_are_times: bool  # 9h is 09:00, not a wait
    decimal_comma: bool
    respellings: Mapping[str, str]  # patterns to replace before anything is read
    labels: Mapping[str, str]  # what is printed beside a seed, and its English word

    numbers: Mapping[str, int]
    ordinals: Mapping[str, int]
    ordinal_endings: frozenset[str]
    quarters: Mapping[str, int]  # "a half" is 2
    one: frozenset[str]
    and_: frozenset[str]
    of: frozenset[str]
    the: frozenset[str]  # makes the next number a day of the month
    in_: frozenset[str]
    roughly: frozenset[str]

    units: Mapping[str, int]  # in seconds
    uneven_units: frozenset[str]  # months and years
    before_length: frozenset[str]
    after_length: frozenset[str]
    before_wait: frozenset[str]
    after_wait: frozenset[str]
    from_today: frozenset[str]
    ago: frozenset[str]
    before_ago: frozenset[str]  # as in "il y a 2 jours"

    months: Mapping[str, int]
    weekdays: Mapping[str, int]  # Monday is 1
    weeks: Mapping[str, int]  # before a weekday: "last" is -1
    weeks_after: Mapping[str, int]
    days_ahead: Mapping[str, int]
    nights_ahead: Mapping[str, int]
    this: frozenset[str]  # before a part of today
    before_date: frozenset[str]
    around_day: frozenset[str]  # passed over

    now: frozenset[str]
    at: frozenset[str]
    noon: frozenset[str]
    midnight: frozenset[str]
    halves: Mapping[str, int]  # "pm" is 12
    periods: Mapping[str, str]  # morning, afternoon, evening or night
    hour_marks: frozenset[str]  # of a 24-hour clock, as in "9h30" and "9 Uhr"
    hour_words: frozenset[str]  # as in "1800 hrs" and "18 hrs"
    spelt_hour_words: frozenset[str]  # as in "1800 hours", while "18 hours" is a wait
    after_hour: frozenset[str]  # passed over
    oh: frozenset[str]
    past_or_to: Mapping[str, int]
    minutes_before_hour: Mapping[str, int]  # "half six" adds 30, and "halb sechs" -30
    minutes_after_hour: Mapping[str, int]  # "y media" adds 30
    before_start: frozenset[str]
    before_end: frozenset[str]
    around_start: frozenset[str]  # passed over

    server_time: frozenset[str]
    before_zone: frozenset[str]
    after_zone: frozenset[str]
    zone_abbreviations: Mapping[str, str]  # as tzdata spells them
    never_zones: frozenset[str]  # Spanish "la" is not Los Angeles
    time_now: frozenset[str]  # beside the time in a zone's label


def read_table(language: str, ending: str) -> dict[str, Any]:
    """One of a language's generated files, or English's if `make words` has not made it."""
    path = TABLES / f"{language}.{ending}"
    found = path if is_there(path) else TABLES / f"{ENGLISH}.{ending}"
    return dict(json.loads(found.read_bytes()))


@cache
def vocabulary(language: str) -> Vocabulary:
    """The language's words alone, read from the disk when first used."""
    table = read_table(language, "json")
    table |= {name: frozenset(it) for name, it in table.items() if isinstance(it, list)}
    return Vocabulary(**table)


@cache
def vocabularies(language: str) -> tuple[Vocabulary, ...]:
    """The vocabularies to try, in order: the language's, English, and a mixture of both."""
    own, english = vocabulary(language), vocabulary(ENGLISH)
    if own == english:
        return (english,)
    # `|` joins sets and tables, in favour of the language. English's flags are all false.
    mixed = {it.name: getattr(english, it.name) | getattr(own, it.name) for it in fields(own)}
    return own, english, Vocabulary(**mixed)
