"""People who press on a friend's install, or are only challenged, can be forgotten."""

import pytest

from tests.contests.steps import housekeeping, score, stop_at, tables_holding
from tests.world import Seen


@pytest.fixture
def friends(world):
    """Ann has installed the app, and Bob has not."""
    owners = {}
    world.alter_interactions(lambda payload: payload.update(authorizing_integration_owners=owners))
    chat = world.group_dm()
    ann, bob = world.person("Ann", chat), world.person("Bob", chat)
    owners["1"] = str(ann.id)
    return ann, bob


async def circle(ann):
    return await ann.press(await score(ann, 2), "@share"), "Play"


async def scorecard(ann):
    return await ann.press(await ann.give_up(await ann.slash("play")), "@beat"), "Play"


async def duel(ann):
    return await ann.slash("duel"), "Accept"


async def shared_board(ann):
    return await ann.slash("play", together=True, deal="1"), 1


@pytest.mark.parametrize("posting", [circle, scorecard, duel, shared_board])
async def test_a_friend_without_the_app_can_delete_what_their_press_stored(world, friends, posting):
    ann, bob = friends
    answers = await bob.click(*await posting(ann))
    seen = [Seen(world, it.channel_id, it.id) for it in answers.followups]
    (note,) = [it for it in seen if it.labels == ["Privacy", "Get the app"]]
    assert note.private
    assert "integration_type=1" in note.control("Get the app")["url"]
    assert not any("/daily" in it.text for it in seen)
    assert tables_holding(world, bob.id)
    page = await bob.press(note, "Privacy")
    assert "managers can export results" in page.text
    await bob.press(await bob.press(page, "Delete"), "Yes")
    assert set(tables_holding(world, bob.id)) <= {"spent_entries"}


async def test_their_ending_and_leaving_lead_there_too_and_the_note_comes_once(friends):
    ann, bob = friends
    card, _ = await circle(ann)
    ending = await stop_at(bob, await bob.press(card, "Play"), 1)
    assert len((await bob.click(card, "Play")).followups) == 1
    for screen in (ending, await bob.press(card, "Leave")):
        assert "Delete my data" in (await bob.press(screen, "Privacy")).labels


async def test_on_a_shared_board_only_their_first_move_brings_the_note(friends):
    ann, bob = friends
    board, _ = await shared_board(ann)
    assert [len((await bob.click(board, which)).followups) for which in (1, "Deal")] == [1, 0]


async def test_a_refusal_that_names_a_command_gives_them_the_way_to_get_it(world, friends):
    ann, bob = friends
    challenge = await ann.slash("duel", opponent=world.person("Cy", ann.channel))
    refusal = await bob.press(challenge, "Accept")
    assert ("`/duel`" in refusal.text, refusal.labels) == (True, ["Get the app"])


async def test_whoever_has_the_app_gets_no_such_note(friends):
    ann, _ = friends
    card, _ = await scorecard(ann)
    assert len((await ann.click(card, "Play")).followups) == 1


@pytest.mark.parametrize("fate", ["declined", "withdrawn", "lapsed"])
async def test_a_challenge_keeps_its_guests_id_no_longer_than_itself(world, ann, bob, fate):
    challenge = await ann.slash("duel", opponent=bob)
    assert tables_holding(world, bob.id) == ["contests"]
    if fate == "lapsed":
        await world.wait(1800)
    else:
        await (bob if fate == "declined" else ann).press(challenge, "@decline")
    assert tables_holding(world, bob.id) == []
    assert str(bob.id) not in challenge.text
    await world.wait(3600)
    await housekeeping(world)
    assert world.env.bot.ctx.recent_guests == {}
