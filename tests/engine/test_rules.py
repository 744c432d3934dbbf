import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import rules
from bot.engine.cards import ACE, DECK
from bot.engine.records import format_record, replay, verify
from bot.engine.rules import DEAL, Discard, IllegalMoveError, Shift
from bot.engine.seeds import BadSeedError, deck_for, fingerprint, new_secret_seed, parse_seed
from bot.parsing.deals import tidy_record
from tests.cases import rows
from tests.strategies import legal_moves

seeds = st.integers(1, 2**31 - 1).map(str) | st.binary(min_size=16, max_size=16).map(bytes.hex)
EVERY_MOVE = [
    DEAL,
    *map(Discard, range(-1, 5)),
    *itertools.starmap(Shift, itertools.product(range(-1, 5), repeat=2)),
]


@st.composite
def games(draw):
    seed, rng = draw(seeds), draw(st.randoms(use_true_random=True))
    positions, moves = [replay(seed)], []
    while len(moves) < 120 and (options := legal_moves(positions[-1])):
        moves.append(options[0] if rng.random() < 0.7 else rng.choice(options))
        positions.append(rules.play(positions[-1], moves[-1]))
    return seed, moves, positions


@pytest.mark.parametrize(("seed", "cards"), rows("decks"))
def test_a_seed_gives_its_deck(seed, cards):
    assert " ".join(map(str, deck_for(seed))) == cards


@pytest.mark.parametrize(("case", "result", "record"), rows("records"))
def test_a_record_gives_its_result(case, result, record):
    verdict = verify(record)
    assert f"{verdict.status} {verdict.number}" == result


@given(games())
def test_no_card_is_lost_or_doubled_and_no_ace_leaves(game):
    for position in game[2]:
        table = [card for column in position.columns for card in column]
        assert sorted([*table, *position.stock, *position.foundation]) == sorted(DECK)
        assert all(card.rank != ACE for card in position.foundation)
        assert max(map(len, position.columns)) <= 13


@given(games())
def test_exactly_the_listed_moves_can_be_played(game):
    for position in game[2][::3] + game[2][-1:]:
        legal = legal_moves(position)
        assert position.is_over == (not legal)
        for move in EVERY_MOVE:
            if move in legal:
                assert rules.play(position, move) != position
            else:
                with pytest.raises(IllegalMoveError):
                    rules.play(position, move)


@given(games())
def test_a_record_survives_being_written_and_read(game):
    seed, moves, positions = game
    verdict = verify(format_record(seed, moves))
    assert (verdict.seed, list(verdict.moves), verdict.number) == (seed, moves, positions[-1].score)


@given(games())
def test_no_order_of_discards_takes_more_than_discard_all(game):
    def most(position):
        after = [most(rules.play(position, Discard(i))) for i in position.discards]
        return max(after, default=position.score)

    for position in game[2][::5]:
        assert rules.discard_all(position)[0].score == most(position)


@pytest.mark.parametrize(
    "typed",
    [
        "1 2 D 4 3 2 1-2",
        "\ufeff 1\t2  d 4 3 2 1 – 2\r\n",
        '"#1 2 d 4 3 2 1-2"',
        "```\n1 2 d 4 3 2 1-2```",
    ],
)
def test_records_are_read_as_people_paste_them(typed):
    assert verify(tidy_record(typed)) == verify("1 2 d 4 3 2 1-2")
    assert str(verify(tidy_record(typed))) == "unfinished 4"


@pytest.mark.parametrize(("record", "number"), [("", 0), ("x 1", 0), ("1 2 5", 2), ("1 1 x", 1)])
def test_nonsense_in_a_record_is_located_and_explained(record, number):
    verdict = verify(record)
    assert (verdict.status, verdict.number) == ("illegal", number)
    assert verdict.explanation


@pytest.mark.parametrize(
    ("typed", "seed"),
    [(" #007 ", "7"), ("1,234", "1234"), ("`" + "AB" * 16 + "`", "ab" * 16), ("1" * 32, "1" * 32)],
)
def test_seeds_are_read_as_people_type_them(typed, seed):
    assert parse_seed(typed) == seed


@pytest.mark.parametrize("typed", ["", "0", "-1", "2147483648", "1.5", "٣", "a" * 31, "9" * 5000])
def test_a_bad_seed_is_refused(typed):
    with pytest.raises(BadSeedError):
        parse_seed(typed)


def test_the_fingerprint_is_the_sha256_of_the_seed():
    assert fingerprint("1").startswith("6b86b273ff34fce19d6b804eff5a3f57")


def test_fresh_seeds_are_well_formed_and_differ():
    fresh = {new_secret_seed() for _ in range(20)}
    assert len(fresh) == 20
    assert all(parse_seed(seed) == seed for seed in fresh)
