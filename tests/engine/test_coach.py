import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.cards import ACE, CARDS, DECK, face
from bot.engine.coach import Hint, autoplay, hint
from bot.engine.records import replay
from bot.engine.rules import DEAL, Discard, Position, Shift, play
from tests.strategies import legal_moves

seeds = st.integers(10_001, 2**31 - 1).map(str)
FACES = {face(card): card for card in DECK}


def cards(text):
    return tuple(CARDS[name] for name in text.split())


def hint_for(columns, unseen=None):
    """`columns` reads foot to top, with bars between. Unless given, 24 low cards are to come."""
    table = tuple(map(cards, columns.split("|")))
    spare = [card for card in DECK if not any(card in column for column in table)]
    return hint(table, frozenset(spare[:24] if unseen is None else cards(unseen)))


def hinted(position):
    return hint(position.columns, frozenset(position.stock))


def wander(seed, random):
    """Each position of a game played with little care, short of its end."""
    position = replay(seed)
    while not position.is_over:
        yield position
        options = legal_moves(position)
        position = play(position, options[0] if random.random() < 0.8 else random.choice(options))


@pytest.mark.parametrize(
    ("columns", "move", "reason"),
    [
        ("3D 4C|TC|2H|2S", Discard(0), "The 10♣ outranks it."),
        ("4C|TC|2H|2S", Discard(0), "The 10♣ outranks it, and that opens a gap."),
        ("AD 4C|TC|2H|2S", Discard(0), "The 10♣ outranks it, and that frees the A♦."),
        ("AS 7H||9S|2D", Shift(0, 1), "That uncovers the A♠, which clears the 9♠."),
        ("5S 7H||9S|2D", Shift(0, 1), "That uncovers the 5♠, which the 9♠ clears."),
        (
            "5C AH||9S|2D",
            Shift(0, 1),
            "An ace never leaves, so it belongs at a column's foot.",
        ),
        ("5C|7H|9S|2D", DEAL, "Four different suits are showing, so only new cards can help."),
        ("5C||9S|2D", DEAL, "Nothing can be discarded, and no card is covered."),
    ],
)
def test_a_hint_names_the_move_and_the_reason(columns, move, reason):
    assert hint_for(columns) == Hint(move, reason)


def test_the_ending_is_counted_out():
    assert hint_for("AS KH|AH 2D AD||AC", unseen="").move == Shift(1, 2)


def test_a_game_with_nothing_left_to_gain_is_still_brought_to_its_end():
    assert hint_for("AS 2S|AH 2H||AC AD 2D", unseen="").move in {Shift(i, 2) for i in (0, 1, 3)}


@given(seeds, st.randoms(use_true_random=True))
def test_reordering_the_stock_cannot_change_a_hint(seed, random):
    for position in wander(seed, random):
        shuffled = tuple(random.sample(position.stock, len(position.stock)))
        assert hinted(position._replace(stock=shuffled)) == hinted(position)


def test_autoplay_plays_alike_until_two_stocks_differ(monkeypatch):
    random = Random(3)
    for _ in range(40):
        deck = random.sample(DECK, 52)
        shared = 4 * random.randint(1, 12)
        games = []
        for cards_dealt in (deck, deck[:shared] + deck[shared:][::-1]):
            monkeypatch.setattr("bot.engine.coach.deck_for", lambda _, d=cards_dealt: tuple(d))
            moves = autoplay("1")
            deals = [index for index, move in enumerate(moves) if move == DEAL]
            games.append(moves[: deals[shared // 4 - 1]])
        assert games[0] == games[1]


@given(seeds, st.randoms(use_true_random=True))
def test_a_hint_is_legal_so_it_says_to_deal_when_nothing_else_is(seed, random):
    for position in wander(seed, random):
        assert hinted(position).move in legal_moves(position)


@given(seeds, st.randoms(use_true_random=True))
def test_what_a_reason_promises_comes_true(seed, random):
    for position in wander(seed, random):
        advice = hinted(position)
        after = play(position, advice.move)
        named = [FACES[name] for name in re.findall(r"\w+[♣♦♥♠]", advice.reason)]
        assert set(named) <= {column[-1] for column in after.columns if column}
        if "which" in advice.reason:
            higher, lower = named if "which clears" in advice.reason else named[::-1]
            assert higher.suit == lower.suit
            assert higher.rank > lower.rank
        if "opens a gap" in advice.reason:
            assert len(after.gaps) > len(position.gaps)
        if "frees" in advice.reason:
            assert named[-1].rank == ACE


@given(seeds, st.randoms(use_true_random=True))
def test_following_hints_from_anywhere_ends_the_game(seed, random):
    position: Position = random.choice(list(wander(seed, random)))
    seen = set()
    while not position.is_over:
        assert position not in seen
        seen.add(position)
        position = play(position, hinted(position).move)


@given(seeds)
def test_autoplay_is_what_following_every_hint_gives(seed):
    position = replay(seed)
    for move in autoplay(seed):
        assert move == hinted(position).move
        position = play(position, move)
    assert position.is_over


@pytest.mark.sweep
def test_following_hints_wins_three_deals_in_a_hundred():
    seeds = map(str, range(1, 3001))
    assert sum(replay(seed, autoplay(seed)).is_won for seed in seeds) >= 90
