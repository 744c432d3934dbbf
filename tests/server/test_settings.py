"""/server settings."""

import discord

from tests.contests.steps import (
    DAY,
    HOUR,
    titles,
)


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
    offered = await admin.suggestions("server settings", "timezone", "new y")
    assert offered == {"America/New_York · 19:00 now": "America/New_York"}
    assert "Sao_Paulo" in (await admin.slash("server settings", timezone=" são paulo ")).text
    assert "don't know" in (await admin.slash("server settings", timezone="../etc/passwd")).text


async def test_joining_a_server_sends_nothing(world):
    channel = world.add_server()
    await world.wait(DAY)
    assert channel.history() == []


async def test_every_setting_can_be_made_by_menus_and_buttons_alone(world, admin):
    screen = await admin.slash("server settings")
    assert screen.private
    for topic, value in (("zone", "Asia/Tokyo"), ("hour", "7"), ("difficulty", "easy")):
        await admin.pick(screen, topic, "setting")
        await admin.pick(screen, value, topic)
    await admin.pick(screen, "posts", "setting")
    await admin.pick(screen, world.channel, "channel")
    await admin.pick(screen, "league", "setting")
    await admin.press(screen, "Turn the league on")
    assert screen.text.split("\n")[1:8] == [
        f"**Daily posts:** <#{world.channel.id}>",
        "**Time zone:** `Asia/Tokyo`",
        f"**New day at:** 07:00. The next begins <t:{1767225600 + 22 * HOUR}:f>",
        "**Rules of the daily:** Classic",
        "**Difficulty:** easy",
        "**Weekly league:** on",
        "**Rules of the league:** Classic",
    ]
    assert titles(world.posts()) == ["Daily · Thu 1 Jan 2026", "League, week 1 of 2026"]
    assert "**easy**" in world.posts()[0].text


async def test_the_menus_check_the_permission_again(world, ann):
    screen, server = (
        await ann.slash("privacy"),
        "SELECT zone, hour, league, channel_id FROM servers",
    )
    await ann.slash("daily")
    for custom_id in (
        "zone:Asia/Tokyo",
        "hour:5",
        "league:1",
        f"channel:{world.channel.id}",
        "mute",
    ):
        assert "Manage Server" in (await ann.press_id(screen, custom_id)).text, custom_id
    assert world.sql(server) == [("UTC", 0, 0, None)]


async def test_the_menus_mark_the_current_zone_and_rules(admin):
    screen = await admin.slash("server settings", timezone="Europe/London", daily_rules="weekends")
    assert "/server hide" in screen.text
    for topic, current in (("zone", "Europe/London"), ("rules", "weekends")):
        await admin.pick(screen, topic, "setting")
        menus = [row["components"][0] for row in screen.stored.components]
        options = [option for menu in menus for option in menu["options"]]
        assert [it["value"] for it in options if it.get("default")] == [current]
