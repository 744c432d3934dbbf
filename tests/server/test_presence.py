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
        await housekeeping(world)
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


@pytest.mark.parametrize(("had_bot_user", "days"), [(True, 30), (False, 365)])
async def test_only_connected_days_since_its_last_use_count_against_a_server(
    botless, ann, had_bot_user, days
):
    guild = botless.env.backend.guilds[botless.channel.guild.id]

    async def is_kept_after(connected):
        await botless.wait(connected * DAY)
        await housekeeping(botless)
        return "games" in tables_holding(botless, ann.id)

    await score(ann, 2)
    await housekeeping(botless)
    botless.sql("UPDATE servers SET had_bot_user = ?", had_bot_user)
    assert await is_kept_after(days - 1)
    await ann.slash("stats")
    await botless.wait()
    assert await is_kept_after(days - 2)
    del botless.env.backend.guilds[guild.id]
    await botless.restart(at=botless.now() + 400 * DAY)
    assert await is_kept_after(0)
    assert await is_kept_after(1)
    assert not await is_kept_after(1.1)
    assert tables_holding(botless, guild.id) == []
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
