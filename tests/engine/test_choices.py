from collections import Counter
from random import Random

import pytest

from benchmarks.players import at_random, game
from bot.engine.analysis import analyse
from bot.engine.cards import DECK
from bot.engine.choices import ChoiceSummary, Rating, judge_move, summarize_choices
from bot.engine.coach import autoplay, hint
from bot.engine.records import positions_of, replay
from bot.engine.rules import DEAL, Discard, IllegalMoveError, Position, Shift, discard_all
from tests.engine import said
from tests.engine.games import best_choices, cards, shuffles, wayward
from tests.strategies import legal_moves


def summary(seed, moves, start=0):
    return summarize_choices(positions_of(seed, moves), moves, start)


def careless_games(count):
    random = Random(1)
    for seed in shuffles(count):
        yield seed, game(seed, at_random(random))
        yield seed, wayward(replay(seed), random)


def table(columns):
    """`columns` reads foot to top, with bars between. The 40 highest other cards are to come."""
    piles = tuple(map(cards, columns.split("|")))
    spare = [card for card in DECK if not any(card in pile for pile in piles)]
    return Position(piles, tuple(spare[-40:]))


def test_the_coach_makes_the_best_of_three_or_four_choices_a_game():
    found = [summary(seed, autoplay(seed)) for seed in shuffles(100)]
    assert all(it == ChoiceSummary(it.choices, 0, 100, ()) for it in found)
    assert 300 < sum(best_choices(it) for it in found) < 450


def test_a_finished_game_costs_what_its_analysis_says_and_a_tenth_is_no_mistake():
    small = 0
    for seed, moves in careless_games(20):
        found, whole = summary(seed, moves), analyse(seed, moves)
        assert (found.lost, found.accuracy) == (whole.lost, whole.accuracy)
        assert 0 <= best_choices(found) <= found.choices <= 13
        assert set(map(repr, found.mistakes)) <= set(map(repr, whole.choices))
        turns = {moves[: it.index].count(DEAL) for it in whole.choices if it.lost > 0.1}
        assert [moves[: it.index].count(DEAL) for it in found.mistakes] == sorted(turns)
        small += sum(it.lost <= 0.1 for it in whole.choices)
    assert small > 5


def test_stopping_is_no_choice_and_no_mistake():
    for seed in shuffles(4):
        moves, counts = autoplay(seed), []
        for made in range(len(moves) + 1):
            found = summary(seed, moves[:made])
            assert (found.lost, found.accuracy, found.mistakes) == (0, 100, ())
            counts.append(found.choices)
            if made and isinstance(moves[made - 1], Discard):
                assert counts[-1] == counts[-2]
        assert counts[0] == 0
        assert counts == sorted(counts)


def test_a_game_begun_from_a_position_is_judged_only_from_there():
    for seed, moves in careless_games(5):
        start = [index for index, move in enumerate(moves) if move == DEAL][5] + 1
        whole, early, late = (
            summary(seed, moves),
            summary(seed, moves[:start]),
            summary(seed, moves, start),
        )
        assert early.choices + late.choices == whole.choices
        assert early.mistakes + late.mistakes == whole.mistakes
        assert early.lost + late.lost == pytest.approx(whole.lost)
        assert summary(seed, moves, len(moves)) == ChoiceSummary(0, 0, 100, ())


def test_leaving_a_discard_makes_a_choice_of_a_turn_that_had_none():
    _, discards = discard_all(replay("1"))
    assert discards
    assert summary("1", [*discards, DEAL]).choices == 0
    assert summary("1", [DEAL]).choices == 1


@pytest.mark.parametrize(
    ("columns", "move", "rating", "code"),
    [
        ("AS 7H||9S|3C 2D", Shift(0, 1), Rating.BEST, said.UNCOVERS_HIGHER),
        ("AS 7H||9S|3C 2D", Shift(3, 1), Rating.NO_BETTER, said.FEWER_DISCARDS),
        ("AS 7H||9S|3C 2D", DEAL, Rating.NO_BETTER, said.UNUSED_GAP),
        ("AS 7H||9S|3C 2D", Shift(2, 1), Rating.NO_CHANGE, None),
        ("9S AH||KS|7C 8D", Shift(3, 1), Rating.NO_BETTER, said.BURIED_ACE),
        ("5C KH||9S|3C 2D", Shift(0, 1), Rating.NO_BETTER, said.HIGH_CARD_IN_GAP),
        ("AS KH||AC|AD", Shift(0, 1), Rating.NO_BETTER, said.WASTED_GAP),
        ("4C|TC|2H|2S", DEAL, Rating.NO_BETTER, said.LEFT_DISCARD),
        ("4C|TC|2H|2S", Discard(0), Rating.BEST, said.OPENS_GAP),
    ],
)
def test_a_tried_move_is_rated_with_its_reason(columns, move, rating, code):
    found = judge_move(table(columns), move)
    assert (found.rating, found.why and found.why.message) == (rating, code)


def test_at_a_mistake_the_hint_is_best_and_the_move_played_is_no_better():
    ratings = Counter()
    for seed, moves in careless_games(15):
        for mistake in summary(seed, moves).mistakes:
            position, played = replay(seed, moves[: mistake.index]), moves[mistake.index]
            tried = {move: judge_move(position, move, played) for move in legal_moves(position)}
            best, again = tried[mistake.better], tried[played]
            advice = hint(position.columns, frozenset(position.stock))
            assert (best.rating, best.why) == (Rating.BEST, advice.why)
            assert (again.rating, again.lost) == (Rating.NO_BETTER, mistake.lost)
            for found in tried.values():
                ratings[found.rating] += 1
                assert found.rating is not Rating.BETTER or found.lost < mistake.lost - 0.1
    assert set(ratings) == set(Rating)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError):
        judge_move(replay("1"), Shift(0, 1))
