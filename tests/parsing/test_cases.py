"""Every row of the table of things that people type."""

import csv
from pathlib import Path

import pytest

from bot.engine.records import verify
from bot.parsing import deals, zones
from bot.parsing.doubts import Doubt
from bot.ui.wording.doubts import WORDINGS
from tests.parsing.setting import day, minutes, outcome, start

with (Path(__file__).parents[1] / "cases" / "typed.tsv").open(encoding="utf-8") as file:
    _, *CASES = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


@pytest.mark.parametrize(("field", "typed", "now", "right"), CASES)
def test_what_people_type_gets_its_right_reading(field, typed, now, right):
    read = {
        "start": lambda text: start(text, now),
        "length": lambda text: f"{minutes(text):g}",
        "day": day,
        "timezone": zones.resolve,
        "deal": deals.parse_deal,
        "record": lambda text: str(verify(deals.parse_record(text))),
    }[field]
    found = outcome(read, typed)
    assert ("ask" if isinstance(found, Doubt) else found) in right.split("|")


def test_every_doubt_has_its_sentence():
    assert set(WORDINGS) == set(Doubt)
