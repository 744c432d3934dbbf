"""Every kind of live message is sent, recorded and edited by one path, whatever goes wrong."""

import discord
import pytest
import simcord
from simcord.backend.errors import BackendError
from simcord.enums import ChannelType
from simcord.http import router

from bot.services.context import Player
from bot.services.results import personal_data
from bot.services.server import moderation
from tests.contests.steps import DAY, erase, score, stop_at, turn_on
from tests.habits import deny, finish_daily


async def share(ann):
    ending = await score(ann, 2)
    return lambda: ann.press(ending, "@share")


async def beat_my_score(ann):
    ending = await stop_at(ann, await ann.slash("play", deal="1", private=True), 2)
    return lambda: ann.press(ending, "@beat")


async def challenge(ann):
    return lambda: ann.slash("duel")


async def shared_board(ann):
    board = await ann.press(await ann.slash("play", together=True), "Take turns")
    ann.world.env.backend.delete_message(board.channel_id, board.id)
    return lambda: ann.slash("play", together=True)


POSTINGS = [share, beat_my_score, challenge, shared_board]
"""Each gets ready, and returns the step that posts a message with Ann's name."""


def public(world, channel=None):
    return [it for it in world.messages(channel or world.channel) if not it.private]


def on_its_way(monkeypatch, owner, method, happening):
    """Have something happen once, after a message is drawn and before Discord takes it."""
    send = getattr(owner, method)

    async def delayed(*args, **kwargs):
        monkeypatch.setattr(owner, method, send)
        await happening()
        return await send(*args, **kwargs)

    monkeypatch.setattr(owner, method, delayed)


def hiding(world, person):
    member = Player(person.id, world.channel.guild.id, person.name)
    return lambda: moderation.set_hidden(world.env.bot.ctx, member, member, True)


def arrives_despite_an_error(monkeypatch):
    dispatch = router.dispatch

    def failing(backend, method, path, **options):
        answer = dispatch(backend, method, path, **options)
        if path.endswith("/callback"):
            monkeypatch.setattr(router, "dispatch", dispatch)
            raise BackendError(500, 0, "Internal Server Error")
        return answer

    monkeypatch.setattr(router, "dispatch", failing)


def force_private(monkeypatch):
    read = router.RequestContext.body

    def made_private(context):
        body = read(context)
        return {**body, "data": {**body["data"], "flags": 64}} if body.get("type") == 4 else body

    monkeypatch.setattr(router.RequestContext, "body", made_private)


async def private_thread(world, *people):
    thread = world.env.backend.create_thread(
        world.channel.id, "games", people[0].id, type=ChannelType.PRIVATE_THREAD, broadcast=False
    )
    for person in people:
        thread.thread_members[person.id] = world.env.backend.now_iso()
        person.channel = simcord.ChannelHandle(world.env, world.channel.guild, thread)
    world.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=50001, times=None)
    return people[0].channel


def tries_in(world, channel):
    return sum(it.path.startswith(f"/channels/{channel.id}/") for it in world.env.http_requests)


@pytest.mark.parametrize("posting", POSTINGS)
async def test_a_hide_while_an_answer_is_on_its_way_takes_the_name_off(
    world, ann, monkeypatch, posting
):
    post = await posting(ann)
    on_its_way(monkeypatch, discord.InteractionResponse, "send_message", hiding(world, ann))
    message = await post()
    answers = [it.json for it in world.env.http_requests if it.path.endswith("/callback")]
    assert "Ann" in str(answers[-1])
    await world.wait()
    assert not message.private
    assert "Ann" not in message.text


async def test_a_deletion_while_a_circles_card_is_on_its_way_takes_the_name_off(world, monkeypatch):
    chat = world.group_dm()
    ann, bob = world.person("Ann", chat), world.person("Bob", chat)
    card = await ann.press(await score(ann, 2), "@share")
    await bob.press(card, "Play")

    def deleting():
        return personal_data.erase(world.env.bot.ctx, ann.id)

    on_its_way(monkeypatch, discord.InteractionResponse, "send_message", deleting)
    lower = await bob.slash("leaderboard", board="today")
    await world.wait()
    assert "Bob" in lower.text
    assert "Ann" not in lower.text


async def test_a_hide_while_a_refresh_is_on_its_way_takes_the_name_off(
    world, ann, bob, monkeypatch
):
    card = await (await beat_my_score(ann))()

    async def hide_and_edit():
        await hiding(world, ann)()
        world.sql("DELETE FROM outbox")  # as if that edit had overtaken the refresh

    on_its_way(monkeypatch, discord.InteractionResponse, "edit_message", hide_and_edit)
    await bob.press(card, "Refresh")
    await world.wait()
    assert "Ann" not in card.text


async def test_a_deletion_while_a_post_is_on_its_way_takes_the_name_off(world, ann, monkeypatch):
    await turn_on(world)
    await score(ann, 5)

    def deleting():
        return personal_data.erase(world.env.bot.ctx, ann.id)

    on_its_way(monkeypatch, discord.PartialMessageable, "send", deleting)
    for seconds in (DAY, 60):
        await world.wait(seconds)
    sent = [it.json for it in world.env.http_requests if it.method == "POST"]
    assert "Ann" in str(sent[-1])
    assert ["Ann" in post.text for post in world.posts()] == [False, False]


@pytest.mark.parametrize("is_found_at_once", [True, False])
@pytest.mark.parametrize("posting", POSTINGS)
async def test_an_answer_that_arrives_despite_an_error_is_posted_once_and_kept_up_to_date(
    world, ann, monkeypatch, posting, is_found_at_once
):
    post = await posting(ann)
    arrives_despite_an_error(monkeypatch)
    if not is_found_at_once:
        world.env.inject_error("GET", "/webhooks/*")
    await post()
    await world.wait(60)
    (message,) = public(world)
    assert "Ann" in message.text
    await erase(ann)
    await world.wait(60)
    assert "Ann" not in message.text


async def test_in_a_group_dm_too_an_answer_that_arrives_despite_an_error_stands(world, monkeypatch):
    chat = world.group_dm()
    ann, bob = world.person("Ann", chat), world.person("Bob", chat)
    arrives_despite_an_error(monkeypatch)
    duel = await ann.slash("duel")
    assert "Deal" in (await bob.press(duel, "Accept")).labels


@pytest.mark.parametrize("posting", POSTINGS)
async def test_an_answer_that_is_forced_private_is_explained_and_can_be_posted_again(
    world, ann, monkeypatch, posting
):
    post = await posting(ann)
    with monkeypatch.context() as slow_mode:
        force_private(slow_mode)
        told = await post()
    assert all(cause in told.text for cause in ("Slow mode", "AutoMod", "Use External Apps"))
    assert public(world) == []
    assert not (await post()).private


async def test_a_circles_card_stays_if_the_next_is_forced_private(world, monkeypatch):
    chat = world.group_dm()
    ann = world.person("Ann", chat)
    card = await ann.press(await score(ann, 2), "@share")
    force_private(monkeypatch)
    assert "Nothing was posted" in (await ann.slash("leaderboard", board="today")).text
    await world.wait()
    assert [it.id for it in public(world, chat)] == [card.id]
    assert "Ann" in (await ann.press(card, "Refresh")).text


@pytest.mark.parametrize("place", ["thread", "channel"])
async def test_where_the_bot_cannot_see_it_edits_by_token_and_does_not_keep_trying(
    world, ann, bob, place
):
    if place == "thread":
        unseen = await private_thread(world, ann, bob)
    else:
        await deny(world, unseen := world.channel, view_channel=True)
    card = await (await beat_my_score(ann))()
    await stop_at(bob, await bob.press(card, "Play"), 3)
    await world.wait(20)
    assert "Bob · **3**" in card.text
    assert tries_in(world, unseen) == 0
    await world.wait(3600)
    await hiding(world, bob)()
    for _ in range(3):
        await world.wait(2000)
    assert tries_in(world, unseen) == (1 if place == "thread" else 0)


async def test_a_hide_reaches_a_channel_once_the_bot_sees_it_again(world, ann):
    card = await (await share(ann))()
    await deny(world, world.channel, view_channel=True)
    await hiding(world, ann)()
    await world.wait()
    await deny(world, world.channel)
    await world.wait(60)
    assert "Ann" not in card.text


async def test_no_reminder_is_promised_in_a_private_thread_that_the_bot_is_not_in(world, ann):
    await private_thread(world, ann)
    assert "can't remind you" in (await ann.press(await finish_daily(ann), "🔔")).text


async def test_a_reminder_that_was_promised_in_such_a_thread_comes_in_its_channel(world, ann):
    await ann.press(await finish_daily(ann), "🔔")
    thread = await private_thread(world, ann)
    world.sql("UPDATE reminders SET channel_id = ?, parent_id = ?", thread.id, world.channel.id)
    await world.wait(until="2026-01-02 20:00")
    await world.wait()
    assert world.posts()[-1].text.endswith(f"<@{ann.id}>")
    assert tries_in(world, thread) == 1


async def test_where_the_bot_cannot_see_a_duels_presses_post_its_notices(world, ann, bob):
    await deny(world, world.channel, view_channel=True)
    await ann.slash("duel", opponent=bob)
    (card,) = public(world)
    await stop_at(bob, await bob.press(card, "Accept"), 1)
    await stop_at(ann, await ann.press(card, "Play"), 2)
    await world.wait(60)
    card, accepted, result = public(world)
    assert "which is now over" in accepted.text
    assert all("Ann wins!" in it.text for it in (card, result))
    assert world.pings() == [bob.id, ann.id, bob.id]
