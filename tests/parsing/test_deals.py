"""Deals and records, as people type and paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.records import verify
from bot.engine.seeds import fingerprint, parse_seed
from bot.parsing.deals import parse_deal, parse_record, tidy_record
from tests.parsing.setting import Refused, outcome, rows

SEED = "000102030405060708090a0b0c0d0e0f"
PRINT = fingerprint(SEED)
RECORD = "1 2 d 4 3 2 1-2"
DEALS = {
    "617": "617 | #617 | Deal #617. | deal617 | No. 617 | № 617 | ６１７ | ||617|| | seed: 617"
    " | Practice · deal 617 | **Practice · deal 617** | 0617 | deal number 617 | (617)"
    " | Practice · shuffle 617 | shuffle number 617",
    "11982": "11,982 | 11.982 | 11\u202f982 | 11’982 | 11_982",
    "7": "deal seven",
    SEED: f"{SEED.upper()} | Seed `{SEED}` | `Game 2: {SEED}` → `{PRINT}` | `{SEED}` → `{PRINT}`"
    f" | Game 1 (40–38): `{SEED}` | 00010203-0405-0607-0809-0a0b0c0d0e0f | \u200b{SEED}",
    Refused.FINGERPRINT: f"{PRINT} | {PRINT[:16]}… | Game 12 · Fingerprint {PRINT[:16]}…"
    f" | `Game 1: {PRINT}` | Fingerprint `{PRINT}`",
    Refused.GAME_OR_DEAL: "Game 12 | game #12 | Game 12 · daily · 40",
    Refused.DEAL_OUT_OF_RANGE: "0 | -5 | 2147483648 | 99999999999999",
    Refused.NOT_A_DEAL: f" | deal | 6 17 | 6.17 | 617 blorp | 1,000.000 | {SEED[1:]} | {SEED}0"
    f" | {RECORD} | 1 -> 2",
}
RECORDS = {
    "unfinished 4": f"{RECORD}. | 1 2 d 4 3 2 1 → 2 | 1,2,d,4,3,2,1-2 | 1; 2; D; 4; 3; 2; 1–2"
    f" | ```text\n{RECORD}\n``` | Record: “{RECORD}” | Deal #1: 2 d 4 3 2 1>2 | > {RECORD}"
    f" | Seed `1` Record `{RECORD}` | seed: 1, moves: 2 deal 4 3 2 1 to 2 | [{RECORD}]"
    " | 1 2 d 4 3 2 1➡️2 | 1\n2\nd\n4\n3\n2\n1 - 2 | Practice · deal 1 · 2 d 4 3 2 1-2",
    "unfinished 0": f"deal 99 | {SEED} | 11,982 d",
    "illegal 3": "1, 2, d, blorp, 3 | 1 2 d 43 | 1 2 d ? 4 | 1 2 d 4*3 | 1 2 d 4.3 | 1 2 d 2<-1",
    "illegal 0": "blorp 1 2 | Game 12 2 d",
    Refused.GAME_OR_DEAL: "99 | #99 | `99` | 1,234 | Game 99",
    Refused.FINGERPRINT: PRINT,
}


def verdict(typed):
    found = verify(parse_record(typed))
    return f"{found.status} {found.number}"


@pytest.mark.parametrize(("typed", "right"), rows(DEALS))
def test_a_deal_is_read_or_its_refusal_named(typed, right):
    assert outcome(parse_deal, typed) == right


@pytest.mark.parametrize(("typed", "right"), rows(RECORDS))
def test_a_record_is_read_or_its_refusal_named(typed, right):
    assert outcome(verdict, typed) == right


@pytest.mark.parametrize("record", [RECORD, f"{SEED} d\n", "99"])
def test_a_clean_record_is_left_alone(record):
    assert tidy_record(record) is record


@given(st.text(max_size=100) | st.text("01234d ,.->#:`", max_size=30))
def test_any_text_is_read_or_refused(typed):
    seed = outcome(parse_deal, typed)
    assert isinstance(seed, Refused) or parse_seed(seed) == seed
    verify(tidy_record(typed))
    outcome(verdict, typed)
