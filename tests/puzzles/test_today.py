"""Today's puzzle: one for each server, one try that counts, and a sealed solution."""

import asyncio

import pytest

from bot.services.context import Player
from bot.services.daily import dailies
from bot.services.puzzles import starting
from bot.storage.contests import Contest
from tests.habits import DAY, erase, exported, finish_daily
from tests.puzzles.scenes import begin, lose, solve, start_of, stock_library, todays

COUNTS, PRACTICE = "At the first try, so it counts", "That was practice"


@pytest.fixture
def world(world):
    """It is Thursday, so level 2."""
    stock_library(world)
    return world


@pytest.fixture
async def manager(world):
    """Of a server that has the morning post."""
    manager = world.person("Mod", manage_guild=True, moderate_members=True)
    await manager.slash("server settings", channel=world.channel)
    await world.wait()
    return manager


async def test_a_server_shares_one_puzzle_and_other_servers_and_dms_have_theirs(world, ann, bob):
    elsewhere = world.person("Ann", world.add_server(), ann.actor.user)
    starts = []
    for person in (ann, bob, elsewhere, world.in_dm(ann), world.in_dm(bob)):
        board = await todays(person)
        assert board.private
        assert "Puzzle of Thu 1 Jan 2026 · level 2" in board.text
        starts.append(start_of(person))
    assert [starts.index(start) for start in starts] == [0, 0, 2, 3, 3]
    await todays(ann)
    assert world.sql("SELECT count(*) FROM puzzles") == [(5,)]


def test_it_gets_harder_through_the_week():
    days = [
        Contest(0, 0, "daily", f"2026-01-{n:02}", None, 1, "", "open", 0, 0) for n in range(5, 12)
    ]
    assert [starting.level_of_day(day) for day in days] == [0, 1, 1, 2, 2, 3, 3]


async def test_the_post_the_dailys_ending_and_the_ladder_lead_to_it(world, manager, ann):
    for page in (world.posts()[-1], await finish_daily(ann), await ann.slash("puzzle")):
        board = await begin(ann, await ann.press(page, "@p-today"))
        assert (board.private, "Only your first try counts" in board.text) == (True, True)


async def test_nothing_gives_it_away_until_the_close(world, ann, bob):
    await solve(ann, await todays(ann))
    board = await todays(bob)
    assert "p-hint" not in board.routes
    assert "The solution opens when" in (await bob.press(board, "Solution")).text
    assert "The solution opens when" in (await bob.press(await lose(bob, board), "Solution")).text
    at = board.control("Try again")["custom_id"].removeprefix("p-undo:").removesuffix(":1")
    forged = [
        (bob, f"p-hint:{at}"),
        (bob, f"p-show:{at}"),
        (bob, "p-answer:1:0"),
        (ann, "p-step:1:0"),
    ]
    for person, custom_id in forged:
        answer = await person.press_id(await person.slash("help"), custom_id)
        assert "The solution opens when" in answer.text
    (row,) = (await exported(ann))["puzzles"]
    assert (row["record"], row["presses"], row["outcome"]) == (None, None, "solved")
    assert world.sql("SELECT * FROM puzzle_library JOIN daily_puzzles USING (record)") == []

    await world.wait(DAY)
    assert (await exported(ann))["puzzles"][0]["presses"]
    assert "The idea" in (await bob.press(await bob.press(board, "Try again"), "Solution")).text
    outsider = world.person("Cy", world.add_server())
    answer = await outsider.press_id(await outsider.slash("help"), "p-answer:1:0")
    assert "The idea" not in answer.text


async def test_yesterdays_messages_stay_true_and_lead_straight_to_the_solution(world, ann, bob):
    solved, left_open = await solve(ann, await todays(ann)), await todays(bob)
    assert "<t:" not in solved.text + left_open.text
    await world.wait(DAY)
    assert "The idea" in (await ann.press(solved, "Solution")).text
    assert "The idea" in (await bob.press(left_open, "Solution")).text
    cy = world.person("Cy")
    lesson = await cy.press_id(await cy.slash("help"), "p-today")
    assert "Guided game" in lesson.text
    assert "The idea" in (await cy.press(lesson, "Yesterday's solution")).text


async def test_it_is_never_one_that_the_ladder_has_served(world, ann):
    world.sql("UPDATE puzzle_library SET served = record NOT LIKE '347 %'")
    await todays(ann)
    assert world.sql("SELECT substr(record, 1, 4) FROM daily_puzzles") == [("347 ",)]


async def test_the_next_post_names_first_tries_and_obeys_hiding_and_deletion(
    world, manager, ann, bob
):
    cy, di = world.person("Cy"), world.person("Di")
    for person in (ann, bob):
        assert COUNTS in (await solve(person, await todays(person))).text
    second = await cy.press(await lose(cy, await todays(cy)), "Try again")
    assert "first try is over" in second.text
    assert PRACTICE in (await solve(cy, second)).text
    late = await todays(di)
    await world.wait(DAY)
    assert PRACTICE in (await solve(di, late)).text

    post = world.posts()[-1]
    assert "Puzzle solved by Ann and Bob\n" in post.text
    solution = await di.press(post, "@p-answer")
    assert (solution.private, "The idea" in solution.text) == (True, True)
    assert "move 1 of" in (await di.press(solution, "Step")).text
    await manager.slash("server hide", player=ann)
    await world.wait()
    assert "Puzzle solved by Bob\n" in post.text
    await erase(bob)
    await world.wait()
    assert "Nobody solved" in post.text
    assert await world.audit() == []


async def test_dms_get_yesterdays_solution_without_names(world, ann, bob):
    await solve(world.in_dm(ann), await todays(world.in_dm(ann)))
    await world.wait(DAY)
    bob = world.in_dm(bob)
    solution = await bob.press(await todays(bob), "@p-answer")
    assert "Solved by 1 player" in solution.text
    assert "Ann" not in solution.text


async def test_it_leaves_the_run_and_the_level_alone(world, ann):
    await solve(ann)
    await lose(ann, await todays(ann))
    assert "warm-up" in (board := await ann.slash("puzzle")).text
    assert "Solved in a row: 1 (your best: 1)" in board.text
    assert await world.audit() == []


async def test_deleting_ones_data_gives_no_second_first_try(world, ann):
    await lose(ann, await todays(ann))
    await erase(ann)
    assert PRACTICE in (await solve(ann, await todays(ann))).text
    await erase(ann)
    assert await world.audit() == []
    await world.wait(DAY)
    assert world.sql("SELECT * FROM spent_puzzles") == []
    assert COUNTS in (await solve(ann, await todays(ann))).text


@pytest.mark.sweep
async def test_a_server_that_plays_only_the_puzzle_keeps_its_posts(world, manager, ann):
    for _ in range(4):
        await todays(ann)
        await world.wait(DAY)
    assert "p-today" in world.posts()[-1].routes


async def test_each_of_23_servers_that_close_together_has_its_own_puzzle_and_first_try(world):
    ctx = world.env.bot.ctx
    for seed in range(1, 24):  # openings stand in for puzzles, as none is played
        world.sql("INSERT INTO puzzle_library (level, record) VALUES (2, ?)", f"{seed} d")

    async def ask(server_id):
        daily = await dailies.current(ctx, server_id)
        return (await starting.of_day(ctx, Player(1, server_id, "Ann"), daily)).row

    tries = await asyncio.gather(*map(ask, range(23)))
    assert [(it.server_id, it.helped) for it in tries] == [(number, 0) for number in range(23)]
    assert len({it.record for it in tries}) == 23
