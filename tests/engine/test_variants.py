import itertools
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import rules
from bot.engine.cards import ACE, CARDS, DECK
from bot.engine.records import format_moves, format_record, parse_moves, replay, verify
from bot.engine.rules import (
    DEAL,
    Discard,
    IllegalMoveError,
    Position,
    Release,
    Shift,
    Store,
)
from bot.engine.variants import Variant
from bot.parsing.deals import tidy_record
from tests.engine import said
from tests.engine.games import SQUAD, allowed, random_game, table

PLACES = range(-1, 5)
EVERY_MOVE = [
    DEAL,
    *(kind(place) for kind in (Discard, Store, Release) for place in PLACES),
    *itertools.starmap(Shift, itertools.product(PLACES, repeat=2)),
]
both_rules = pytest.mark.parametrize("variant", Variant)
seeded = settings(derandomize=True, max_examples=40, deadline=None)
numbers = st.integers(1, 2**31 - 1)


@both_rules
@seeded
@given(numbers)
def test_every_card_and_the_variant_last_the_whole_game(variant, number):
    for position in random_game(number, variant)[1]:
        held = [position.reserve] if position.reserve else []
        cards = itertools.chain(*position.columns, position.stock, position.foundation, held)
        assert sorted(cards) == sorted(DECK)
        assert all(card.rank != ACE for card in position.foundation)
        assert max(map(len, position.columns)) <= 13
        assert position.has_reserve == (variant is SQUAD)


@both_rules
@seeded
@given(numbers)
def test_exactly_the_allowed_moves_can_be_played(variant, number):
    positions = random_game(number, variant)[1]
    for position in positions[::4] + positions[-3:]:
        legal = allowed(position)
        assert position.is_over == (not legal)
        for move in EVERY_MOVE:
            if move in legal:
                assert rules.play(position, move) != position
            else:
                with pytest.raises(IllegalMoveError):
                    rules.play(position, move)


@both_rules
@seeded
@given(numbers)
def test_a_record_keeps_its_rules_moves_and_score(variant, number):
    moves, positions = random_game(number, variant)
    verdict = verify(format_record(str(number), moves, variant))
    assert (verdict.variant, verdict.seed, list(verdict.moves)) == (variant, str(number), moves)
    assert verdict.number == positions[-1].score
    assert (verdict.status != "unfinished") == positions[-1].is_over
    assert list(parse_moves(format_moves(moves))) == moves


@seeded
@given(numbers)
def test_classic_moves_do_the_same_in_firing_squad(number):
    moves, positions = random_game(number, Variant.CLASSIC)
    assert replay(str(number), moves, SQUAD) == positions[-1]._replace(has_reserve=True)


def test_the_reserve_neither_discards_nor_is_discarded():
    position = table("2S|KH|3D|", "5S")
    assert position.discards == table("9S|KH|3D|", "5S").discards == []
    assert rules.discard_all(rules.play(position, Release(3))) == (
        table("|KH|3D|5S")._replace(foundation=(CARDS["2S"],)),
        [Discard(0)],
    )


def test_a_flash_ends_the_game_only_once_the_reserve_is_full():
    position = table("2C 3S|KH|3D|4C")
    assert not position.is_over
    assert rules.play(position, Store(0)).discards == [0]
    assert table("2C 3S|KH|3D|4C", "5S").is_over


def test_the_game_is_won_with_an_ace_in_the_reserve():
    won = rules.play(table("AC|AD|AH|2H", "AS", score=47), Discard(3))
    assert won.is_won
    assert won.is_over
    with pytest.raises(IllegalMoveError, match="already won"):
        rules.play(won, Release(3))


@pytest.mark.parametrize(
    "typed",
    [
        "FIRING-SQUAD:1 2-R 3-2 D",
        "Firing-Squad: 1 2 – r 3-2 d",
        "```\nfiring–squad:#1 2-r 3-2 d```",
    ],
)
def test_the_prefix_is_read_as_people_type_it(typed):
    verdict = verify(tidy_record(typed))
    assert verdict.status == "unfinished"
    assert format_record(verdict.seed, verdict.moves, verdict.variant) == "firing-squad:1 2-r 3-2 d"


@pytest.mark.parametrize(
    ("record", "number", "message"),
    [
        ("1 2 1-r", 2, said.NO_RESERVE),
        ("1 2 r-2", 2, said.NO_RESERVE),
        ("1 r", 1, said.NOT_A_MOVE),
        ("firing-squad:", 0, said.NOT_A_SEED),
        ("firing-squad:firing-squad:1", 0, said.NOT_A_SEED),
        ("firing-squad:1 r-r", 1, said.NOT_A_SQUAD_MOVE),
        ("firing-squad:1 1-r 2-r", 2, said.RESERVE_FULL),
        ("firing-squad:1 2 r-2", 2, said.RESERVE_EMPTY),
        ("firing-squad:1 2 2-r", 2, said.NO_CARD),
        ("firing-squad:1 1-r r-2", 2, said.NOT_A_GAP),
        ("firing-squad:1 1-r 2", 2, said.NOT_OUTRANKED),
    ],
)
def test_a_bad_move_is_located_and_explained(record, number, message):
    verdict = verify(record)
    assert (verdict.status, verdict.number, verdict.why.message) == ("illegal", number, message)
    assert (verdict.variant is SQUAD) == record.startswith("firing")
    assert str(verdict.why) in verdict.explanation


def test_positions_differ_by_variant_and_reserve():
    classic = replay("1")
    assert Position(classic.columns, classic.stock) == classic
    squad = replay("1", (), SQUAD)
    positions = [classic, squad, squad._replace(reserve=CARDS["2C"])]
    assert len(set(positions)) == 3
    assert pickle.loads(pickle.dumps(positions)) == positions
