"""Duels."""

import re

import pytest

from bot.engine.records import replay
from bot.engine.rules import DEAL
from bot.services import duels
from tests.contests.steps import (
    duel_to,
    lines,
    stop_at,
)
from tests.strategies import casual


async def test_a_duel_hides_scores_until_both_finish_then_tells_its_story(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    theirs = await bob.press(duel, "Accept")
    assert theirs.private
    moves = casual(theirs.seed)
    await bob.make(theirs, moves)
    await world.restart()
    score = replay(theirs.seed, moves).score
    assert "✅ Bob · 1/1" in duel.text
    assert f"**{score}**" not in duel.text + (await bob.press(theirs, "See the duel")).text
    assert "No finished games" in (await ann.slash("stats", player=bob)).text
    assert "sealed" in (await ann.slash("verify", game=theirs.game_id)).text

    mine = await ann.press(duel, "Play")
    deals = [i for i, move in enumerate(moves) if move == DEAL]
    dealt = next(n for n in range(3, 12) if deals[n] - deals[n - 1] > 1)
    await ann.give_up(await ann.make(mine, [*moves[: deals[dealt - 1] + 1], DEAL]))
    assert "Review" in mine.labels
    assert "Bob wins!" in duel.text
    assert f"Bob · **{score}**" in duel.text
    assert f"chose differently after deal {dealt}" in duel.text
    assert "Bob **1–0** Ann" in duel.text
    assert world.pings() == [bob.id, ann.id, bob.id]
    assert "1 won, 0 drawn, 0 lost" in await bob.stats()

    assert "for those two" in (await world.person("Cy").press(duel, "Rematch")).text
    rematch = await bob.press(duel, "Rematch")
    assert "already have" in (await ann.press(duel, "Rematch")).text
    await ann.play_out(await ann.press(rematch, "Accept"))
    await bob.play_out(await bob.press(rematch, "Play"))
    assert all(part in rematch.text for part in ("A draw", "the same way", "**1–0** Ann, 1 drawn"))
    assert world.pings()[3:] == [ann.id, bob.id, ann.id]


async def test_an_open_challenge_of_three_deals_goes_to_whoever_accepts(world, ann, bob):
    duel, cy = await ann.slash("duel", deals=3), world.person("Cy")
    assert "your own challenge" in (await ann.press(duel, "Accept")).text
    assert "Only the challenger" in (await cy.press(duel, "Withdraw")).text
    for person, label in ((bob, "Accept"), (ann, "Play")):
        board = await person.press(duel, label)
        for deal in (1, 2, 3):
            assert f"game {deal} of 3" in board.text
            await person.play_out(board, style=person is bob)
            if deal < 3:
                await person.press(board, "Next")
        if person is bob:
            assert "between two others" in (await cy.press(duel, "Play")).text
    assert len(re.findall(r"Game \d \(\d+–\d+\)", duel.text)) == 3
    assert world.pings() == [ann.id, bob.id]


async def test_oneself_a_bot_and_a_third_party_are_refused(world, ann, bob):
    robot = world.person("Robot", user=world.env.create_user("robot", bot=True))
    assert "yourself" in (await ann.slash("duel", opponent=ann)).text
    assert "Bots don't duel" in (await ann.slash("duel", opponent=robot)).text
    duel = await ann.slash("duel", opponent=bob)
    assert "for someone else" in (await world.person("Cy").press(duel, "Accept")).text


async def test_challenges_are_declined_withdrawn_or_lapse_and_repeats_are_limited(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    assert "still open" in (await ann.slash("duel", opponent=bob)).text
    assert "declined" in (await bob.press(duel, "Decline")).text
    duel = await ann.slash("duel", opponent=bob)
    await world.wait(duels.ANSWER_SECONDS)
    assert "lapsed" in duel.text
    assert "Give it an hour" in (await ann.slash("duel", opponent=bob)).text
    for _ in range(3):
        assert "called off" in (await ann.press(await ann.slash("duel"), "Withdraw")).text
    assert "an hour" in (await ann.slash("duel")).text
    assert world.pings() == [bob.id] * 2
    await world.wait(3600)
    assert "Accept" in (await ann.slash("duel", opponent=bob)).labels


async def test_a_player_who_walks_away_loses_at_the_deadline_and_blocks_nobody(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    await bob.play_out(await bob.press(duel, "Accept"))
    assert "Accept" in (await bob.slash("duel")).labels
    await world.wait(duels.PLAY_SECONDS)
    assert "Bob wins!" in duel.text
    assert "Ann · **0**" in duel.text


async def test_a_duel_whose_message_was_deleted_is_brought_back(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    board = await bob.press(duel, "Accept")
    world.env.backend.delete_message(world.channel.id, duel.id)
    await bob.play_out(board)
    mine = await ann.play_out(await ann.press(await ann.slash("duel"), "Play"))
    assert "A draw" in (await ann.press(mine, "See the duel")).text


async def test_accepting_a_duel_withdraws_ones_own_challenge(ann, bob):
    own = await ann.slash("duel")
    await ann.press(await bob.slash("duel"), "Accept")
    assert "called off" in own.text


async def test_the_one_who_waits_is_told_and_the_last_to_finish_is_shown(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    theirs = await bob.press(duel, "Accept")
    (accepted,) = world.posts()
    assert accepted.text.startswith(f"<@{ann.id}>\n⚔️ Bob accepted the duel.")
    assert "once you have both finished" in (await stop_at(bob, theirs, 5)).text
    mine = await stop_at(ann, await ann.press(accepted, "Play"), 3)
    scores = "🏆 Bob · **5**\n▫️ Ann · **3**"
    assert (lines(mine)[0], mine.labels[0]) == ("## ⚔️ Bob wins!", "Rematch")
    assert scores in mine.text
    assert "Fingerprint" not in duel.text
    result = f"⚔️ **Bob wins!**\n{scores}"
    await world.restart()
    await world.wait(600)
    assert [post.text for post in world.posts()[1:]] == [f"<@{bob.id}>\n{result}"]


@pytest.mark.parametrize("host_wins", [True, False])
async def test_each_games_scores_run_in_the_order_of_the_names(ann, bob, host_wins):
    duel = await ann.slash("duel", opponent=bob, deals=3)
    winner, loser = (ann, bob) if host_wins else (bob, ann)
    for person, label in ((bob, "Accept"), (ann, "Play")):
        board = await person.press(duel, label)
        for cards in (4, 1, 3) if person is winner else (2, 3, 0):
            await stop_at(person, board, cards)
            if "Next" in board.labels[0]:
                await person.press(board, "Next")
    assert lines(duel)[1:3] == [f"🏆 {winner.name} · **8**", f"▫️ {loser.name} · **5**"]
    assert re.findall(r"\((\d–\d)\)", duel.text) == ["4–2", "1–3", "3–0"]
    assert f"{winner.name} **1–0** {loser.name}" in duel.text


async def test_a_waiting_challenge_is_shown_before_one_is_sent(world, ann, bob):
    await ann.slash("duel", opponent=bob)
    assert (await bob.slash("duel", opponent=ann)).labels == ["Accept", "Decline"]
    cy = world.person("Cy")
    first = await bob.slash("duel", opponent=cy, deals=3)
    assert first.private
    assert "waiting for you" in first.text
    assert "Ann challenges you" in first.text
    sent = await bob.press(first, "Send my challenge")
    assert "Bob challenges you to **3 games of medium difficulty**" in sent.text
    assert world.pings() == [bob.id, cy.id]


async def test_an_unseen_result_is_shown_first_and_once(ann, bob):
    await duel_to(ann, bob, 3, 1)
    news = await bob.slash("duel")
    assert "the result of your last duel" in news.text
    assert "Ann wins!" in news.text
    for person in (bob, ann):
        assert (await person.slash("duel")).labels == ["Accept", "Withdraw"]


async def test_a_duel_to_which_neither_came_is_no_draw(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    await bob.press(duel, "Accept")
    await world.wait(duels.PLAY_SECONDS)
    assert "Neither played" in duel.text
    assert "draw" not in duel.text + world.posts()[-1].text
    assert sorted(world.pings()[2:]) == sorted([ann.id, bob.id])
    for person in (ann, bob):
        assert "Duels" not in await person.stats()
    assert await world.audit() == []


async def test_a_no_show_loses_even_to_a_score_of_nothing(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    await bob.give_up(await bob.press(duel, "Accept"))
    await world.wait(duels.PLAY_SECONDS)
    assert "Bob wins!" in duel.text
    assert "Ann did not play in time." in duel.text
    assert "🏆" not in duel.text
    assert "0 won, 0 drawn, 1 lost" in await ann.stats()
    assert await world.audit() == []


async def test_a_draw_offers_a_rematch_of_three_deals(world, ann, bob):
    duel = await duel_to(ann, bob, 2, 2)
    assert duel.labels[0] == world.posts()[-1].labels[0] == "Three-game rematch"
    rematch = await bob.press(duel, "Three-game")
    assert rematch.text.startswith(f"<@{ann.id}>")
    assert "game 1 of 3" in (await ann.press(rematch, "Accept")).text


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (403, 50001), (400, 50083)])
async def test_a_refused_edit_does_not_end_a_duels_updates(world, ann, bob, status, code):
    duel = await ann.slash("duel", opponent=bob)
    theirs = await bob.press(duel, "Accept")
    world.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=None)
    await stop_at(bob, theirs, 2)
    await world.wait(60)
    assert "✅" not in duel.text
    world.env.backend.faults.clear()
    await world.wait(600)
    assert "✅ Bob" in duel.text
    await stop_at(ann, await ann.press(duel, "Play"), 1)
    assert "Bob wins!" in duel.text


async def test_a_challenge_to_a_hidden_player_says_you_only_to_them(admin, ann, bob):
    await admin.slash("server hide", player=bob)
    duel = await ann.slash("duel", opponent=bob)
    assert "Ann challenges a hidden player to" in duel.text
    assert "Bob" not in duel.text


async def test_giving_up_is_not_told_as_a_different_choice(ann, bob):
    assert "One player stopped early." in (await duel_to(ann, bob, 9, 0)).text
