from random import Random

import pytest

from benchmarks.players import game, greedy, scoring_rule
from bot.engine.account import account
from bot.engine.cards import ACE
from bot.engine.coach import autoplay
from bot.engine.habits import costliest_habit
from bot.engine.reasons import Fault
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import DEAL, discard_all
from tests.engine.games import shuffles


def never_digging(position, shifts):
    return DEAL if position.stock else scoring_rule(position, shifts)


def sparing_aces(position, shifts):
    others = [it for it in shifts if position.columns[it.column][-1].rank != ACE]
    return scoring_rule(position, others or shifts)


def played(choose, count, seed=1):
    return [(it, format_moves(game(it, choose))) for it in shuffles(count, seed)]


def coached(count):
    return [(it, format_moves(autoplay(it))) for it in shuffles(count, 2)]


@pytest.mark.parametrize(
    ("choose", "fault"),
    [
        (never_digging, Fault.UNUSED_GAP),
        (sparing_aces, Fault.BURIED_ACE),
        (lambda _position, shifts: Random(len(shifts)).choice(shifts), Fault.FEWER_DISCARDS),
        (greedy, Fault.WASTED_GAP),
    ],
)
def test_a_player_with_a_weakness_is_told_that_one(choose, fault):
    assert costliest_habit(played(choose, 40)).fault is fault


def test_a_habits_cost_is_what_the_accounts_charge_for_it():
    deals = [DEAL] * 12
    games = [(s, format_moves(deals + discard_all(replay(s, deals))[1])) for s in shuffles(4)]
    games = [(seed, moves) for seed, moves in games if replay(seed, parse_moves(moves)).is_over]
    lost = [it.lost for seed, moves in games for it in account(seed, parse_moves(moves)).choices]
    habit = costliest_habit(games)
    assert (habit.fault, habit.games, habit.trend) == (Fault.LEFT_DISCARD, len(games), None)
    assert habit.cost == pytest.approx(sum(it for it in lost if it > 0.1) / len(games))


def test_good_play_and_a_mistake_in_only_two_games_are_no_habit():
    assert costliest_habit([]) is None
    assert costliest_habit(coached(10)) is None
    assert costliest_habit(coached(3) + played(never_digging, 2)) is None


def test_the_trend_compares_the_later_games_with_the_earlier():
    good, bad = coached(10), played(never_digging, 10)
    better, worse, same = map(costliest_habit, (good + bad, bad + good, bad + bad))
    assert (better.trend, worse.trend, same.trend) == ("better", "worse", "unclear")
    assert (better.later, better.earlier) == (0, same.cost) == (worse.earlier, worse.later)


def test_a_damaged_game_is_left_out():
    games = played(never_digging, 8)
    assert costliest_habit([("1", "d d 9"), ("1", "1-2"), *games]) == costliest_habit(games)
