from random import Random

import pytest

from bot.engine.records import parse_moves
from bot.engine.reference import reference_results
from bot.engine.rules import DEAL
from bot.engine.seeds import deck_for
from bot.engine.squad_coach import autoplay, count_uses, with_discards
from bot.engine.squad_review import TurnResult, review_turns
from tests.engine.games import SQUAD, random_game, shuffles


def result_of(start, end, moves):
    return TurnResult(end.score - start.score, count_uses(moves), end.reserve is None)


def test_the_coachs_games_have_no_turn_to_better():
    for seed in map(str, range(1, 21)):
        review = review_turns(seed, autoplay(seed))
        assert (review.turns, review.missed) == (13, ())


def test_each_better_line_is_legal_and_gains_what_it_claims():
    gains = set()
    for number in range(1, 16):
        moves, positions = random_game(number, SQUAD)
        for turn in review_turns(str(number), moves).missed:
            start, played, better = positions[turn.index], turn.played, turn.better
            end = [*moves, DEAL].index(DEAL, turn.index)
            assert played == result_of(start, positions[end], moves[turn.index : end])
            assert better == result_of(start, *with_discards(start, turn.line))
            if start.stock and better.reserve_free != played.reserve_free:
                assert better.reserve_free
                gains.add("reserve")
            elif better.cleared > played.cleared:
                assert better.uses <= played.uses or not start.stock
                gains.add("cards")
            else:
                assert (better.cleared, True) == (played.cleared, better.uses < played.uses)
                gains.add("uses")
    assert gains == {"reserve", "cards", "uses"}


def test_a_use_that_was_not_needed_is_found():
    # Deal 1 opens with a discard, and so with a gap: the trip to the reserve gains nothing.
    (turn,) = review_turns("1", parse_moves("2 1-r r-2 d")).missed
    assert (turn.index, turn.line) == (0, ())
    assert (turn.played, turn.better) == ((1, 1, True), (1, 0, True))


def test_a_stop_is_no_mistake_and_turns_before_the_start_are_not_judged():
    assert review_turns("1", ()).turns == 0
    assert review_turns("1", parse_moves("2 1-r r-2")).missed == ()
    from_there = review_turns("1", parse_moves("2 1-r r-2 d"), start=3)
    assert (from_there.turns, from_there.missed) == (1, ())


@pytest.mark.parametrize("number", range(1, 6))
def test_the_order_of_the_unseen_cards_changes_no_verdict(monkeypatch, number):
    moves, positions = random_game(number, SQUAD)
    end = [index for index, move in enumerate(moves) if move == DEAL][5]
    seen = 52 - len(positions[end].stock)
    deck, review = deck_for(str(number)), review_turns(str(number), moves[: end + 1])
    other = (*deck[:seen], *Random(1).sample(deck[seen:], 52 - seen))
    monkeypatch.setattr("bot.engine.records.deck_for", lambda _seed: other)
    assert review.missed
    assert review_turns(str(number), moves[: end + 1]) == review


def test_the_reference_players_never_change_and_run_from_weak_to_good():
    assert reference_results("1") == ((38, 1), (38, 1), (48, 6), (48, 5), (48, 3))
    games = [reference_results(seed) for seed in shuffles(60)]
    totals = [tuple(map(sum, zip(*results, strict=True))) for results in zip(*games, strict=True)]
    assert totals == [(2320, 91), (2576, 109), (2807, 390), (2834, 392), (2779, 242)]
