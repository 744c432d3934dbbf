"""Discord fails just as a new tournament or challenge is announced."""

import pytest

from tests.contests.steps import stop_at
from tests.habits import choose_role, deny


def fail_once(world, status=500, code=0):
    world.env.inject_error("POST", "/interactions/*/callback", status=status, code=code)


@pytest.mark.parametrize(("status", "code"), [(500, 0), (404, 10062)])
async def test_the_outbox_announces_a_tournament(world, admin, ann, status, code):
    role = world.channel.guild.create_role("Cards", mentionable=True)
    await choose_role(admin, "ping", role)
    fail_once(world, status, code)
    assert "no need to ask again" in (await admin.slash("tournament create", name="Cup")).text
    await world.wait()
    (post,) = world.posts()
    await stop_at(ann, await ann.press(post, "Play"), 2)
    await world.wait(60)
    assert "Ann" in post.text
    assert world.pings() == [role.id] * 2  # the failed answer, and the post


async def test_the_outbox_sends_a_challenge_and_mentions_only_its_guest(world, admin, ann, bob):
    await choose_role(admin, "ping", world.channel.guild.create_role("Cards", mentionable=True))
    fail_once(world)
    await ann.slash("duel", opponent=bob)
    await world.wait()
    (post,) = world.posts()
    assert world.pings() == [bob.id] * 2
    assert "Deal" in (await bob.press(post, "Accept")).labels


async def test_showing_it_meanwhile_does_not_announce_it_twice(world, admin):
    fail_once(world)
    world.env.inject_error("POST", "/channels/*/messages")
    await admin.slash("tournament create", name="Cup")
    await world.wait()
    await admin.slash("tournament show", name="Cup")
    assert sum(not it.private for it in world.messages(world.channel)) == 1
    await world.wait(3600)
    assert world.posts() == []


@pytest.mark.parametrize("command", ["tournament create", "duel"])
async def test_where_the_bot_cannot_post_the_advised_retry_works(world, admin, command):
    await deny(world, world.channel, send_messages=True)
    options = {"name": "Cup"} if command != "duel" else {}
    fail_once(world)
    assert "use the command again" in (await admin.slash(command, **options)).text
    await admin.slash(command, **options)
    assert world.sql("SELECT count(*) FROM contests") == [(1,)]
    assert world.sql("SELECT kind FROM messages") == [("announcement",)]
