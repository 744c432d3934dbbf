"""Every row of the tables of things that people type."""

import csv
from pathlib import Path

import pytest

from bot.engine.records import verify
from bot.locales import LANGUAGES, language_for
from bot.parsing import deals, zones
from tests.parsing.setting import Refused, day, minutes, outcome, start


def cases(name):
    with (Path(__file__).parents[1] / "cases" / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def reading(field, typed, now, language):
    read = {
        "start": lambda text, language: start(text, now, language=language),
        "length": lambda text, language: f"{minutes(text, language):g}",
        "day": day,
        "timezone": zones.resolve,
        "deal": deals.parse_deal,
        "record": lambda text, language: str(verify(deals.parse_record(text, language))),
    }[field]
    found = outcome(read, typed, language)
    return "ask" if isinstance(found, Refused) else found


@pytest.mark.parametrize(("field", "typed", "now", "right"), cases("typed"))
def test_english_gets_its_right_reading_whatever_the_players_language(field, typed, now, right):
    for language in LANGUAGES:
        assert reading(field, typed, now, language) in right.split("|"), language


@pytest.mark.parametrize(("field", "typed", "now", "right", "locale"), cases("typed-languages"))
def test_the_players_own_language_gets_its_right_reading(field, typed, now, right, locale):
    assert reading(field, typed, now, language_for(locale)) == right
