"""/puzzle: solving, failing, runs, levels, and the endings of lost games."""

import asyncio
import itertools
import re
import time
from functools import cache

import pytest

from bot.engine import puzzles, rules
from bot.engine.cards import CARDS
from bot.engine.coach import autoplay
from bot.engine.records import replay, verify
from bot.engine.rules import DEAL
from tests.habits import DAY, erase, exported, finish_daily
from tests.strategies import legal_moves
from tests.world import World, stock_pool

SHELF = {1: (18, 442, 608, 772, 805, 1164), 2: (18, 347, 442), 3: (64,)}
"""Numbered deals whose endings are puzzles, by level."""


@cache
def shelved():
    return [puzzles.find(str(seed), level) for level in SHELF for seed in SHELF[level]]


@pytest.fixture
def world(world):
    """With a stocked library, so that no test waits for a search."""
    for puzzle in shelved():
        sql = "INSERT INTO puzzle_library (level, record) VALUES (?, ?)"
        world.sql(sql, puzzle.level, puzzle.record)
    return world


def start_of(person):
    """Of their latest puzzle."""
    sql = "SELECT record FROM puzzles WHERE player_id = ? ORDER BY id DESC"
    found = verify(person.world.sql(sql, person.id)[0][0])
    return replay(found.seed, found.moves)


def any_win(position):
    """By trying every move, and so by none of the solver's short cuts."""
    seen, paths = {position[:2]}, [(position, ())]
    while paths:
        position, line = paths.pop()
        if position.is_won:
            return line
        for move in reversed(legal_moves(position)):
            if (after := rules.play(position, move))[:2] not in seen:
                seen.add(after[:2])
                paths.append((after, (*line, move)))
    return None


async def solve(person, board=None):
    board = board or await person.slash("puzzle")
    await person.make(board, puzzles.outlook(start_of(person)).line)
    assert "Solved!" in board.text
    return board


def run_on(board):
    return tuple(map(int, re.search(r"Run (\d+) · best (\d+)", board.text).groups()))


async def test_the_coming_cards_stand_under_the_columns_that_they_land_on(world, ann):
    await ann.slash("preferences", text_board=True)
    for level in (1, 1, 2, 2, 3):
        board = await ann.slash("puzzle")
        start = start_of(ann)
        assert board.private
        assert (f"level {level}" in board.text, start.deals_left) == (True, level)
        rows = re.findall(r"from left to right: (.+)\.", board.text)
        suits = [re.findall("club|diamond|heart|spade", row.lower()) for row in rows]
        assert [len(row) for row in suits] == [4] * level
        names = dict(zip("CDHS", ("club", "diamond", "heart", "spade"), strict=True))
        keys = {card: key for key, card in CARDS.items()}
        assert list(itertools.chain(*suits)) == [names[keys[card][1]] for card in start.stock]
        await solve(ann, board)
    assert run_on(board) == (5, 5)
    assert len(set(world.sql("SELECT record FROM puzzles"))) == 5
    assert await world.audit() == []


async def test_any_winning_line_counts(ann):
    board = await ann.slash("puzzle")
    position = start_of(ann)
    for expected in puzzles.outlook(position).line:
        others = [move for move in legal_moves(position) if move != expected]
        if lines := [(m, *rest) for m in others if (rest := any_win(rules.play(position, m)))]:
            break
        await ann.make(board, [expected])
        position = rules.play(position, expected)
    await ann.make(board, lines[0])
    assert "adds to your run" in board.text
    assert run_on(board) == (1, 1)


async def test_no_win_left_is_said_exactly_when_it_is_so(world, ann):
    board = await ann.slash("puzzle")
    start, verdicts = start_of(ann), set()
    for move in legal_moves(start):
        await ann.make(board, [move])
        is_lost = any_win(rules.play(start, move)) is None
        assert ("No win is left" in board.text) == is_lost
        verdicts.add(is_lost)
        await ann.press(board, "Try again" if is_lost else "Undo")
        assert "No win" not in board.text
    assert verdicts == {True, False}
    assert "With help" in (await solve(ann, board)).text
    assert await world.audit() == []


@pytest.mark.parametrize("slip", ["undo", "hint", "dead end", "solution"])
async def test_any_help_ends_the_run_and_keeps_the_best(world, ann, slip):
    await solve(ann)
    board = await ann.slash("puzzle")
    if slip == "undo":
        await ann.make(board, puzzles.outlook(start_of(ann)).line[:1])
        await ann.press(board, "Undo")
    elif slip == "dead end":
        await ann.press(await ann.make(board, [DEAL]), "Try again")
    else:
        await ann.press(board, {"hint": "@p-hint", "solution": "@p-show"}[slip])
    assert run_on(board) == (0, 1)
    if slip != "solution":
        assert run_on(await solve(ann, board)) == (0, 1)
    assert run_on(await solve(ann, await ann.press(board, "Next puzzle"))) == (1, 1)
    solved = 2 if slip == "solution" else 3
    assert f"Puzzles: {solved} solved · run **1** (best 1)" in (await ann.slash("stats")).text
    assert await world.audit() == []


async def test_a_refused_press_or_a_chosen_gap_costs_no_run(ann):
    await solve(ann)
    board = await ann.slash("puzzle")
    assert "nothing to undo" in (await ann.press(board, "Undo")).text
    assert "nothing to discard" in (await ann.press(board, "@p-all")).text
    for _ in range(2):
        await ann.press(board, start_of(ann).gaps[0])
    assert run_on(await solve(ann, board)) == (2, 2)


async def test_the_level_comes_down_after_two_that_needed_the_solution(ann):
    for _ in range(2):
        await solve(ann)
    levels = []
    for _ in range(5):
        board = await ann.slash("puzzle")
        levels.append(start_of(ann).deals_left)
        await ann.press(board, "@p-show")
    assert levels == [2, 2, 1, 1, 1]


async def test_the_solution_has_an_idea_and_steps_to_a_win(world, ann):
    board = await ann.slash("puzzle")
    assert "The idea" not in (await ann.press_id(await ann.slash("puzzle"), "p-step:1:0")).text
    await ann.press(board, "Solution")
    assert re.search(r"The idea:\*\* .{15,}\.\n", board.text)
    for _ in range(int(re.search(r"move 0 of (\d+)", board.text)[1])):
        await ann.press(board, "Step")
    assert "The end." in board.text
    assert board.control("Step")["disabled"]
    assert "Puzzles" not in (await ann.slash("stats")).text


async def test_auto_discard_leaves_only_the_choices(ann):
    await ann.slash("preferences", auto_discard=True)
    board, position = await ann.slash("puzzle"), start_of(ann)
    while not position.is_won:
        move = puzzles.outlook(position).line[0]
        await ann.make(board, [move])
        position = rules.discard_all(rules.play(position, move))[0]
    assert run_on(board) == (1, 1)


async def test_a_puzzle_outlasts_a_restart_and_disturbs_no_game(world, ann, bob):
    game = await ann.make(await ann.slash("play"), "d")
    old = await ann.slash("puzzle")
    line = puzzles.outlook(start_of(ann)).line
    await ann.make(await ann.slash("puzzle"), line[:1])
    await world.restart()
    assert "changed nothing" in (await ann.press(old, "@p-deal")).text
    assert "someone else's" in (await bob.press_id(await bob.slash("help"), "p-deal:1:1")).text
    stale = await ann.slash("puzzle")
    await ann.make(old, line[1:])
    assert run_on(await ann.press(stale, "@p-show")) == (1, 1)
    assert (await ann.make(game, "d")).moves == "d d"
    assert await world.audit() == []


async def test_best_runs_have_a_board_without_the_hidden(world, ann, bob):
    for person in (ann, ann, bob, world.in_dm(bob), world.in_dm(bob)):
        await solve(person)
    await ann.press(await ann.slash("puzzle"), "@p-hint")
    listed = (await bob.slash("leaderboard", board="puzzles")).text
    assert "🥇 Ann · **2** in a row (now 0)\n🥈 Bob · **1** in a row (now 1)" in listed
    await world.person("Mod", moderate_members=True).slash("server hide", player=ann)
    assert "Ann" not in (await bob.slash("leaderboard", board="puzzles")).text
    assert await world.audit() == []


async def test_puzzles_are_exported_and_deleted(world, ann):
    await solve(ann)
    board = await ann.slash("puzzle")
    assert [row["outcome"] for row in (await exported(ann))["puzzles"]] == ["solved", None]
    await erase(ann)
    assert world.sql("SELECT * FROM puzzles") == []
    assert "no longer stored" in (await ann.press(board, "@p-deal")).text
    assert run_on(await ann.slash("puzzle")) == (0, 0)
    assert await world.audit() == []


@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE members SET best_puzzle_run = 9",
        "UPDATE puzzles SET presses = 'd'",
        "UPDATE puzzles SET presses = 'x'",
        "UPDATE puzzles SET helped = 1",
    ],
)
async def test_the_audit_catches_a_forged_run(world, ann, forgery):
    await solve(ann)
    world.sql(forgery)
    (problem,) = await world.audit()
    assert "puzzle" in problem


async def test_a_lost_game_offers_its_ending_which_counts_for_no_run(world, ann):
    seed = next(str(s) for s in SHELF[1] if not replay(str(s), autoplay(str(s))).is_won)
    ending = await ann.make(await ann.slash("play", deal=seed), autoplay(seed))
    await ann.slash("puzzle")
    board = await ann.press(ending, "@ending")
    assert board.private
    assert start_of(ann).stock == replay(seed).stock[-4:]
    assert "counts for no run" in (await solve(ann, board)).text
    assert run_on(await ann.slash("puzzle")) == (0, 0)
    given_up = await ann.give_up(await ann.slash("play", deal="1"))
    assert "ending" not in (await ann.press(given_up, "More")).routes
    assert await world.audit() == []


async def test_a_dailys_ending_is_offered_only_after_the_close(world, ann):
    seeds = (f"{number:032x}" for number in itertools.count(2**127))
    seed = next(seed for seed in seeds if puzzles.from_game(seed, autoplay(seed)))
    world.sql("DELETE FROM pool")
    world.sql("INSERT INTO pool (grade, seed) VALUES ('medium', ?)", seed)
    ending = await finish_daily(ann, autoplay)
    assert "ending" not in (await ann.press(ending, "More")).routes
    assert "sealed" in (await ann.press_id(ending, f"ending:{ending.game_id}")).text
    await world.wait(DAY)
    page = await ann.pick(await ann.slash("history"), ending.game_id)
    await solve(ann, await ann.press(page, "@ending"))


@pytest.mark.sweep
async def test_the_library_is_stocked_before_anyone_asks(tmp_path, errors):
    stock_pool(tmp_path)
    async with World(tmp_path, pool_size=1).running() as world:
        for _ in range(1200):
            await asyncio.to_thread(time.sleep, 0.1)
            await world.wait()
            if len(world.sql("SELECT DISTINCT level FROM puzzle_library")) == 3:
                break
        stocked = world.sql("SELECT level, record FROM puzzle_library")
        assert {level for level, _ in stocked} == {1, 2, 3}
        await solve(world.person("Ann"))
        assert world.sql("SELECT level, record FROM puzzles")[0] in stocked
