"""/server settings."""

import discord
import pytest

from cogs.server import settings as settings_cog
from tests import phone
from tests.contests.steps import (
    DAY,
    HOUR,
    titles,
    turn_on,
)
from tests.habits import choose_role, open_setting
from tests.tour import Tour


async def test_nothing_is_posted_until_a_manager_asks(world, ann, admin):
    await ann.slash("daily")
    refusal = await ann.slash("server settings", channel=world.channel)
    assert "Manage Server" in refusal.text
    await world.wait(DAY)
    assert world.posts() == []

    settings = await admin.slash("server settings", channel=world.channel)
    await admin.slash("server settings", channel=world.channel)
    assert len(world.posts()) == 1
    await admin.press(await admin.pick(settings, "posts"), "Turn posts off")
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
    await admin.pick(screen, "all", "setting")
    assert screen.text.split("\n")[1:] == [
        f"**Daily posts:** <#{world.channel.id}>",
        "**Time zone:** `Asia/Tokyo`",
        "**New day at:** 07:00",
        "**Rules of the daily:** Classic",
        "**Difficulty:** easy",
        "**Weekly league:** on",
        "**Language of posts:** English",
    ]
    assert f"<t:{1767225600 + 22 * HOUR}:f>" in (await admin.pick(screen, "hour", "setting")).text
    assert titles(world.posts()) == ["Daily · Thu 1 Jan 2026", "League, week 1 of 2026"]
    assert "**easy**" in world.posts()[0].text


async def test_the_menus_mark_the_current_zone_and_rules(admin):
    screen = await admin.slash("server settings", timezone="Europe/London", daily_rules="weekends")
    assert "/server hide" in (await admin.pick(screen, "hidden", "setting")).text
    for topic, current in (("zone", "Europe/London"), ("rules", "weekends")):
        await admin.pick(screen, topic, "setting")
        menus = [row["components"][0] for row in screen.stored.components]
        options = [option for menu in menus for option in menu["options"]]
        assert [it["value"] for it in options if it.get("default")] == [current]


async def test_resting_posts_can_be_woken_from_the_settings(world):
    admin = await turn_on(world)
    for _ in range(3):
        await world.wait(DAY)
    page = await admin.slash("server settings")
    assert page.controls[0]["default_values"] == [], "or picking it would send nothing"
    assert "resting" not in (await admin.press(page, "Wake them now")).text
    assert world.posts()[-1].text.startswith("Daily · Sun 4 Jan")


async def test_no_menu_names_a_deleted_channel_or_role_as_its_default(world, admin):
    server, backend = world.channel.guild, world.env.backend
    channel, role = server.create_text_channel("x"), server.create_role("P", mentionable=True)
    await admin.slash("server settings", channel=channel)
    await choose_role(admin, "ping", role)

    async def defaults():
        pages = [await open_setting(admin, topic) for topic in ("posts", "ping")]
        return [int(it["id"]) for page in pages for it in page.controls[0]["default_values"]]

    assert await defaults() == [channel.id, role.id]
    backend.delete_channel(channel.id)
    backend.delete_role(server.id, role.id)
    await world.env.settle()
    assert await defaults() == []


@pytest.mark.sweep
@phone.needs_chromium
@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR"])
async def test_the_settings_fit_a_phone_with_everything_on_and_with_everything_wrong(world, locale):
    tour, server = Tour(world, locale), world.channel.guild
    manager = world.person("Manager", manage_guild=True, manage_roles=True)
    role = server.create_role("Card players", mentionable=True)
    tour.keep("new", await manager.slash("server settings"))
    await manager.slash("server hide", player=tour.bob)
    await manager.slash("server settings", channel=world.channel, league=True)
    for purpose in ("ping", "champion", "streak"):
        await choose_role(manager, purpose, role)
    await manager.press(await open_setting(manager, "confined"), 0)
    rules = {"daily_rules": "weekends", "league_rules": "firing-squad"}
    page = await manager.slash("server settings", timezone="America/Los_Angeles", **rules)
    tour.keep("all on", page)
    world.sql(
        """UPDATE servers SET post_due_at = NULL, champion_role_confirmed = 0,
        post_problem = ?, role_problem = 'role-2fa:1:'""",
        f"lacking:{world.channel.id}:embed_links,read_message_history",
    )
    for topic in reversed(settings_cog.TOPICS):
        tour.keep(topic, await manager.pick(page, topic, "setting"))
    tour.keep("confirm", await manager.pick(await open_setting(manager, "streak"), role))
    assert await phone.misfits(world, manager, tour.shots) == {}
