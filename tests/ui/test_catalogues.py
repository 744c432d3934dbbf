"""The catalogues as files: fresh, sound, small, and right about numbers and dates."""

import tracemalloc
from datetime import date

import pytest

from bot import locales
from bot.ui.words import (
    day_name,
    decimal,
    language_name,
    listed,
    month_name,
    ordinal,
    percent,
    say,
    say_count,
    speaking,
)
from scripts import words

SHIPPED = ("de", "es", "fr", "pt-BR")
each_catalogue = pytest.mark.parametrize("language", locales.LANGUAGES[1:])


@pytest.fixture(scope="module")
def source():
    return words.extract()


def test_the_four_languages_are_shipped_each_under_its_own_name():
    assert set(SHIPPED) <= set(locales.LANGUAGES)
    assert {path.stem for path in locales.FOLDER.glob("*.mo")} == set(locales.LANGUAGES[1:])
    names = [language_name(language) for language in ("en", *SHIPPED)]
    assert names == ["English", "Deutsch", "Español", "Français", "Português (Brasil)"]


@each_catalogue
def test_a_catalogue_is_what_make_words_would_write_and_has_no_fault(source, language):
    catalogue = words.updated(language, source)
    assert list(words.faults(catalogue)) == []
    for ending, data in zip(("po", "mo"), words.written(catalogue), strict=True):
        is_fresh = (locales.FOLDER / f"{language}.{ending}").read_bytes() == data
        assert is_fresh, f"{language}.{ending} is stale: run `make words`"


HELP = (
    "That button no longer works, but nothing is lost: `/play`, `/daily` or `/puzzle` "
    "brings back a game in progress. `/help` lists the commands."
)


@pytest.mark.parametrize(
    ("message", "context", "translation", "fault"),
    [
        ("Game {game}", None, "", "not translated"),
        ("{count} day", None, ("{count} Tag", ""), "not translated"),
        ("Game {game}", None, "Spiel {spiel}", "wrong placeholders"),
        ("Game {game}", None, "Spiel", "wrong placeholders"),
        ("Game {game}", None, "Spiel {game} {count}", "wrong placeholders"),
        ("Game {game}", None, "Spiel {game", "wrong placeholders"),
        ("{count} day", None, ("{count} Tag", "{anzahl} Tage"), "wrong placeholders"),
        ("Game {game}", None, "**Spiel {game}", "unclosed markup"),
        (HELP, None, "`/hilfe` zeigt die Befehle.", "a command's name is changed"),
        ("Mon Tue Wed Thu Fri Sat Sun", "short weekdays", "Mo Di", "wrong number of names"),
    ],
)
def test_a_spoiled_entry_is_found(source, message, context, translation, fault):
    catalogue = words.updated("de", source)
    sound = set(words.faults(catalogue))
    catalogue.get(message, context).string = translation
    assert [it.split(":")[0] for it in words.faults(catalogue) if it not in sound] == [fault]


def test_a_new_message_in_the_source_is_a_fault_and_makes_the_file_stale():
    source = words.extract()
    source.add("A sentence from the future")
    catalogue = words.updated("de", source)
    assert "not translated: 'A sentence from the future'" in words.faults(catalogue)
    assert words.written(catalogue)[0] != (locales.FOLDER / "de.po").read_bytes()


def test_all_four_catalogues_take_under_3_mb():
    locales.catalogue.cache_clear()
    tracemalloc.start()
    try:
        for language in SHIPPED:
            locales.catalogue(language)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 100_000 < peak < 3_000_000


@pytest.mark.parametrize(
    ("language", "days"),
    [
        ("en", "0 days, 1 day, 2 days, 21 days"),
        ("de", "0 Tage, 1 Tag, 2 Tage, 21 Tage"),
        ("es", "0 días, 1 día, 2 días, 21 días"),
        ("fr", "0 jour, 1 jour, 2 jours, 21 jours"),
        ("pt-BR", "0 dias, 1 dia, 2 dias, 21 dias"),
    ],
)
def test_plurals(language, days):
    with speaking(language):
        said = ", ".join(say_count("{count} day", "{count} days", n) for n in (0, 1, 2, 21))
    assert said.replace("\xa0", " ") == days


@pytest.mark.parametrize(
    ("language", "first", "rest"),
    [
        ("de", "Platz 1", "Platz {}"),
        ("es", "1.º", "{}.º"),
        ("fr", "1re place", "{}e place"),
        ("pt-BR", "1º", "{}º"),
    ],
)
def test_ordinals_keep_none_of_the_english_endings(language, first, rest):
    numbers = (2, 3, 4, 11, 12, 13, 21, 22, 23, 101, 111)
    with speaking(language):
        said = [ordinal(number).replace("\xa0", " ") for number in (1, *numbers)]
    assert said == [first, *map(rest.format, numbers)]


@pytest.mark.parametrize(
    ("language", "last"), [("en", "and"), ("de", "und"), ("es", "y"), ("fr", "et"), ("pt-BR", "e")]
)
def test_lists(language, last):
    with speaking(language):
        said = [listed(items) for items in ("A", "AB", "ABC")]
    assert said == ["A", f"A {last} B", f"A, B {last} C"]


@pytest.mark.parametrize(
    ("language", "numbers"),
    [
        ("en", "4 0.5 12,345.5 1,002,003 99%"),
        ("de", "4 0,5 12.345,5 1.002.003 99_%"),
        ("es", "4 0,5 12_345,5 1_002_003 99_%"),
        ("fr", "4 0,5 12_345,5 1_002_003 99_%"),
        ("pt-BR", "4 0,5 12.345,5 1.002.003 99%"),
    ],
)
def test_numbers(language, numbers):
    """An underscore stands for a space at which no line breaks."""
    with speaking(language):
        said = " ".join([*map(decimal, (4.0, 0.5, 12345.5, 1002003)), percent(99.9)])
        assert "1002003" in say("Game {game}", game="1002003")
    assert said.replace("\xa0", "_").replace("\u202f", "_") == numbers


@pytest.mark.parametrize(
    ("language", "first", "later", "month"),
    [
        ("en", "Thu 1 Jan 2026", "Tue 18 Aug 2026", "March 2026"),
        ("de", "Do, 1. Jan. 2026", "Di, 18. Aug. 2026", "März 2026"),
        ("es", "jue 1 ene 2026", "mar 18 ago 2026", "marzo de 2026"),
        ("fr", "jeu. 1er janv. 2026", "mar. 18 août 2026", "mars 2026"),
        ("pt-BR", "qui, 1º jan 2026", "ter, 18 ago 2026", "março de 2026"),
    ],
)
def test_dates(language, first, later, month):
    with speaking(language):
        assert (day_name(date(2026, 1, 1)), day_name(date(2026, 8, 18))) == (first, later)
        assert month_name(date(2026, 3, 9)) == month
        assert len({month_name(date(2026, number, 1)) for number in range(1, 13)}) == 12
