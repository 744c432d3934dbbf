from random import Random

import pytest

from benchmarks.players import at_random, game, greedy
from bot.engine.hindsight import Hindsight, last_chance
from bot.engine.records import parse_moves, replay
from bot.engine.rules import DEAL, Discard, IllegalMoveError
from bot.engine.solver import REVIEW_BUDGET, solve
from tests.cases import rows
from tests.engine.games import can_be_won, wayward

RELEASED = [seed for seed, _ in rows("graded-by-1.0")]


def wins(seed, moves, found):
    return found.status == "won" and replay(seed, [*moves[: found.index], *found.line]).is_won


def test_the_last_chance_is_the_one_that_brute_force_finds():
    random = Random(1)
    lost = 0
    for seed in RELEASED[:30]:
        line = list(solve(seed).moves)
        deals = [index for index, move in enumerate(line) if move == DEAL]
        moves = line[: deals[-2]]
        moves += wayward(replay(seed, moves), random)
        found = last_chance(seed, moves)
        assert wins(seed, moves, found)
        assert found.proved
        if found.index < len(moves):
            assert not can_be_won(replay(seed, moves[: found.index + 1]), holding_back=True)
            lost += 1
    assert lost > 15


@pytest.mark.parametrize("budget", [-1, 0, 300])
def test_a_deal_graded_by_an_earlier_release_has_a_win_on_any_budget(budget):
    for seed in RELEASED:
        moves = [DEAL] * 12
        assert wins(seed, moves, last_chance(seed, moves, budget=budget))


def test_running_out_of_budget_proves_nothing():
    seed = RELEASED[0]
    assert not last_chance(seed, [DEAL] * 12, budget=0).proved
    assert last_chance("1", game("1", greedy), budget=5000) == Hindsight("unknown")


def test_a_deal_that_ends_in_a_flash_never_had_a_chance():
    assert last_chance("50", game("50", greedy)) == Hindsight("no-win", proved=True)


def test_a_win_that_needs_a_discard_held_back_is_found():
    assert wins("829", [], last_chance("829", []))


def test_giving_up_a_game_that_could_be_won_is_the_last_chance():
    moves = solve("2").moves[:30]
    found = last_chance("2", moves)
    assert wins("2", moves, found)
    assert (found.index, found.proved) == (30, True)


def test_a_won_game_needs_no_line():
    moves = solve("2").moves
    assert last_chance("2", moves) == Hindsight("won", len(moves), (), True)


def test_a_thousand_idle_moves_do_not_hide_the_last_chance():
    moves = list(solve("2").moves)
    index, gap, lone = next(
        (index, position.gaps[0] + 1, column + 1)
        for index in range(len(moves))
        for position in [replay("2", moves[:index])]
        for column in range(4)
        if position.gaps and len(position.columns[column]) == 1
    )
    moves = [*moves[:index], *parse_moves(f"{lone}-{gap} {gap}-{lone} " * 500)]
    moves += [DEAL] * replay("2", moves).deals_left
    found = last_chance("2", moves, budget=20_000)
    assert wins("2", moves, found)
    assert found.index >= index + 1000


def test_moves_that_are_not_a_game_are_refused():
    with pytest.raises(IllegalMoveError):
        last_chance("1", [Discard(0)])


@pytest.mark.sweep
def test_it_never_contradicts_the_solver():
    for seed in map(str, range(1, 31)):
        moves = game(seed, at_random(Random(1)))
        found = last_chance(seed, moves)
        verdict = solve(seed, thorough=True, budget=REVIEW_BUDGET).status
        assert {found.status, verdict} != {"won", "no-win"}
        assert found.status != "won" or wins(seed, moves, found)
