"""Time zones, as people type them."""

from importlib import resources
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import zone_index, zones
from tests.parsing.english import ZONES
from tests.parsing.setting import Refused, outcome, rows, start


@pytest.mark.parametrize(("typed", "right"), rows(ZONES))
def test_a_zone_is_read_or_its_refusal_named(typed, right):
    assert outcome(zones.resolve, typed) == right
    assert isinstance(right, Refused) or zones.suggest(typed)[0] == right


@pytest.mark.parametrize("typed", ["narnia", "ICT", "Paris 東京", "La Rochelle", "Easter", "no"])
def test_an_unknown_place_is_not_guessed(typed):
    assert isinstance(outcome(zones.resolve, typed), Refused)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "America/New_York"),
        ("lond", "Europe/London"),
        ("Berlni", "Europe/Berlin"),
        ("London, Ontario", "America/Toronto"),
        ("Australia", "Australia/Sydney"),
    ],
)
def test_the_likeliest_zone_is_offered_first(typed, offered):
    assert zones.suggest(typed)[0] == offered


def test_every_zone_reads_back_as_the_bot_prints_it():
    fixed = [f"Etc/GMT{hours:+}" for hours in range(-14, 13) if hours]
    for zone in [*(it for it in zone_index.load().rules if "/" in it), *fixed, "UTC"]:
        label = zones.label(zone)
        assert zones.resolve(zone) == zones.resolve(f"{label} · 14:00 now") == zone
        assert start(f"Mon 28 Dec 2026, 18:00 ({label})", zone=zone) == "2026-12-28 18:00"


def test_every_name_leads_to_zones_that_exist():
    known = set(resources.files("tzdata").joinpath("zones").read_text().split())
    for found in (*zone_index.load().names.values(), *zone_index.load().codes.values()):
        assert set(found) <= known & set(zone_index.load().rules)


@given(st.text(max_size=100) | st.text("utcgm+-0123459:., /", max_size=10))
def test_any_text_is_a_zone_or_refused(typed):
    found = outcome(zones.resolve, typed)
    offered = zones.suggest(typed)
    assert isinstance(found, Refused) or ZoneInfo(found).key == offered[0]


def test_an_unknown_word_is_never_passed_over():
    for typed, _ in rows(ZONES):
        for spoilt in (f"{typed} blorp", f"{typed}, blorp", f"blorp {typed}"):
            assert isinstance(outcome(zones.resolve, spoilt), Refused), spoilt
