"""Servers that leave, and servers that play without the bot user."""

import pytest

from tests.contests.steps import (
    DAY,
    housekeeping,
    score,
    tables_holding,
)


async def test_a_servers_data_goes_30_days_after_removal_and_not_for_an_outage(world, ann):
    left, stayed = world.channel.guild.id, world.add_server()
    for person in (ann, world.person("Bob", stayed), world.in_dm(ann)):
        await person.give_up(await person.slash("play"))
    await ann.give_up(await ann.slash("daily"))
    world.env.backend.remove_guild(left)
    world.env.backend.emit("GUILD_DELETE", {"id": str(stayed.guild.id), "unavailable": True})
    await world.wait()
    for days, kept in ((29, True), (2, False)):
        await world.wait(days * DAY)
        await housekeeping(world, 7)
        assert bool(tables_holding(world, left)) == kept
    assert world.sql("SELECT server_id FROM games ORDER BY id") == [(stayed.guild.id,), (0,)]


async def test_a_removal_while_offline_is_noticed_and_coming_back_undoes_it(world, ann):
    await ann.give_up(await ann.slash("play"))
    guilds = world.env.backend.guilds
    away = guilds.pop(world.channel.guild.id)
    await world.restart()
    assert world.sql("SELECT removed_at IS NOT NULL FROM servers") == [(1,)]
    guilds[away.id] = away
    await world.restart(at=world.now() + 40 * DAY)
    assert "**1 game**" in (await ann.slash("stats")).text


@pytest.fixture
async def botless(world, ann, admin):
    """The server has the commands, and the bot user is not a member."""
    await world.env.settle()
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.channel.guild.id)})
    await world.env.settle()
    assert not world.env.bot.guilds
    return world


def invites(seen):
    return [control["url"] for control in seen.controls if "url" in control]


@pytest.mark.sweep
async def test_a_server_without_the_bot_user_is_kept_for_as_long_as_it_plays(botless, ann):
    await score(ann, 2)
    await housekeeping(botless)
    for days in (25, 25):
        await botless.wait(days * DAY)
        await housekeeping(botless, 7)
        assert "**1 game**" in (await ann.slash("stats")).text
        await botless.wait()
    await botless.wait(31 * DAY)
    await housekeeping(botless, 7)
    assert tables_holding(botless, ann.id) == []


async def test_erasing_takes_seven_rounds_in_a_row(botless, ann):
    await score(ann, 2)
    await housekeeping(botless)
    for _ in range(2):
        botless.jump_to(botless.now() + 31 * DAY)
        await housekeeping(botless, 6)
        assert "games" in tables_holding(botless, ann.id)
        botless.jump_to(botless.now() - 31 * DAY)
        await housekeeping(botless)
    botless.jump_to(botless.now() + 31 * DAY)
    await housekeeping(botless, 7)
    assert tables_holding(botless, botless.channel.guild.id) == []
    assert await botless.audit() == []


async def test_its_admins_are_told_what_posts_need_and_given_the_link(botless, admin):
    for answer in (
        await admin.slash("server settings"),
        await admin.slash("server settings", channel=botless.channel),
        await admin.slash("tournament create", name="Cup"),
    ):
        (link,) = invites(answer)
        assert answer.private
        assert "bot user" in answer.text
        assert f"guild_id={botless.channel.guild.id}" in link
        assert "scope=bot" in link
    assert botless.sql("SELECT channel_id FROM servers") == [(None,)]


async def test_its_league_can_be_found_where_the_settings_say(botless, ann, admin):
    await ann.slash("daily")
    await housekeeping(botless)
    assert "`/tournament list`" in (await admin.slash("server settings", league=True)).text
    await botless.wait(60)
    assert "League, week 1" in (await ann.slash("tournament list")).text
