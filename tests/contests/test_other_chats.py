"""After a database is lost, an old card's buttons hold the numbers of another chat's cards."""

import copy

import pytest

from tests.contests.steps import duel_to, score, stop_at
from tests.world import Seen


@pytest.fixture(params=["group DMs", "channels of one server"])
def chats(request, world):
    """Ann and Bob in one chat, and the same two in another."""
    if request.param == "group DMs":
        one, other = world.group_dm(), world.group_dm()
        ann, bob = world.person("Ann", one), world.person("Bob", one)
        return ann, bob, *(world.person(it.name, other, user=it.actor.user) for it in (ann, bob))
    ann, bob = world.person("Ann"), world.person("Bob")
    elsewhere = [copy.copy(it) for it in (ann, bob)]
    channel = world.channel.guild.create_text_channel("other")
    for person in elsewhere:
        person.channel = channel
    return ann, bob, *elsewhere


async def press_on_a_lost_card(person, custom_id):
    """Returns all that the press showed, and whether it changed a game or a contest."""
    world, backend = person.world, person.world.env.backend
    row = {"type": 1, "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": "x"}]}
    lost = backend.create_message(person.channel.id, backend.bot_user.id, "Old", components=[row])
    before, sent = stored(world), len(world.env.http_requests)
    await person.press_id(Seen(world, person.channel.id, lost.id), custom_id)
    await world.wait(20)
    here = [it.json for it in world.env.http_requests[sent:] if "/channels/" not in it.path]
    return f"{here} {lost.content} {lost.embeds}", stored(world) != before


def stored(world):
    return [world.sql(f"SELECT * FROM {it}") for it in ("games", "contests", "attempts")]


async def test_a_scorecard_shows_and_is_played_only_in_its_chat(world, chats):
    ann, bob, _, bob_elsewhere = chats
    card = await ann.press(await stop_at(ann, await ann.slash("play", deal="1"), 2), "@beat")
    for button in ("refresh:1", "attempt:1", "join:1", "play:beat=1"):
        shown, acted = await press_on_a_lost_card(bob_elsewhere, button)
        assert ("Ann" in shown, acted) == (False, False), button
    await stop_at(bob, await bob.press(card, "Play"), 3)
    await world.wait(20)
    assert "Bob · **3**" in card.text
    assert not any("Ann" in it.text for it in world.messages(bob_elsewhere.channel))


async def test_a_duel_shows_and_is_acted_on_only_in_its_chat(chats):
    ann, bob, _, bob_elsewhere = chats

    async def refused(*routes):
        for route in routes:
            shown, acted = await press_on_a_lost_card(bob_elsewhere, f"{route}:1")
            assert ("another chat" in shown, "Ann" in shown, acted) == (True, False, False), route

    duel = await ann.slash("duel", opponent=bob)
    await refused("accept", "decline", "duel-refresh", "see")
    await bob.give_up(await bob.press(duel, "Accept"))
    await refused("duel-play", "enter", "duel-refresh")
    await ann.give_up(await ann.press(duel, "Play"))
    await refused("rematch", "rematch3", "see", "proofs")


async def test_a_circles_card_shows_only_its_own_chat_whatever_its_number_is_now(world):
    one, other = world.group_dm(), world.group_dm()
    ann, bob, cy = world.person("Ann", one), world.person("Bob", one), world.person("Cy", other)
    await duel_to(ann, bob, 2, 1)
    await ann.press(await score(ann, 2), "@share")
    for contest_id in (1, 2):
        shown, acted = await press_on_a_lost_card(cy, f"circle-refresh:{contest_id}")
        assert not ("Ann" in shown or "Duel" in shown or acted)
