"""/puzzle: solving, failing, runs, levels, and the endings of lost games."""

import asyncio
import itertools
import re
import time

import pytest

from bot.engine import puzzles, rules
from bot.engine.cards import CARDS
from bot.engine.coach import autoplay
from bot.engine.puzzles import Trick
from bot.engine.records import replay
from bot.engine.rules import DEAL, Shift
from bot.services.context import Player
from bot.services.puzzles import solving, starting
from bot.ui.screen import BLUE, GREY
from cogs.play import guided_game
from cogs.puzzles.lessons import EXAMPLES
from tests.habits import DAY, erase, exported, finish_daily
from tests.puzzles.scenes import LIBRARY, begin, solve, start_of, stock_library
from tests.strategies import legal_moves
from tests.world import World, stock_pool


@pytest.fixture
def world(world):
    """With a stocked library, so that no test waits for a search."""
    stock_library(world)
    return world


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


def run_on(board):
    return tuple(map(int, re.search(r"in a row: (\d+) \(your best: (\d+)", board.text).groups()))


async def test_the_coming_cards_stand_under_the_columns_that_they_land_on(world, ann):
    await ann.slash("preferences", text_board=True)
    for rung in (0, 0, 1, 1, 2, 2, 3):
        board, level = await begin(ann), max(rung, 1)
        start = start_of(ann)
        assert board.private
        assert (f"Puzzle · level {rung}" if rung else "Puzzle · warm-up") in board.text
        assert start.deals_left == level
        rows = re.findall(r"from left to right: (.+)\.", board.text)
        suits = [re.findall("club|diamond|heart|spade", row.lower()) for row in rows]
        assert [len(row) for row in suits] == [4] * level
        names = dict(zip("CDHS", ("club", "diamond", "heart", "spade"), strict=True))
        keys = {card: key for key, card in CARDS.items()}
        assert list(itertools.chain(*suits)) == [names[keys[card][1]] for card in start.stock]
        await solve(ann, board)
    assert run_on(board) == (7, 7)
    assert len(set(world.sql("SELECT record FROM puzzles"))) == 7
    assert await world.audit() == []


async def test_any_winning_line_counts(ann):
    board = await ann.slash("puzzle")
    position = start_of(ann)
    for expected in puzzles.winning_line(position):
        others = [move for move in legal_moves(position) if move != expected]
        if lines := [(m, *rest) for m in others if (rest := any_win(rules.play(position, m)))]:
            break
        await ann.make(board, [expected])
        position = rules.play(position, expected)
    await ann.make(board, lines[0])
    assert "adds to your run" in board.text
    assert run_on(board) == (1, 1)


@pytest.mark.parametrize("budget", [solving.QUICK_BUDGET, 1])  # with 1, the worker is asked
async def test_no_win_left_is_said_exactly_when_it_is_so(world, ann, monkeypatch, budget):
    monkeypatch.setattr(solving, "QUICK_BUDGET", budget)
    board = await ann.slash("puzzle")
    start, verdicts = start_of(ann), set()
    for move in legal_moves(start):
        await ann.make(board, [move])
        is_lost = any_win(rules.play(start, move)) is None
        assert ("No win is left" in board.text) == is_lost
        assert ("with no gap left" in board.text) == is_lost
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
    assert "A losing move, Undo or help ends the run" in board.text
    if slip == "undo":
        await ann.make(board, puzzles.winning_line(start_of(ann))[:1])
        await ann.press(board, "Undo")
    elif slip == "dead end":
        assert "ends your run of **1**" in (await ann.make(board, [DEAL])).text
        await ann.press(board, "Try again")
    else:
        await ann.press(board, {"hint": "@p-hint", "solution": "@p-show"}[slip])
    assert run_on(board) == (0, 1)
    assert ("ends your run of **1**" in board.text) == (slip != "dead end")
    if slip != "solution":
        assert run_on(await solve(ann, board)) == (0, 1)
    assert run_on(await solve(ann, await ann.press(board, "Next puzzle"))) == (1, 1)
    solved = 2 if slip == "solution" else 3
    assert f"Puzzles: {solved} solved · **1** in a row (best 1)" in await ann.stats()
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
    reached = [re.findall(r"reached level (\d)", (await solve(ann)).text) for _ in range(4)]
    assert reached == [[], ["1"], [], ["2"]]
    eased = ["easier" in (await ann.press(await begin(ann), "@p-show")).text for _ in range(7)]
    assert eased == [False, True, False, True, False, False, False]
    levels = [level for (level,) in ann.world.sql("SELECT level FROM puzzles ORDER BY id")]
    assert levels[4:] == [2, 2, 1, 1, 0, 0, 0]


async def test_the_solution_has_an_idea_and_steps_to_a_win(world, ann):
    board = await ann.slash("puzzle")
    assert "The idea" not in (await ann.press_id(await ann.slash("puzzle"), "p-step:1:0")).text
    await ann.press(board, "Solution")
    assert re.search(r"The idea:\*\* .{15,}\.\n", board.text)
    for _ in range(int(re.search(r"move 0 of (\d+)", board.text)[1])):
        await ann.press(board, "Step")
    assert "The end." in board.text
    assert board.control("Step")["disabled"]
    assert "Puzzles" not in await ann.stats()


async def test_auto_discard_leaves_only_the_choices(ann):
    await ann.slash("preferences", auto_discard=True)
    board, position = await ann.slash("puzzle"), start_of(ann)
    while not position.is_won:
        move = puzzles.winning_line(position)[0]
        await ann.make(board, [move])
        position = rules.discard_all(rules.play(position, move))[0]
    assert run_on(board) == (1, 1)


async def test_auto_discard_goes_on_to_the_win_after_a_hint(ann):
    await ann.slash("preferences", auto_discard=True)
    board, position = await ann.press(await ann.slash("puzzle"), "@p-hint"), start_of(ann)
    while not position.is_won:
        move = puzzles.winning_line(position)[0]
        await ann.make(board, [move])
        position = rules.discard_all(rules.play(position, move))[0]
    assert "Solved!" in board.text


async def test_a_hinted_card_goes_to_the_marked_gap_and_not_the_first(world, ann):
    two_gaps = (
        "13095 2 d 1 4 2 3-2 3 d 2 4 3 1-3 3 d 1 3 2-3 2 4-2 d 4 1 d 1 2 2 4 d 4 4 2-4 1 d 4 "
        "d 1 2 2 4 d 2 1 1 3 d 1 2 2 1"
    )
    world.sql("DELETE FROM puzzle_library")
    world.sql("INSERT INTO puzzle_library (level, record) VALUES (0, ?)", two_gaps)
    board = await ann.press(await begin(ann), "@p-hint")
    assert start_of(ann).gaps == [0, 1]
    assert "into the marked gap.**" in board.text
    await ann.press(board, 3)
    assert world.sql("SELECT presses FROM puzzles") == [("4-2",)]


async def test_every_card_that_can_move_is_blue(world, ann):
    world.sql("DELETE FROM puzzle_library WHERE record NOT LIKE '216 %'")
    board, start = await ann.slash("puzzle"), start_of(ann)
    assert any(len(column) == 1 for column in start.columns)
    assert {board.control(i)["style"] for i in range(4) if start.columns[i]} == {BLUE}


async def test_a_failed_line_shows_the_card_that_blocks_the_win(world, ann):
    world.sql("DELETE FROM puzzle_library WHERE record NOT LIKE '216 %'")
    await ann.slash("preferences", text_board=True)
    board = await ann.make(await ann.slash("puzzle"), [Shift(2, 1)])
    assert "Playing on would end like this" in board.text
    assert "ace of clubs, on ace of hearts" in board.text
    assert "A♣ blocks A♥, with no gap left." in board.text


async def test_the_example_is_offered_until_a_puzzle_is_solved(ann):
    board = await ann.slash("puzzle")
    first = board.text
    await ann.press(await ann.press(board, "🎓"), "Skip")
    assert board.text == first
    await solve(ann, board)
    assert "p-lesson" not in (await ann.slash("puzzle")).routes


async def test_the_lone_card_is_taught_when_it_is_first_needed(ann):
    for _ in range(2):
        await solve(ann)
    example = await ann.slash("puzzle")
    assert "move a card that stands alone" in example.text
    await solve(ann, await ann.press(example, "Skip"))
    assert "Puzzle · level 1" in (await ann.slash("puzzle")).text


async def test_a_held_discard_is_taught_by_the_first_ending_that_needs_one(ann):
    seed = "64"
    ending = await ann.make(await ann.slash("play", deal=seed), autoplay(seed))
    assert "keep a card that could go" in (await ann.press(ending, "@ending")).text


@pytest.mark.parametrize("trick", Trick)
async def test_an_example_needs_its_trick_and_leads_back_to_the_puzzle(ann, trick):
    columns, coming, lessons, _ = EXAMPLES[trick]
    start = guided_game.positions_for(columns, coming, lessons)[0]
    assert puzzles.trick_needed(start) is trick
    if trick is Trick.DIG:  # as its closing words say
        assert not any(any_win(rules.play(start, move)) for move in (DEAL, Shift(2, 3)))
    await ann.slash("puzzle")
    board = await ann.press_id(await ann.slash("help"), f"p-lesson:1:{trick}:0:0")
    assert "Not that one" in (await ann.press(board, "Discard all")).text
    for _ in lessons:
        (lit,) = [index for index, it in enumerate(board.controls) if it["style"] != GREY]
        await ann.press(board, lit)
    assert "You won" in board.text
    assert run_on(await solve(ann, await ann.press(board, "On to the puzzle"))) == (1, 1)


async def test_the_export_keeps_an_open_puzzles_record_back(ann):
    await solve(ann)
    await ann.slash("puzzle")
    assert [bool(row["record"]) for row in (await exported(ann))["puzzles"]] == [True, False]


async def test_deleting_ones_data_brings_no_puzzle_back(world, ann):
    await solve(ann)
    await ann.slash("puzzle")
    seen = set(world.sql("SELECT record FROM puzzles"))
    await erase(ann)
    assert not seen & set(world.sql("SELECT record FROM puzzle_library"))
    await ann.slash("puzzle")
    assert not seen & set(world.sql("SELECT record FROM puzzles"))


async def test_asking_in_a_server_and_a_dm_at_once_opens_two_puzzles(world, ann):
    places = [Player(ann.id, server_id, "Ann") for server_id in (0, 0, world.channel.guild.id)]
    await asyncio.gather(*(starting.on_ladder(world.env.bot.ctx, it) for it in places))
    assert world.sql("SELECT count(*), count(DISTINCT record) FROM puzzles") == [(2, 2)]


@pytest.mark.parametrize(("first", "counted"), [("solved", True), ("shown", False)])
async def test_an_ending_counts_only_as_it_was_first_finished(ann, first, counted):
    ending = await ann.make(await ann.slash("play", deal="442"), autoplay("442"))
    board = await begin(ann, await ann.press(ending, "@ending"))
    await (solve(ann, board) if first == "solved" else ann.press(board, "Solution"))
    await solve(ann, await ann.press(ending, "@ending"))
    said = re.findall(r"Puzzles: (\d+) solved", await ann.stats())
    assert said == ["1"] * counted


async def test_a_puzzle_outlasts_a_restart_and_disturbs_no_game(world, ann, bob):
    game = await ann.make(await ann.slash("play"), "d")
    old = await ann.slash("puzzle")
    line = puzzles.winning_line(start_of(ann))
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
    await ann.press(await begin(ann), "@p-hint")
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
    problems = await world.audit()
    assert problems
    assert all("puzzle" in problem for problem in problems)


async def test_a_lost_game_offers_its_ending_which_counts_for_no_run(world, ann):
    seed = next(str(s) for s in LIBRARY[1] if not replay(str(s), autoplay(str(s))).is_won)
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
            if len(world.sql("SELECT DISTINCT level FROM puzzle_library")) == 4:
                break
        stocked = world.sql("SELECT level, record FROM puzzle_library")
        assert {level for level, _ in stocked} == {0, 1, 2, 3}
        await solve(world.person("Ann"))
        assert world.sql("SELECT level, record FROM puzzles")[0] in stocked
