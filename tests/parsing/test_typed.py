"""Lengths, starts, days and zones, as people type them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.parsing import when, zones
from bot.refusals import Refusal

PARIS = ZoneInfo("Europe/Paris")
NOW = datetime(2026, 12, 25, 14, tzinfo=PARIS).timestamp()  # a Friday


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("90m", 90),
        ("2 hours", 120),
        ("1d12h", 2160),
        (" 1 Day, 2 hrs and 5 min ", 1565),
        ("1.5h", 90),
        ("1,5 h", 90),
        ("1h30", 90),
        ("an hour", 60),
        ("half an hour", 30),
        ("a week", 10080),
    ],
)
def test_lengths_are_read_as_people_type_them(typed, minutes):
    assert when.parse_length(typed) == minutes * 60


@pytest.mark.parametrize("typed", ["", "90", "1:30", "-1h", "2 months", "1h soon", "1,000m"])
def test_an_unclear_length_is_refused(typed):
    with pytest.raises(Refusal, match="length"):
        when.parse_length(typed)


@pytest.mark.parametrize(
    ("typed", "local"),
    [
        ("now", "2026-12-25 14:00"),
        ("18:00", "2026-12-25 18:00"),
        ("6.30 P.M.", "2026-12-25 18:30"),
        ("midnight", "2026-12-26 00:00"),
        ("2027-01-05 6pm", "2027-01-05 18:00"),
        ("2027-01-05T09:00:00", "2027-01-05 09:00"),
        ("tomorrow at noon", "2026-12-26 12:00"),
        ("6pm tomorrow", "2026-12-26 18:00"),
        ("tomorrow 12am", "2026-12-26 00:00"),
        ("Sat 20:00", "2026-12-26 20:00"),
        ("friday 9am", "2027-01-01 09:00"),
        ("Jan 5th, 6pm", "2027-01-05 18:00"),
        ("5 January 2027 18:00", "2027-01-05 18:00"),
        ("31/12 23:00", "2026-12-31 23:00"),
        ("tonight 11:30", "2026-12-25 23:30"),
        ("6pm tonight", "2026-12-25 18:00"),
        ("noon tomorrow", "2026-12-26 12:00"),
        ("6:30 pm", "2026-12-25 18:30"),
        ("6pm on sat", "2026-12-26 18:00"),
        ("18:00 2027-01-05", "2027-01-05 18:00"),
        ("tomorrow 9h30", "2026-12-26 09:30"),
        ("this friday 6pm", "2026-12-25 18:00"),
        ("next friday 6pm", "2027-01-01 18:00"),
        ("Tue 5 Jan 6pm", "2027-01-05 18:00"),
        ("2h", "2026-12-25 16:00"),
        ("in 18h30", "2026-12-26 08:30"),
        ("in 2 hours", "2026-12-25 16:00"),
        ("<t:1798761600:f>", "2027-01-01 01:00"),
    ],
)
def test_starts_are_read_in_the_servers_zone(typed, local):
    moment = when.parse_start(typed, PARIS.key, NOW)
    assert f"{datetime.fromtimestamp(moment, PARIS):%Y-%m-%d %H:%M}" == local


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("13:00", "has passed"),
        ("18h30", "a time or a wait"),
        ("6pm UTC", "Leave the zone out"),
        ("6", "morning or evening"),
        ("tomorrow 6:30", "morning or evening"),
        ("01/05/2027 6pm", "which is the day"),
        ("2027-03-28 02:30", "does not exist"),
        ("2027-10-31 02:30", "comes twice"),
        ("2027-02-30 6pm", "not in the calendar"),
        ("25:00", "not a time of day"),
        ("2027-01-05", "time of day"),
        ("someday 6pm", "can't read the date"),
    ],
)
def test_an_ambiguous_or_past_start_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        when.parse_start(typed, PARIS.key, NOW)


@given(st.text("0123456789 :-/.apmhdjnt<>", max_size=20))
def test_any_start_is_either_read_or_refused(typed):
    try:
        assert when.parse_start(typed, PARIS.key, NOW) >= NOW
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/PARIS", "Europe/Paris"),
        ("new york", "America/New_York"),
        ("Zürich", "Europe/Zurich"),
        ("mumbai", "Asia/Kolkata"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("Etc/GMT-2", "Etc/GMT-2"),
        ("gmt -05:00", "Etc/GMT+5"),
        ("Eastern Time", "America/New_York"),
        ("Paris, France", "Europe/Paris"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("UTC+13", "Etc/GMT-13"),
        ("reykj", "Atlantic/Reykjavik"),
    ],
)
def test_zones_are_read_as_people_type_them(typed, zone):
    assert zones.resolve(typed) == zone


@pytest.mark.parametrize(
    "typed", ["", "america", "narnia", "東京", "Spain", "Georgia", "ICT", "UTC-13"]
)
def test_an_unclear_zone_is_refused(typed):
    with pytest.raises(Refusal, match="time zone"):
        zones.resolve(typed)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("Thu 1 Jan 2026 · medium", "2026-01-01"),
        ("Dec 26", "2025-12-26"),
        ("24 december", "2026-12-24"),
        ("last mon", "2026-12-21"),
    ],
)
def test_past_days_are_read_as_people_type_them(typed, day):
    assert str(when.parse_past_day(typed, datetime.fromtimestamp(NOW, PARIS).date())) == day
