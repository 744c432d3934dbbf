"""Time zones, as people type them."""

from importlib import resources
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import zone_index, zones
from tests.parsing.setting import Refused, outcome, rows, start

ZONES = {
    "Europe/Paris": "europe/PARIS | Paris, France | Paris France | France | Paris. | “Paris”"
    " | Europe/Paris · 14:00 now | Paris time | Paris (CET) | Europe / Paris | Lyon, FR"
    " | France, Paris | (UTC+01:00) Paris | Ｐａｒｉｓ",
    "America/New_York": "new york | EST | Eastern Time | Eastern Standard Time | New York, NY, USA"
    " | Atlanta, Georgia | Washington, D.C. | Ohio | Eastern Time (US & Canada) | Portland, Maine"
    " | EST (UTC-5)",
    "America/Chicago": "CST | Austin, TX | Texas | Saint Louis | Birmingham, Alabama",
    "America/Los_Angeles": "PST | LA | Seattle, Washington | Portland OR | San Jose, CA",
    "America/Toronto": "Toronto, Ontario | Montréal | Toronto, CA | Ontario",
    "America/Sao_Paulo": "São Paulo | Rio de Janeiro, Brazil",
    "Europe/London": "UK | United Kingdom | London, England | BST | British Summer Time | Belfast",
    "Europe/Berlin": "Germany | CET | Central European Time | München | Europe/Munich",
    "Europe/Madrid": "Spain | Cordoba, Spain",
    "Europe/Amsterdam": "The Netherlands | Holland",
    "Europe/Kyiv": "Kiev | Ukraine",
    "Europe/Moscow": "MSK | Saint Petersburg, Russia",
    "Europe/Zurich": "Zürich",
    "Africa/Abidjan": "Côte d’Ivoire",
    "Africa/Johannesburg": "South Africa | SAST",
    "Asia/Tbilisi": "Tbilisi, Georgia",
    "Asia/Tokyo": "Japan | JST | Japan Standard Time",
    "Asia/Seoul": "KST | South Korea | Korea",
    "Asia/Kolkata": "mumbai | India | UTC+5:30 | GMT+0530 | UTC+5.5 | Calcutta",
    "Asia/Kathmandu": "UTC+5:45 | Nepal",
    "Australia/Perth": "Perth, WA | AWST | Western Australia",
    "Pacific/Auckland": "NZ | New Zealand | NZDT",
    "Atlantic/Reykjavik": "reykj | Iceland",
    "UTC": "UTC±0 | utc | GMT | Etc/UTC | UTC+0 | Z | Greenwich Mean Time"
    " | Coordinated Universal Time",
    "Etc/GMT-2": "UTC+2 | Etc/GMT-2 | +02:00 | UTC + 2 | UTC+2 · 15:00 now | (GMT+2)",
    "Etc/GMT+5": "gmt -05:00 | UTC–5 | UTC/GMT -5 hours",
    "Etc/GMT-13": "UTC+13",
    Refused.SEVERAL_ZONES: "america | USA | Georgia | IST | Australia | Brazil | Cordoba"
    " | Portland | Florida | Washington | CA | Samoa | Central America | San Juan",
    Refused.PLACES_DISAGREE: "London, Ontario | Paris, Texas | Paris TX | Vancouver, WA"
    " | Perth, Scotland | Athens, Georgia | Europe/Tokyo | Central Australia",
    Refused.NEAR_ZONE: "West | Berlni | Smallville, Kansas | UTC-3:30 | Grand | Paris blorp",
    Refused.NO_SUCH_OFFSET: "UTC-13 | UTC+2:10 | UTC+1:30",
    Refused.UNKNOWN_ZONE: " | xyzzy | 東京",
}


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
