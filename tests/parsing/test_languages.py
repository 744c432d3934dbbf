"""What people type in German, Spanish, French and Portuguese, and the tables that it is read by."""

import json
import subprocess
import sys
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.locales import LANGUAGES
from bot.parsing import deals, vocabulary, zone_index, zones
from bot.ui.words import day_name, grade_name, say, speaking
from scripts import vocabularies
from tests.parsing import english
from tests.parsing.setting import TODAY, Refused, day, minutes, outcome, rows, start

STARTS = {
    "de": {
        "2026-12-25 14:00": "jetzt | sofort | Ab sofort!",
        "2026-12-25 14:15": "in einer Viertelstunde | in 15 Min.",
        "2026-12-25 14:30": "in einer halben Stunde",
        "2026-12-25 15:30": "in anderthalb Stunden | in 1,5 Std. | in 1 Stunde und 30 Minuten",
        "2026-12-25 16:00": "2h | in zwei Stunden | in ca. 2 Std | in 2 hours",
        "2026-12-25 19:30": "heute Abend um halb acht | halb 8 abends",
        "2026-12-25 20:00": "8 Uhr abends | heute Abend 8 Uhr | ab 20 Uhr | 20 Uhr MEZ | 8pm"
        " | 20 Uhr deutscher Zeit | gegen zwanzig Uhr | 19 Uhr London | Freitagabend um 8",
        "2026-12-25 20:10": "20.10 Uhr | um 20.10 | heute 20.10 | zehn nach acht abends",
        "2026-12-25 20:15": "20:15 Uhr | 20.15 Uhr | 20 Uhr 15 | Viertel nach acht am Abend",
        "2026-12-26 00:00": "Mitternacht | 0 Uhr | 24 Uhr | 12am | 12 am | 12am 26.12.",
        "2026-12-26 09:00": "9 Uhr | 9:00 | morgen früh um 9 | Samstag morgen um 9 | 9 am"
        " | morgen 9am | Sa 9 Uhr | Samstagmorgen 9 Uhr | morgen um 9 Uhr morgens",
        "2026-12-26 12:00": "morgen Mittag | 12 Uhr mittags | 12:00 am Samstag | 12:00 am 26.12.",
        "2026-12-26 18:00": "Sonnabend 18 Uhr | am 26. um 18 Uhr | 18 Uhr 26. Dezember"
        " | 26.Dez 18:00 | 26. 12. 2026 18:00 | 26.12.26 18 Uhr | tomorrow 18 Uhr | 12/26 6pm"
        " | kommenden Samstag 18 Uhr",
        "2026-12-27 18:00": "übermorgen 18 Uhr | uebermorgen 18:00 | in 2 Tagen um 18 Uhr",
        "2027-01-01 18:00": "nächsten Freitag 18 Uhr | 1.1. 18.00",
        "2027-03-05 18:00": "5. März 18 Uhr | 5. Maerz 18:00 | 5.3.2027 18:00 | 5 mar 18:00",
        "2027-07-01 18:00": "1.7. 18 Uhr MESZ",
        "2027-10-20 18:00": "20.10. 18:00 | 18:00 20.10.",
        Refused.NEEDS_TIME: "20.10. | morgen | heute Abend | am 27.12.",
        Refused.DATE_OR_TIME: "20.10",
        Refused.MORNING_OR_EVENING: "morgen um 8 | halb acht",
        Refused.TIME_OR_WAIT: "20h",
        Refused.PASSED: "heute morgen um 9 | gestern 18 Uhr",
        Refused.WHICH_WEEK: "nächsten Samstag 18 Uhr",
        Refused.OUT_OF_SEASON: "1.7. 18 Uhr MEZ",
        Refused.NOT_IN_CALENDAR: "30.2. 18:00",
        Refused.UNKNOWN_WORD: "demain 18h | nicht morgen 18 Uhr | 18 bis 20 Uhr",
    },
    "fr": {
        "2026-12-25 14:00": "maintenant | tout de suite",
        "2026-12-25 14:15": "dans un quart d’heure | dans 15 mn | 15 min",
        "2026-12-25 15:30": "dans 1h30 | dans une heure et demie | in 1h30",
        "2026-12-25 16:00": "dans 2h | d'ici deux heures | 2 hours",
        "2026-12-25 19:45": "huit heures moins le quart du soir",
        "2026-12-25 20:00": "20 heures | 20H00 | ce soir à 8h | 8h du soir | vers 20h"
        " | aujourd’hui 20h | 20h heure de Paris | 14h heure du Québec | 19h Londres | 14h EST",
        "2026-12-25 20:30": "20 h 30 | 20h30min | vingt heures 30 | 20h et demie",
        "2026-12-26 00:30": "0h30 | minuit et demi | 00h30",
        "2026-12-26 02:00": "à 2h | 2h du matin | cette nuit à 2h | 02h",
        "2026-12-26 09:00": "9 heures | neuf heures | demain matin 9h | 9:00 | sam. 9h",
        "2026-12-26 12:00": "demain midi | 12h | samedi à midi",
        "2026-12-26 14:00": "24h | demain après-midi à 2h | demain 2h de l'après-midi",
        "2026-12-27 18:00": "après-demain 18h | apres demain 18h | le 27 à 18h"
        " | dans 2 jours à 18h",
        "2026-12-29 18:00": "mar. 18h | mardi prochain 18h | mar. 29 déc. 18h",
        "2027-01-01 18:00": "1er janvier 18h | le premier janvier à 18h",
        "2027-01-05 18:00": "5/1 18h | 05/01/2027 18:00 | mar. 5 janv. 18:00 | 18h 5 janvier",
        "2027-09-07 20:00": "7 sept 20h | le 7 sept. à 20h",
        Refused.TIME_OR_WAIT: "2h | 1h30 | deux heures",
        Refused.WEEKDAY_OR_MONTH: "mar 5 18:00",
        Refused.NEEDS_TIME: "demain | ce soir | 20.10.",
        Refused.UNREAD_START: "18h-20h",
    },
    "es": {
        "2026-12-25 14:00": "ahora | ya",
        "2026-12-25 14:30": "en media hora | dentro de 30 minutos",
        "2026-12-25 15:30": "en hora y media | en una hora y media",
        "2026-12-25 16:30": "en 2 horas y media",
        "2026-12-25 20:00": "a las 8 de la tarde | esta noche a las 8 | 20 hrs | 20:00 hs | 20h"
        " | a las 20 horas | 8 p. m. | 16hs hora argentina | 13:00 hora de Ciudad de México"
        " | 20:00 hora peninsular | 11:00 LA | ocho en punto de la noche",
        "2026-12-25 20:30": "a las ocho y media de la tarde | 20.30 h",
        "2026-12-26 00:00": "a medianoche",
        "2026-12-26 05:00": "sábado a las 5 de la madrugada",
        "2026-12-26 09:00": "mañana a las 9 de la mañana | mañana por la mañana a las 9 | 9hs"
        " | manana 9am | el sábado 09:00",
        "2026-12-26 12:00": "mañana al mediodía | 12 del mediodía",
        "2026-12-26 13:00": "mañana a la una de la tarde",
        "2026-12-26 18:00": "26 de diciembre de 2026 a las 18:00 | el día 26 a las 18"
        " | sábado 26 a las 18:00 | 18h 26 de diciembre",
        "2026-12-27 18:00": "pasado mañana 18:00",
        "2026-12-29 18:00": "mar 18:00 | el martes que viene 18:00 | el próximo martes a las 18",
        "2027-03-02 18:00": "mar 2 mar 18:00 | 2/3 18:00 | 2 de marzo 6pm",
        "2027-08-05 18:00": "5 ago 18:00",
        Refused.MORNING_OR_EVENING: "a las 8 | mañana 9:30 | a las 12 de la mañana",
        Refused.WEEKDAY_OR_MONTH: "mar 5 18:00 | Mar. 5, 18:00 | mar 18",
        Refused.PASSED: "esta mañana a las 9",
        Refused.UNKNOWN_WORD: "18:00 navidad | la 1 de la tarde",
    },
    "pt-BR": {
        "2026-12-25 14:00": "agora | já",
        "2026-12-25 14:10": "em dez minutos",
        "2026-12-25 14:30": "daqui a meia hora | em 30min",
        "2026-12-25 16:00": "daqui a 2 horas | daqui 2h | em duas horas",
        "2026-12-25 20:00": "20h | às 20 horas | hoje à noite às 8 | 8 da noite | hj 20hrs"
        " | 16h horário de Brasília | 16h BRT | sexta-feira 20h",
        "2026-12-26 00:00": "meia-noite | à meia noite",
        "2026-12-26 10:00": "dez horas | amanhã de manhã às 10 | amanha as 10h | no sábado às 10h",
        "2026-12-26 12:30": "amanhã ao meio-dia e meia",
        "2026-12-27 18:00": "depois de amanhã 18h | dia 27 às 18h | 27 dez 18h | 27/12 às 18h",
        "2026-12-28 18:00": "segunda 18h | na próxima segunda-feira às 18h | segunda que vem 18h",
        "2027-01-01 18:00": "1º de janeiro às 18h | 1° jan 18h",
        "2027-02-01 18:00": "01/02 18h",
        Refused.TIME_OR_WAIT: "2h | 2 horas",
        Refused.NEEDS_TIME: "10 dez | amanhã",
    },
}
LENGTHS = {
    "de": {
        30: "eine halbe Stunde | 30 Min. | half an hour",
        45: "eine Dreiviertelstunde | fünfundvierzig Minuten",
        90: "90m | anderthalb Stunden | 1 Std. 30 Min. | 1:30 Std",
        4320: "3 Tage | drei Tage lang | 3T | 3d",
        Refused.MONTHS_VARY: "1 Monat | ein Jahr",
        Refused.NEEDS_UNIT: "zwei",
    },
    "fr": {
        30: "une demi-heure | half an hour",
        60: "an hour | une heure",
        540: "9h",
        2160: "1j12h | un jour et demi | 1 jour et 12 heures",
        Refused.MONTHS_VARY: "1 mois | un an",
    },
    "es": {
        90: "90m | hora y media | 1,5 horas",
        45: "tres cuartos de hora | cuarenta y cinco minutos",
        4320: "3 días | tres dias | por 3 días",
        Refused.MONTHS_VARY: "1 mes | un año",
    },
    "pt-BR": {90: "1h30min | uma hora e meia", 20160: "duas semanas", Refused.MONTHS_VARY: "1 mês"},
}
DAYS = {
    "de": {
        "2026-12-23": "vorgestern | vor 2 Tagen | Mittwoch | Mi | 23.12. | vom 23. Dezember",
        "2026-12-18": "letzten Freitag | vor einer Woche",
        "2026-12-05": "5.12. | 5.12 | 05.12.2026 | 5. 12. 2026",
    },
    "fr": {
        "2026-12-24": "hier | hier soir",
        "2026-12-22": "mardi dernier | il y a 3 jours | le 22 | mar. 22 déc. | 22 decembre",
        Refused.WEEKDAY_OR_MONTH: "mar 22",
    },
    "es": {
        "2026-12-24": "anoche",
        "2026-12-23": "anteayer | antier | hace dos días | el miércoles pasado | 23 de dic",
        "2026-12-05": "5/12",
    },
    "pt-BR": {
        "2026-12-23": "anteontem | há 2 dias | 2 dias atrás | quarta passada | 2 days ago",
        "2026-12-10": "10 dez | dia 10 | 10/12",
        "2026-08-02": "2 ago",
    },
}
ZONES = {
    "de": {
        "Europe/Berlin": "MESZ | Mitteleuropäische Zeit | deutsche Zeit | Muenchen | Köln"
        " | Berlin, Deutschland | Europe/Berlin · jetzt 14:00",
        "Europe/Vienna": "Österreich | Oesterreich | Wien, Österreich",
        "Europe/Zurich": "Schweiz",
        "Asia/Tbilisi": "Georgien",
        "Europe/Moscow": "Moskau",
        Refused.SEVERAL_ZONES: "Vereinigte Staaten",
    },
    "fr": {
        "Europe/Paris": "heure de Paris | heure française | Europe/Paris · il est 14:00",
        "Europe/Brussels": "Belgique | Bruxelles",
        "Europe/Berlin": "Allemagne | heure d’Europe centrale",
        "America/Mexico_City": "Mexico",
        "Indian/Reunion": "La Réunion",
        "Asia/Shanghai": "Chine",
    },
    "es": {
        "Europe/Madrid": "España | hora de España | Granada, España",
        "America/New_York": "Nueva York | Nueva York, Estados Unidos",
        "America/Lima": "Perú",
        "Atlantic/Canary": "Canarias",
        Refused.SEVERAL_ZONES: "México | Granada | Georgia | hora central | EE. UU.",
    },
    "pt-BR": {
        "America/Sao_Paulo": "horário de Brasília | São Paulo, Brasil",
        "Asia/Tokyo": "Tóquio | Japão",
        Refused.SEVERAL_ZONES: "Brasil | EUA",
    },
}
READERS = [(start, STARTS), (minutes, LENGTHS), (day, DAYS), (zones.resolve, ZONES)]
CASES = [
    (read, language, typed, right)
    for read, tables in READERS
    for language, table in tables.items()
    for typed, right in rows(table)
]
each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.mark.parametrize(("read", "language", "typed", "right"), CASES)
def test_the_players_language_is_read_or_the_refusal_named(read, language, typed, right):
    assert outcome(read, typed, language=language) == right


def test_an_unknown_word_is_never_passed_over():
    for read, language, typed, _ in CASES:
        for spoilt in (f"{typed} blorp", f"blorp {typed}"):
            assert isinstance(outcome(read, spoilt, language=language), Refused), spoilt


@pytest.mark.parametrize("language", STARTS)
def test_english_reads_the_same_unless_the_language_has_its_own_reading(language):
    own = {"2h", "mar 5", "mar 5 6pm"}
    tables = (english.STARTS, english.LENGTHS, english.DAYS, english.ZONES)
    for (read, _), table in zip(READERS, tables, strict=True):
        for typed, right in rows(table):
            if not isinstance(right, Refused) and typed not in own:
                assert outcome(read, typed, language=language) == right, typed


@each_language
def test_what_the_bot_prints_reads_back(language):
    with speaking(language):
        for days in range(0, 366, 5):
            past = TODAY - timedelta(days)
            grade = grade_name(("easy", "medium", "hard")[days % 3])
            assert day(f"{say('Daily')} · {day_name(past)} · {grade}", language) == str(past)
        title = f"{say('Practice')} · {say('shuffle {number}', number='617')}"
        assert deals.parse_deal(title, language) == "617"
        assert deals.parse_record(f"{say('Record')} `1 2 d`", language) == "1 2 d"
        game, digits = say("Game {game}", game="12"), say("Fingerprint {digits}", digits="a" * 16)
        assert outcome(deals.parse_deal, game, language) == Refused.GAME_OR_DEAL
        assert outcome(deals.parse_deal, f"{game} · {digits}", language) == Refused.FINGERPRINT


def test_a_place_is_offered_while_its_name_is_being_typed():
    assert zones.suggest("Allem", "fr")[0] == "Europe/Berlin"
    assert zones.suggest("Ciudad de M", "es")[0] == "America/Mexico_City"


WORDS = sorted({word for _, _, typed, _ in CASES for word in typed.split()})


@given(st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join), st.sampled_from(LANGUAGES))
def test_any_text_is_read_or_refused(typed, language):
    for read, _ in READERS:
        outcome(read, typed, language=language)


@each_language
def test_the_generated_tables_are_up_to_date(language):
    for name, text in vocabularies.tables(language).items():
        assert (vocabulary.TABLES / name).read_text(encoding="utf-8") == text, "run `make words`"


def test_a_new_language_is_read_with_no_words_of_its_own(tmp_path, monkeypatch):
    zone_index.load()
    for name, text in (vocabularies.tables("it") | vocabularies.tables("en")).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(vocabulary, "TABLES", tmp_path)
    assert start("domani 9:30", language="it") == "2026-12-26 09:30"
    assert start("tra 2 ore", language="it") == "2026-12-25 16:00"
    assert start("5/1 18:00", language="it") == "2027-01-05 18:00"
    assert day("3 giorni fa", "it") == day("martedì scorso", "it") == "2026-12-22"
    assert zones.resolve("Germania", "it") == "Europe/Berlin"


def test_a_language_with_no_tables_is_read_as_english():
    assert start("tomorrow 6pm CET", language="tlh") == "2026-12-26 18:00"


def test_a_table_is_loaded_only_when_it_is_used_and_babel_never():
    script = """
import json, sys
from bot.parsing import vocabulary, when
loaded = [vocabulary.vocabulary.cache_info().currsize]
when.parse_length("2 Tage", "de")
print(json.dumps([*loaded, vocabulary.vocabulary.cache_info().currsize, "babel" in sys.modules]))
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=vocabulary.FOLDER.parents[1]
    )
    assert json.loads(printed) == [0, 2, False]
