import re
from functools import partial
from itertools import chain
from random import Random

import pytest

from benchmarks.players import uncovering
from bot.engine.cards import ACE, DECK, face
from bot.engine.coach import autoplay, hint
from bot.engine.records import replay
from bot.engine.rules import DEAL, Discard, Shift, discard_all, opening, play
from bot.engine.seeds import deck_for
from tests.engine import said
from tests.engine.games import cards, reordered, shuffles
from tests.strategies import legal_moves

SOME_THEN_MANY = [25, pytest.param(300, marks=pytest.mark.sweep)]
FACES = {face(card): card for card in DECK}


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


def wanderings(count):
    random = Random(1)
    return (list(wander(seed, random)) for seed in shuffles(count))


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
        ("5C||9S|2D", DEAL, "No card can go and none is covered, so only new cards can help."),
    ],
)
def test_a_hint_names_the_move_and_the_reason(columns, move, reason):
    found = hint_for(columns)
    assert (found.move, said.in_english(found.why)) == (move, reason)


def test_the_ending_is_counted_out():
    assert hint_for("AS KH|AH 2D AD||AC", unseen="").move == Shift(1, 2)


def test_a_game_with_nothing_left_to_gain_is_still_brought_to_its_end():
    assert hint_for("AS 2S|AH 2H||AC AD 2D", unseen="").move in {Shift(i, 2) for i in (0, 1, 3)}


def before_the_next_deal(moves, deals):
    """The moves up to and with the deal that follows this many."""
    return moves[: [index for index, move in enumerate(moves) if move == DEAL][deals] + 1]


def games_that_differ(play_deck, count):
    """Of pairs of games whose stocks start alike, how many part before the stocks do, and after."""
    random = Random(3)
    early = late = 0
    for seed in shuffles(count):
        one = play_deck(deck := deck_for(seed))
        # The stocks part just after a move into a gap, where a look ahead would help most.
        shifts = [one[:at].count(DEAL) for at, move in enumerate(one) if isinstance(move, Shift)]
        deals = random.choice([deals for deals in shifts if deals < 12] or [0])
        other = play_deck(reordered(deck, deals, random))
        early += before_the_next_deal(one, deals) != before_the_next_deal(other, deals)
        late += one != other
    return early, late


def following(advise, deck):
    position, moves = opening(deck), []
    while not position.is_over:
        moves.append(advise(position))
        position = play(position, moves[-1])
    return moves


def test_hints_are_alike_until_two_stocks_differ():
    early, late = games_that_differ(partial(following, lambda it: hinted(it).move), 60)
    assert early == 0
    assert late > 50


def test_autoplay_plays_alike_until_two_stocks_differ(monkeypatch):
    def play_deck(deck):
        monkeypatch.setattr("bot.engine.coach.deck_for", lambda _seed: deck)
        return autoplay("1")

    early, late = games_that_differ(play_deck, 60)
    assert early == 0
    assert late > 50


def test_a_coach_that_peeked_at_the_next_deal_would_be_caught():
    def peeking(position):
        move = hinted(position).move
        if not (isinstance(move, Shift) and position.stock):
            return move
        return max(
            uncovering(position),
            key=lambda it: discard_all(play(play(position, it), DEAL))[0].score,
        )

    early, _ = games_that_differ(partial(following, peeking), 60)
    assert early > 5


@pytest.mark.parametrize("count", SOME_THEN_MANY)
def test_a_hint_is_legal_so_it_says_to_deal_when_nothing_else_is(count):
    for position in chain.from_iterable(wanderings(count)):
        assert hinted(position).move in legal_moves(position)


@pytest.mark.parametrize("count", SOME_THEN_MANY)
def test_what_a_reason_promises_comes_true(count):
    for position in chain.from_iterable(wanderings(count)):
        advice = hinted(position)
        after = play(position, advice.move)
        named = [FACES[name] for name in re.findall(r"\w+[♣♦♥♠]", said.in_english(advice.why))]
        assert set(named) <= {column[-1] for column in after.columns if column}
        if "which" in said.in_english(advice.why):
            higher, lower = named if "which clears" in said.in_english(advice.why) else named[::-1]
            assert higher.suit == lower.suit
            assert higher.rank > lower.rank
        if "opens a gap" in said.in_english(advice.why):
            assert len(after.gaps) > len(position.gaps)
        if "frees" in said.in_english(advice.why):
            assert named[-1].rank == ACE


@pytest.mark.parametrize("count", SOME_THEN_MANY)
def test_following_hints_from_anywhere_ends_the_game(count):
    for position in map(Random(1).choice, wanderings(count)):
        seen = set()
        while not position.is_over:
            assert position not in seen
            seen.add(position)
            position = play(position, hinted(position).move)


@pytest.mark.parametrize("count", SOME_THEN_MANY)
def test_autoplay_is_what_following_every_hint_gives(count):
    for seed in shuffles(count):
        assert list(autoplay(seed)) == following(lambda it: hinted(it).move, deck_for(seed))


@pytest.mark.sweep
def test_following_hints_wins_340_of_the_first_10_000_deals():
    seeds = map(str, range(1, 10_001))
    assert sum(replay(seed, autoplay(seed)).is_won for seed in seeds) >= 340
