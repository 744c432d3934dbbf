from functools import partial
from itertools import pairwise

import pytest

from benchmarks.grades import THOUGHTLESS
from benchmarks.players import game, scoring_rule
from benchmarks.strangers import STRANGERS
from bot.engine.coach import autoplay
from bot.engine.grading import Grade, grade, quick_win
from bot.engine.hindsight import last_chance
from bot.engine.records import replay
from bot.engine.rules import DEAL
from tests.cases import rows
from tests.engine.games import shuffles


def graded_among(count):
    return {seed: result for seed in shuffles(count) if (result := grade(seed))}


def shares_won(graded, player):
    by_grade = ([seed for seed, it in graded.items() if it.grade is level] for level in Grade)
    return [sum(replay(it, player(it)).is_won for it in seeds) / len(seeds) for seeds in by_grade]


# Under xdist each process would grade afresh for a shared fixture, so each sample has one test.
@pytest.mark.parametrize("count", [2000, pytest.param(10_000, marks=pytest.mark.sweep)])
def test_every_grade_turns_up_with_a_winning_line_that_a_seed_keeps(count):
    graded = graded_among(count)
    for level in Grade:
        assert sum(result.grade is level for result in graded.values()) >= count / 1000
    for seed, result in graded.items():
        assert replay(seed, result.line).is_won
        assert grade(seed) == result
        assert quick_win(seed) == result.line
        assert last_chance(seed, [DEAL], budget=0).status == "won"
        assert result.grade is not Grade.EASY or replay(seed, autoplay(seed)).is_won


@pytest.mark.sweep
def test_sensible_players_find_the_grades_as_promised_and_thoughtless_ones_lose():
    graded = graded_among(60_000)
    easy, medium, hard = shares_won(graded, partial(game, choose=scoring_rule))
    assert easy >= 0.7 > medium >= 0.3 >= hard >= 0.05
    for name, choose in STRANGERS.items():
        shares = shares_won(graded, partial(game, choose=choose))
        assert shares[0] >= 0.7, name
        assert all(easier - harder >= 0.1 for easier, harder in pairwise(shares)), name
    for name, player in THOUGHTLESS.items():
        assert max(shares_won(graded, player)) < 0.2, name


def test_a_deal_won_by_filling_gaps_from_the_left_has_no_grade():
    def from_the_left(seed):
        return game(seed, lambda _position, shifts: shifts[0])

    won = [seed for seed in shuffles(2000) if replay(seed, from_the_left(seed)).is_won]
    assert any(map(quick_win, won))
    assert not any(map(grade, won))


def test_deals_graded_by_the_first_release_still_have_their_win():
    assert all(replay(seed, quick_win(seed)).is_won for seed, _ in rows("graded-by-1.0"))


def test_a_deal_that_cannot_be_won_has_no_grade():
    assert grade("1") is None
    assert quick_win("1") == ()
