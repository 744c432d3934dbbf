"""Graded deals, hints, reviews and replays, through the real worker process."""

import asyncio
import re

import psutil
import pytest

from bot.engine import coach
from bot.engine.grading import grade
from bot.engine.records import format_moves, verify
from tests.world import World


def workers():
    return [p for p in psutil.Process().children() if "worker_main" in " ".join(p.cmdline())]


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
            if len(spares := world.sql("SELECT grade, seed FROM pool")) == 4:
                break
            await asyncio.sleep(0.1)
            await world.wait()
        assert [name for name, _ in spares] == ["easy", "hard", "medium", "medium"]
        assert all(grade(seed).grade == name for name, seed in spares)


async def test_a_lost_classic_game_offers_a_deal_that_can_be_won(ann):
    board = await ann.play_out(await ann.slash("play"))
    assert "Practice · easy" in (await ann.press(board, "Try a deal you can win")).text


async def test_following_every_hint_plays_the_coachs_game(ann):
    board = await ann.slash("play", deal="2")
    said = set()
    while "Hint" in board.labels:
        await ann.press(board, "Hint")
        verb, card, gap = re.search(
            r"Hint: (\w+) ?(\S+)?(?: to column (\d))?\.\*\* \w", board.text
        ).groups()
        said.add(verb)
        if gap:
            await ann.press(board, int(gap) - 1)
        cards = [label.strip("✕←→") for label in board.labels]
        await ann.press(board, cards.index(card or "Deal"))
    assert said == {"discard", "move", "deal"}
    assert board.moves == format_moves(coach.autoplay("2"))


async def test_a_dead_worker_is_replaced_without_failing_the_game(ann):
    board = await ann.slash("play", deal="1")
    await ann.press(board, "Hint")
    (worker,) = workers()
    worker.kill()
    await ann.make(board, "d")
    assert "Hint: discard" in (await ann.press(board, "Hint")).text
    assert [other.pid != worker.pid for other in workers()] == [True]


async def test_one_player_has_a_limited_share_of_the_worker(world, ann, bob):
    board = await ann.slash("play", deal="1")
    for _ in range(120):
        await ann.press(board, "Hint")
    assert "Try again in 1 s" in (await ann.press(board, "Hint")).text
    assert "Hint:" in (await bob.press(await bob.slash("play", deal="1"), "Hint")).text
    await world.wait()
    assert "Hint:" in (await ann.press(board, "Hint")).text


async def test_a_review_parts_skill_from_luck_and_its_winning_line_wins(world, ann):
    board = await ann.make(await ann.slash("play", deal="145"), "d")
    await ann.give_up(board)
    review = await ann.press(board, "Review")
    assert review.private
    assert "Discards left behind\nBefore deal 1:" in review.text
    assert "could have won this deal" in review.text
    await world.restart()
    assert (await ann.press(board, "Review")).text == review.text
    assert not workers(), "a review is worked out once"

    line = await ann.press(review, "Show the winning line")
    await ann.press(line, "End")
    assert "**48** of 48" in line.text


async def test_a_review_shows_each_poor_decision_with_its_board(ann):
    shown = []
    for deal in ("2", "4", "6"):
        board = await ann.play_out(await ann.slash("play", deal=deal))
        review = await ann.press(board, "Review")
        shown += [e["description"] for e in review.stored.embeds if "Better:" in e["description"]]
        assert len(review.stored.embeds) <= 5
    assert shown
    assert all(description.count("<:au_") >= 8 for description in shown)


async def test_a_deal_is_called_impossible_only_when_that_was_proved(ann):
    async def luck(deal):
        board = await ann.give_up(await ann.slash("play", deal=deal))
        return (await ann.press(board, "Review")).stored.embeds[-1]["description"]

    assert "Someone who knew the order of the stock could have won" in await luck("829")
    assert "Nobody could have won this deal" in await luck("50")
    assert "it stopped before trying every line" in await luck("1")


async def test_a_replay_steps_both_ways_by_move_and_by_deal(ann, bob):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 d"))
    replay = await bob.press(board, "Replay")
    assert "move 0 of 5" in replay.text
    assert "Next: discard 2♦" in replay.text
    for label, move in (("Step", 1), ("Deal »", 2), ("Deal »", 5), ("‹ Back", 4), ("« Deal", 2)):
        await bob.press(replay, label)
        assert f"move {move} of 5" in replay.text
    assert f"**{verify('1 2 d').number}** of 48" in replay.text
