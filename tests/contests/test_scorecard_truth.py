"""A scorecard and a challenge say what is so, also after help, deletions and a long time."""

import pytest
from simcord.http import router

from bot.services.play.game_request import GameRequest
from tests.contests.steps import DAY, erase, housekeeping, score, stop_at


@pytest.fixture
async def card(ann):
    return await ann.press(await stop_at(ann, await ann.slash("play", deal="1"), 2), "@beat")


def line_of(name, card):
    return next(line for line in card.text.split("\n") if f"{name} ·" in line)


async def test_hints_and_undone_deals_are_marked_and_a_plain_undo_is_not(world, card, bob):
    cy, di = world.person("Cy"), world.person("Di")
    for person, moves, aid in ((bob, "", "@hint"), (cy, "2 d", "@undo"), (di, "2", "@undo")):
        board = await person.make(await person.press(card, "Play"), moves)
        await person.press(board, aid)
        ending = await person.give_up(board)
    assert "You did not beat the posted score of **2**" in ending.text
    await di.press(card, "Refresh")
    marked = ["💡" in line_of(name, card) for name in ("Ann", "Bob", "Cy", "Di")]
    assert marked == [False, True, True, False]
    assert "💡 with help" in line_of("Bob", card)
    own = await bob.press(await bob.pick(await bob.slash("history"), 2), "@beat")
    assert "💡" in line_of("Bob", own)


async def test_a_game_begun_from_a_position_is_no_first_attempt(world, card, ann, bob):
    begun = await bob.press_id(await bob.slash("help"), "play:" + position_of(1, 2))
    assert begun.moves == "2 d"
    question = await bob.press(card, "Play")
    assert "game in progress" in question.text
    assert "Bob" not in (await bob.press(card, "Refresh")).text
    board = await bob.press(question, "Give it up")
    assert board.moves == ""
    assert "matched the posted score" in (await stop_at(bob, board, 2)).text
    assert "🔁" in line_of("Bob", await bob.press(card, "Refresh"))
    assert "🔁" not in line_of("Ann", card)
    own = await bob.press(await bob.pick(await bob.slash("history"), 2), "@beat")
    assert "🔁" in line_of("Bob", own)


def position_of(game_id, moves):
    return str(GameRequest(position=(game_id, moves)))


async def test_play_on_a_card_whose_poster_is_gone_says_so(world, ann, bob):
    owners = {"1": str(ann.id)}
    world.alter_interactions(lambda payload: payload.update(authorizing_integration_owners=owners))
    daily = await ann.press(await score(ann, 2), "Share")
    beat = await ann.press(await ann.give_up(await ann.slash("play")), "@beat")
    await world.wait(3600)
    await erase(ann)
    for card in (daily, beat):
        answer = await bob.press(card, "Play")
        assert "deleted their data" in answer.text
        assert answer.labels == ["Play today's daily"]
        assert "Ann" not in card.text


async def test_a_share_forced_private_is_explained_and_can_be_made_again(world, ann, monkeypatch):
    owners = {"1": str(ann.id)}
    world.alter_interactions(lambda payload: payload.update(authorizing_integration_owners=owners))
    endings = {"Share": await score(ann, 2), "@beat": await ann.give_up(await ann.slash("play"))}
    read = router.RequestContext.body

    def made_private(context):
        body = read(context)
        return {**body, "data": {**body["data"], "flags": 64}} if body.get("type") == 4 else body

    for label, ending in endings.items():
        with monkeypatch.context() as denied:
            denied.setattr(router.RequestContext, "body", made_private)
            assert "Use External Apps" in (await ann.press(ending, label)).text
        assert not (await ann.press(ending, label)).private
    assert len(world.sql("SELECT * FROM scorecards")) == 2


@pytest.mark.sweep
async def test_old_scorecards_expire_and_cost_a_deletion_nothing(world, card, ann, bob):
    await bob.press(card, "Play")
    await world.wait(32 * DAY)
    await ann.press(await score(ann, 2), "Share")
    await housekeeping(world, 7)
    assert world.sql("SELECT kind FROM scorecards") == [("share",)]
    before = len(world.env.http_requests)
    await erase(ann)
    await world.wait()
    assert sum(r.path.startswith("/channels") for r in world.env.http_requests[before:]) == 1
    await world.wait(32 * DAY)
    await housekeeping(world)
    assert world.sql("SELECT * FROM messages") == world.sql("SELECT * FROM attempts") == []
    assert "over 31 days old" in (await bob.press(card, "Play")).text


@pytest.mark.parametrize("is_open", [True, False])
async def test_a_challenger_sees_their_own_challenge_as_theirs(ann, bob, is_open):
    duel = await ann.slash("duel", **({} if is_open else {"opponent": bob}))
    again = await ann.slash("duel")
    assert "You have offered a duel" in again.text
    assert (f"<@{bob.id}>" in again.stored.content) != is_open
    assert again.labels == ["Withdraw"]
    await ann.press(again, "Withdraw")
    await ann.world.wait()
    assert "called off" in duel.text
    assert "Ann" in duel.text


async def test_a_closed_challenge_names_only_its_host_and_until_they_are_gone(world, ann, bob):
    await bob.slash("daily")
    declined = await bob.press(await ann.slash("duel", opponent=bob), "Decline")
    lapsed = await ann.slash("duel", opponent=bob)
    await world.wait(3600)
    for duel in (declined, lapsed):
        assert "Ann offered a duel of **1 game of medium difficulty**." in duel.text
    await erase(ann)
    await world.wait(60)
    await world.wait(60)
    assert not any(name in it.text for name in ("Ann", "Bob") for it in (declined, lapsed))


async def test_a_waiting_duellist_is_told_that_the_rival_deleted_their_data(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    await stop_at(bob, await bob.press(duel, "Accept"), 1)
    await erase(ann)
    await world.wait()
    notice = world.posts()[-1]
    assert "deleted their data" in notice.text
    assert (world.pings()[-1], notice.labels) == (bob.id, ["See the duel"])

    cy = world.person("Cy")
    await cy.slash("duel", opponent=bob)
    await erase(bob)
    await world.wait()
    assert "Your challenge is off" in world.posts()[-1].text
    assert world.pings()[-1] == cy.id
