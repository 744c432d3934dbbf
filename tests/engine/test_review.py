from random import Random

import pytest

from benchmarks.players import at_random, game
from bot.engine.cards import DECK
from bot.engine.coach import autoplay
from bot.engine.records import parse_moves, replay
from bot.engine.review import MissedDiscards, Review, review
from bot.engine.rules import DEAL, Discard, IllegalMoveError, Shift, play
from bot.engine.seeds import deck_for
from tests.engine.games import cards
from tests.strategies import legal_moves


@pytest.fixture
def stack(monkeypatch):
    """Have the next review deal these cards first, and then the rest in order."""

    def arrange(first):
        deck = (*first, *(card for card in DECK if card not in first))
        monkeypatch.setattr("bot.engine.review.deck_for", lambda _seed: deck)

    return arrange


def careless_game(seed):
    return game(seed, at_random(Random(seed)))


def test_a_game_that_follows_the_coach_is_not_faulted():
    for seed in map(str, range(1, 60)):
        assert review(seed, autoplay(seed)) == Review((), ())


def test_dealing_over_a_gap_that_would_free_an_ace_is_a_mistake(stack):
    stack(cards("AS 2H 9D 8H 7C 3S 9S 4D"))
    (mistake,) = review("1", parse_moves("2 d 2 d")).mistakes
    assert (mistake.index, mistake.better) == (3, Shift(0, 1))
    assert 0.5 < mistake.gain < 2
    assert mistake.reason == "That uncovers the A♠, which clears the 9♠."


def test_a_card_thrown_away_in_the_last_round_is_counted_exactly():
    found = 0
    for seed in map(str, range(1, 200)):
        best = list(autoplay(seed))
        last_deal = len(best) - best[::-1].index(DEAL)
        index = next((i for i in range(last_deal, len(best)) if isinstance(best[i], Shift)), None)
        if index is None:
            continue
        position = replay(seed, best[:index])
        for move in legal_moves(position):
            after = play(position, move)
            if after.is_over and (lost := replay(seed, best).score - after.score):
                (mistake,) = review(seed, [*best[:index], move]).mistakes
                assert (mistake.index, mistake.better, mistake.gain) == (index, best[index], lost)
                found += 1
    assert found > 10


def test_a_close_call_is_passed_over(stack):
    # Either move uncovers a low card of the suit that it takes away, and clears nothing.
    stack(cards("5C 5D 2H 8H 4C 4D 3S 9S"))
    for move in ("1-3", "2-3"):
        assert review("1", parse_moves(f"3 d 3 {move}")).mistakes == ()


def test_at_most_three_mistakes_come_in_order_each_with_a_legal_better_move():
    counts = []
    for seed in map(str, range(1, 9)):
        moves = careless_game(seed)
        mistakes = review(seed, moves).mistakes
        counts.append(len(mistakes))
        assert [m.index for m in mistakes] == sorted({m.index for m in mistakes})
        for mistake in mistakes:
            assert mistake.better != moves[mistake.index]
            assert mistake.better in legal_moves(replay(seed, moves[: mistake.index]))
    assert 1 <= max(counts) <= 3


def test_the_order_of_cards_never_dealt_cannot_change_a_review(stack):
    moves = []
    for _ in range(8):
        while discards := replay("2", moves).discards:
            moves.append(Discard(discards[0]))
        moves.append(DEAL)
    expected = review("2", moves)
    assert expected.mistakes
    # The cards of the last deal were still unseen at every decision.
    deck = deck_for("2")
    stack(deck[:32] + deck[32:][::-1])
    assert review("2", moves).mistakes == expected.mistakes


def test_discards_left_at_a_deal_or_on_giving_up_are_listed(stack):
    stack(cards("2C 3C 9H 8D 4S 5D 6H KS"))
    assert review("1", [DEAL]) == Review(
        mistakes=(),
        missed=(MissedDiscards(0, cards("2C")), MissedDiscards(1, cards("4S"))),
    )


def test_a_game_with_no_moves_has_no_mistakes():
    assert review("1", []).mistakes == ()


def test_shuffling_a_lone_card_to_and_fro_is_no_mistake():
    moves = parse_moves("2 " + "4-2 2-4 " * 499 + "d")
    assert review("1", moves).mistakes == ()


def test_moves_that_are_not_a_game_are_refused():
    with pytest.raises(IllegalMoveError):
        review("1", [Discard(0)])
