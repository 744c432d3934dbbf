"""Showing a daily's result to the channel."""

import discord

from tests.contests.steps import (
    DAY,
    duel_to,
    erase,
    full_score,
    score,
)
from tests.habits import deny


async def test_the_end_shows_place_and_streak_and_shares_no_card(ann, bob):
    await bob.give_up(await bob.slash("daily"))
    board = await ann.play_out(await ann.slash("daily"))
    assert "**1st** of 2 so far" in board.text
    assert "Streak: **1 day**" in board.text
    shared = await ann.press(board, "Share")
    assert not shared.private
    title, result, squares = shared.text.split("\n")
    assert title == "**Daily · Thu 1 Jan 2026 · medium**"
    assert result == f"Ann · **{full_score(board.seed)}**/48 · 1st of 2 so far"
    assert len(squares) == 12
    assert set(squares) <= set("⬛🟨🟩🟪")
    assert (await bob.press(shared, "Play")).private


async def test_a_daily_is_shared_once_even_after_a_restart(world, ann):
    board = await score(ann, 2)
    assert (await ann.press(board, "Share")).text.endswith("🏳️ Given up")
    await world.restart()
    again = await ann.press(await ann.slash("daily"), "Share")
    assert again.private
    assert "already shared" in again.text


async def test_a_share_that_discord_did_not_take_is_posted_by_the_bot(world, ann):
    board = await score(ann, 2)
    world.env.inject_error("POST", "/interactions/*", status=502, times=1)
    assert "no need to ask again" in (await ann.press(board, "Share")).text
    (shared,) = world.posts()
    assert "Ann · **2**" in shared.text


async def test_where_the_bot_cannot_post_it_such_a_share_can_be_pressed_again(world, ann):
    board = await score(ann, 2)
    await deny(world, world.channel, send_messages=True)
    world.env.inject_error("POST", "/interactions/*", status=502, times=1)
    assert "didn't take" in (await ann.press(board, "Share")).text
    assert not (await ann.press(board, "Share")).private


async def test_an_old_dailys_share_shows_the_streak_and_place_of_its_own_day(world, ann):
    boards = []
    for _ in range(3):
        boards.append(await ann.play_out(await ann.slash("daily")))
        await world.wait(DAY)
    first, second = [(await ann.press(board, "Share")).text for board in boards[:2]]
    assert "🔥" not in first
    assert second.split("\n")[1].endswith(" · 1st of 1 · 🔥 2")


async def test_nobody_shares_anothers_daily(ann, bob):
    board = await score(ann, 2)
    refusal = await bob.press_id(await score(bob, 1), f"share:{board.game_id}")
    assert refusal.private
    assert not (await ann.press(board, "Share")).private


async def test_a_hidden_player_cannot_share_from_a_button_that_they_already_had(ann, admin):
    board = await score(ann, 2)
    await admin.slash("server hide", player=ann)
    refusal = await ann.press(board, "Share")
    assert refusal.private
    assert "hidden you" in refusal.text
    assert "Share" not in (await ann.slash("daily")).labels


async def test_a_member_who_may_not_write_gets_no_public_answer_to_a_button(world, ann, bob):
    board, duel = await score(ann, 2), await duel_to(ann, bob, 2, 1)
    muted = True

    def mute(payload):
        held = discord.Permissions(int(payload["member"]["permissions"]))
        held.send_messages = not muted
        payload["member"]["permissions"] = str(held.value)

    world.alter_interactions(mute)
    for message, label in ((board, "Share"), (duel, "Rematch")):
        refusal = await ann.press(message, label)
        assert refusal.private
        assert "may not send" in refusal.text
    assert (await ann.press(await ann.slash("leaderboard", board="wins"), "Play")).private
    assert world.sql("SELECT state FROM contests WHERE kind = 'duel'") == [("closed",)]
    muted = False
    assert not (await ann.press(board, "Share")).private


async def test_a_shared_daily_loses_a_hidden_or_deleted_players_name(world, ann, admin):
    shared = await ann.press(await score(ann, 2), "Share")
    await admin.slash("server hide", player=ann)
    await world.wait()
    assert "A hidden player · **2**/48" in shared.text
    await admin.slash("server unhide", player=ann)
    await world.wait()
    assert "Ann · **2**/48" in shared.text
    await erase(ann)
    await world.wait()
    assert shared.text == "This scorecard is no longer stored."
