"""Lengths, starts and days, as people type them."""

from datetime import datetime, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.parsing import when
from tests.parsing.english import DAYS, LENGTHS, STARTS
from tests.parsing.setting import TODAY, Refused, day, minutes, outcome, rows, start


@pytest.mark.parametrize(("typed", "right"), rows(LENGTHS))
def test_a_length_is_read_or_its_refusal_named(typed, right):
    assert outcome(minutes, typed) == right


@pytest.mark.parametrize(("typed", "right"), rows(STARTS))
def test_a_start_is_read_or_its_refusal_named(typed, right):
    assert outcome(start, typed) == right


@pytest.mark.parametrize(
    "typed",
    ["6-7pm", "5 to 6pm", "09:00-11:00", "18:00+1", "6pm 7pm", "mon-fri 6pm", "6pm UTC+25"],
)
def test_a_span_or_a_second_time_is_not_taken_for_a_start(typed):
    assert isinstance(outcome(start, typed), Refused)


@pytest.mark.parametrize(
    ("typed", "now", "zone", "right"),
    [
        ("tonight at 1", "2026-12-26 00:30", "Europe/Paris", "2026-12-26 01:00"),
        ("tonight at 8", "2026-12-26 00:30", "Europe/Paris", "2026-12-26 20:00"),
        ("9am", "2027-03-27 23:00", "Europe/Paris", "2027-03-28 09:00"),
        ("02:30", "2027-03-28 12:00", "Europe/Paris", "2027-03-29 02:30"),
        ("6pm IST", "2027-07-01 12:00", "Europe/Dublin", "2027-07-01 18:00"),
        ("6pm IST", "2027-07-01 12:00", "Asia/Kolkata", "2027-07-01 18:00"),
        ("6pm CST", "2027-07-01 12:00", "Asia/Shanghai", "2027-07-01 18:00"),
        ("6pm GMT", "2027-07-01 12:00", "Europe/London", Refused.OUT_OF_SEASON),
        ("6pm UTC", "2027-07-01 12:00", "Etc/GMT-2", "2027-07-01 20:00"),
        ("friday 6pm PT", "2026-12-26 01:00", "Europe/Paris", "2026-12-26 03:00"),
    ],
)
def test_a_start_depends_on_the_servers_clock(typed, now, zone, right):
    assert outcome(start, typed, now, zone) == right


@pytest.mark.parametrize(("typed", "right"), rows(DAYS))
def test_a_day_is_read_or_its_refusal_named(typed, right):
    assert outcome(day, typed) == right


READINGS = [
    (read, typed)
    for read, table in ((minutes, LENGTHS), (start, STARTS), (day, DAYS))
    for typed, right in rows(table)
    if not isinstance(right, Refused)
]
WORDS = sorted({word for _, typed in READINGS for word in typed.split()})


def test_an_unknown_word_is_never_passed_over():
    for read, typed in READINGS:
        words = typed.split()
        for at in range(len(words) + 1):
            spoilt = " ".join([*words[:at], "blorp", *words[at:]])
            assert isinstance(outcome(read, spoilt), Refused), spoilt


@pytest.mark.sweep
@given(
    st.text(max_size=100)
    | st.text("0123456789 :-+/.,apmhdt<>", max_size=20)
    | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
)
@example("9999 fortnights ago")
@example("in 9999 fortnights at 6pm")
@example("," * 100)
def test_any_text_is_read_or_refused(typed):
    outcome(minutes, typed)
    outcome(day, typed)
    outcome(start, typed)


@given(st.integers(0, 300), st.integers(4 * 60, 24 * 60 - 1))
def test_dates_and_times_read_back_as_the_bot_prints_them(days, minute):
    past = TODAY - timedelta(days)
    assert day(f"Daily · {past:%a} {past.day} {past:%b %Y} · hard") == str(past)
    at = datetime.fromisoformat("2026-12-26") + timedelta(days, minutes=minute)
    right = f"{at:%Y-%m-%d %H:%M}"
    assert start(f"{at:%a} {at.day} {at:%b %Y, %H:%M} (Europe/Paris)") == start(right) == right


@pytest.mark.parametrize(
    ("typed", "language", "starts", "right"),
    [
        ("until Sunday 8pm", "en", "2026-12-25 14:00", "2026-12-27 20:00"),
        ("till Sunday 8pm", "en", "2027-01-05 18:00", "2027-01-10 20:00"),
        ("until Tuesday 6pm", "en", "2027-01-05 18:00", "2027-01-12 18:00"),
        ("Until 8pm.", "en", "2027-01-05 18:00", "2027-01-05 20:00"),
        ("until 5pm", "en", "2027-01-05 18:00", "2027-01-06 17:00"),
        ("until tomorrow 6pm", "en", "2026-12-26 12:00", "2026-12-26 18:00"),
        ("<t:1798761600:F>", "en", "2026-12-25 14:00", "2027-01-01 01:00"),
        ("until <t:1798761600:R>", "fr", "2026-12-25 14:00", "2027-01-01 01:00"),
        ("1798761600", "de", "2026-12-25 14:00", "2027-01-01 01:00"),
        ("bis Sonntag 20 Uhr", "de", "2026-12-25 14:00", "2026-12-27 20:00"),
        ("hasta el domingo a las 20:00", "es", "2026-12-25 14:00", "2026-12-27 20:00"),
        ("jusqu\u2019à dimanche 20h", "fr", "2026-12-25 14:00", "2026-12-27 20:00"),
        ("jusqu'au 27 décembre 20h", "fr", "2026-12-25 14:00", "2026-12-27 20:00"),
        ("até domingo às 20h", "pt-BR", "2026-12-25 14:00", "2026-12-27 20:00"),
    ],
)
def test_an_end_is_the_first_such_time_after_the_start(typed, language, starts, right):
    now, starts_at, ends_at = (
        datetime.fromisoformat(f"{it}+01:00").timestamp()
        for it in ("2026-12-25 14:00", starts, right)
    )
    assert when.names_an_end(typed, language)
    assert when.parse_end(typed, "Europe/Paris", now, starts_at, language) == ends_at


def test_a_start_takes_bare_unix_seconds_but_not_ten_digits_in_pieces():
    assert start("1798761600") == "2027-01-01 01:00"
    assert isinstance(outcome(start, "17987 61600"), Refused)
