"""Graded deals and hints, through the real worker process."""

import asyncio
import re

import pytest

from bot.engine import coach
from bot.engine.grading import grade
from bot.engine.records import format_moves
from bot.engine.squad_coach import par
from tests.play.scenes import figures_on, workers
from tests.world import World


async def test_an_empty_pool_still_gives_a_deal_of_the_grade_and_never_twice(tmp_path, errors):
    async with World(tmp_path).running() as world:
        ann, seeds = world.person("Ann"), []
        for difficulty in ("easy", "hard", "easy"):
            board = await ann.slash("play", difficulty=difficulty)
            assert f"Practice · {difficulty}" in board.text
            assert grade(board.seed).grade == difficulty
            seeds.append(board.seed)
            await ann.give_up(board)
        assert len(set(seeds)) == 3


@pytest.mark.sweep
async def test_the_pool_refills_with_its_spares_and_a_deal_for_tomorrows_post(tmp_path, errors):
    async with World(tmp_path, pool_size=1).running() as world:
        admin = world.person("Admin", manage_guild=True)
        await admin.slash("server settings", channel=world.channel)
        world.sql("DELETE FROM pool")
        for _ in range(600):
            if len(spares := world.sql("SELECT grade, seed, par FROM pool")) == 5:
                break
            await asyncio.sleep(0.1)
            await world.wait()
        assert [row[0] for row in spares] == ["easy", "firing-squad", "hard", "medium", "medium"]
        _, seed, stored_par = spares.pop(1)
        assert stored_par == par(seed) is not None
        assert all(grade(seed).grade == name for name, seed, _ in spares)


async def test_a_lost_classic_game_offers_a_deal_that_can_be_won(ann):
    board = await ann.play_out(await ann.slash("play"))
    assert "Practice · easy" in (await ann.press(board, "Easy game")).text


async def test_following_every_hint_plays_the_coachs_game(ann):
    board = await ann.slash("play", deal="2")
    said = set()
    while "Hint" in board.labels:
        await ann.press(board, "Hint")
        verb, card, marked = re.search(
            r"💡 \*\*(\w+) ?(\S+)?(?: into the (marked )?gap)?\.\*\* \w", board.text
        ).groups()
        said.add(verb)
        if verb == "Move" and not marked:
            cells = re.findall(r"<:au_(\w+)\w{4}:", board.text)[:8:2]
            await ann.press(board, cells.index("gap0"))
        await ann.press(board, board.labels.index(card or "Deal"))
    assert said == {"Discard", "Move", "Deal"}
    assert board.moves == format_moves(coach.autoplay("2"))
    best, choices, *_ = figures_on(board)
    assert best == choices > 0, "a hinted move is never charged"


async def test_a_dead_worker_is_replaced_without_failing_the_game(ann):
    board = await ann.slash("play", deal="1")
    await ann.press(board, "Hint")
    (worker,) = workers()
    worker.kill()
    await ann.make(board, "d")
    assert "💡 **Discard" in (await ann.press(board, "Hint")).text
    assert [other.pid != worker.pid for other in workers()] == [True]


async def test_one_player_has_a_limited_share_of_the_worker(world, ann, bob):
    board = await ann.slash("play", deal="1")
    for _ in range(120):
        await ann.press(board, "Hint")
    assert "Try again in 1 s" in (await ann.press(board, "Hint")).text
    assert "💡 **" in (await bob.press(await bob.slash("play", deal="1"), "Hint")).text
    await world.wait()
    assert "💡 **" in (await ann.press(board, "Hint")).text
