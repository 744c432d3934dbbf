from functools import partial
from random import Random

import pytest

from benchmarks.players import game, leftmost, scoring_rule
from bot.engine.grading import Grade, grade
from bot.engine.records import replay


@pytest.fixture(scope="module")
def graded():
    random = Random(1)
    seeds = [random.randbytes(16).hex() for _ in range(10_000)]
    return {seed: result for seed in seeds if (result := grade(seed))}


def share_won(graded, level, player):
    seeds = [seed for seed, result in graded.items() if result.grade is level]
    return sum(replay(seed, player(seed)).is_won for seed in seeds) / len(seeds)


def test_every_grade_turns_up_often_enough_to_pick_from(graded):
    for level in Grade:
        assert sum(result.grade is level for result in graded.values()) >= 10


def test_every_graded_deal_comes_with_a_winning_line(graded):
    assert all(replay(seed, result.line).is_won for seed, result in graded.items())


def test_a_seed_keeps_its_grade_and_its_line(graded):
    for seed in list(graded)[:20]:
        assert grade(seed) == graded[seed]


def test_another_sensible_player_finds_the_grades_as_promised(graded):
    easy, medium, hard = (
        share_won(graded, level, partial(game, choose=scoring_rule)) for level in Grade
    )
    assert easy >= 0.7 > medium >= 0.3 >= hard >= 0.05


@pytest.mark.parametrize("level", Grade)
def test_filling_gaps_without_thought_loses(graded, level):
    assert share_won(graded, level, partial(game, choose=leftmost)) == 0


def test_a_deal_that_cannot_be_won_has_no_grade():
    assert grade("1") is None
