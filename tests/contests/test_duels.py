"""Duels."""

import re

from bot.engine.records import replay
from bot.engine.rules import DEAL
from bot.services.contests import duels
from tests.strategies import casual


def pings(world):
    bodies = [
        r.json.get("data") or r.json for r in world.env.http_requests if isinstance(r.json, dict)
    ]
    allowed = [body["allowed_mentions"] for body in bodies if body.get("allowed_mentions")]
    assert not any(mentions["parse"] for mentions in allowed)
    return [int(user) for mentions in allowed for user in mentions.get("users", ())]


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
    assert f"parted after deal {dealt}" in duel.text
    assert "Ann **0–1** Bob" in duel.text
    assert pings(world) == [bob.id]
    assert "1 won, 0 drawn, 0 lost" in (await bob.slash("stats")).text

    assert "for those two" in (await world.person("Cy").press(duel, "Rematch")).text
    rematch = await bob.press(duel, "Rematch")
    assert "already have" in (await ann.press(duel, "Rematch")).text
    await ann.play_out(await ann.press(rematch, "Accept"))
    await bob.play_out(await bob.press(rematch, "Play"))
    assert all(part in rematch.text for part in ("A draw", "never parted", "**1–0** Ann, 1 drawn"))
    assert pings(world) == [bob.id, ann.id]


async def test_an_open_challenge_of_three_deals_goes_to_whoever_accepts(world, ann, bob):
    duel, cy = await ann.slash("duel", deals=3), world.person("Cy")
    assert "your own challenge" in (await ann.press(duel, "Accept")).text
    assert "Only the challenger" in (await cy.press(duel, "Withdraw")).text
    for person, label in ((bob, "Accept"), (ann, "Play")):
        board = await person.press(duel, label)
        for deal in (1, 2, 3):
            assert f"game {deal} of 3" in board.text
            await person.play_out(board, style=person.id)
            if deal < 3:
                await person.press(board, "Next")
        if person is bob:
            assert "between two others" in (await cy.press(duel, "Play")).text
    assert len(re.findall(r"Game \d \(\d+–\d+\)", duel.text)) == 3
    assert pings(world) == []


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
        assert "withdrawn" in (await ann.press(await ann.slash("duel"), "Withdraw")).text
    assert "an hour" in (await ann.slash("duel")).text
    assert pings(world) == [bob.id] * 2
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
    assert "withdrawn" in own.text
