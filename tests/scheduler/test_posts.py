"""Server settings, and the scheduler's posts."""

import discord
import pytest

from bot.engine.seeds import fingerprint
from bot.services.scheduler import deliveries

DAY = 86400


async def turn_on(world, channel=None, **settings):
    channel = channel or world.channel
    admin = world.person("Admin", channel, manage_guild=True)
    await admin.slash("server settings", channel=channel, **settings)
    return admin


def tries(world, channel):
    path = f"/channels/{channel.id}/messages"
    return sum(r.method == "POST" and r.path == path for r in world.env.http_requests)


async def test_nothing_is_posted_until_a_manager_asks(world, ann, admin):
    await ann.slash("daily")
    refusal = await ann.slash("server settings", channel=world.channel)
    assert "Manage Server" in refusal.text
    await world.wait(DAY)
    assert world.posts() == []

    settings = await admin.slash("server settings", channel=world.channel)
    await admin.slash("server settings", channel=world.channel)
    assert len(world.posts()) == 1
    await admin.press(settings, "Turn posts off")
    await world.wait(DAY)
    assert len(world.posts()) == 1


async def test_missing_permissions_are_named_and_nothing_changes(world, admin):
    denied = discord.PermissionOverwrite(embed_links=False, read_message_history=False)
    channel = world.channel.guild.create_text_channel("x", overwrites={world.env.bot.user: denied})
    refusal = await admin.slash("server settings", channel=channel, hour=5)
    assert "**Embed Links** and **Read Message History**" in refusal.text
    assert "00:00" in (await admin.slash("server settings")).text


async def test_zones_are_suggested_and_forgiven(admin):
    assert "America/New_York" in await admin.suggestions("server settings", "timezone", "new y")
    assert "Sao_Paulo" in (await admin.slash("server settings", timezone=" são paulo ")).text
    assert "don't know" in (await admin.slash("server settings", timezone="../etc/passwd")).text


async def test_the_post_has_the_whole_podium_the_fingerprint_and_a_play_button(world):
    await turn_on(world)
    people = [world.person(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    for person in people[:4]:
        await person.play_out(await person.press(world.posts()[0], "Play"))
    yesterday = await people[4].give_up(await people[4].slash("daily"))
    await world.wait(DAY)
    first, second = world.posts()
    assert "🥇 Ann, Bob, Cy and Di" in second.text
    assert "Ed" not in second.text
    assert fingerprint(yesterday.seed) in first.text
    assert yesterday.seed in second.text
    today = await people[0].press(second, "Play")
    assert fingerprint(today.seed) in second.text


async def test_week_and_month_ends_post_their_leaderboards(world, ann):
    world.jump_to("2026-01-31 12:00")
    await turn_on(world)
    titles = []
    for _ in range(3):
        await ann.give_up(await ann.slash("daily"))
        await world.wait(DAY)
        embeds = world.posts()[-1].stored.embeds
        titles.append([e["title"] for e in embeds if "points" in e["title"]])
    assert titles == [["Daily points · January 2026"], ["Daily points · week 5 of 2026"], []]


async def test_restarts_and_downtime_post_once(world, ann):
    await turn_on(world)
    await ann.play_out(await ann.slash("daily"))
    await world.restart()
    await world.wait()
    assert len(world.posts()) == 1
    await world.restart(at="2026-01-06 09:00")
    await world.restart()
    await world.wait(60)
    _, after = world.posts()
    assert all(part in after.text for part in ("Thu 1 Jan 2026: results", "week 1", "Tue 6 Jan"))


async def test_a_crash_between_sending_and_recording_does_not_post_twice(world, caplog):
    world.sql(
        "CREATE TRIGGER crash BEFORE DELETE ON outbox BEGIN SELECT raise(ABORT, 'crash'); END"
    )
    await turn_on(world)
    assert (len(world.posts()), len(world.sql("SELECT * FROM outbox"))) == (1, 1)
    world.sql("DROP TRIGGER crash")
    await world.restart(at=world.now() + 3600)
    await world.wait()
    assert (len(world.posts()), world.sql("SELECT * FROM outbox")) == (1, [])


async def test_a_post_outlasts_hours_of_errors_from_discord(world):
    world.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    await turn_on(world)
    for _ in range(20):
        await world.wait(900)
    assert world.posts() == []
    world.env.backend.faults.clear()
    await world.wait(2000)
    assert len(world.posts()) == 1


async def test_retries_end_and_the_settings_say_so(world):
    world.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    admin = await turn_on(world)
    for _ in range(deliveries.MOST_ATTEMPTS + 2):
        await world.wait(2000)
    assert tries(world, world.channel) == deliveries.MOST_ATTEMPTS
    assert "many tries" in (await admin.slash("server settings")).text


@pytest.mark.parametrize("mishap", ["deleted", "forbidden"])
async def test_one_servers_broken_channel_stops_nothing_and_shows_in_its_settings(world, mishap):
    broken, other = world.channel.guild.create_text_channel("news"), world.add_server()
    admin = world.person("Admin", manage_guild=True)
    await admin.slash("server settings", channel=broken)
    await turn_on(world, other)
    if mishap == "deleted":
        world.env.backend.delete_channel(broken.id)
    else:
        path = f"/channels/{broken.id}/messages"
        world.env.inject_error("POST", path, status=403, code=50013, times=None)
    for _ in range(3):
        await world.wait(DAY)
    assert len(world.posts(other)) == 4
    assert tries(world, broken) == 2
    settings = (await admin.slash("server settings")).text
    assert "paused" in settings
    assert {"deleted": "no longer exists", "forbidden": "lack a permission"}[mishap] in settings

    assert "paused" not in (await admin.slash("server settings", channel=world.channel)).text
    assert len(world.posts()) == 1
