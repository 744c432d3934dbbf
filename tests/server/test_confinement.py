"""Keeping the game to its channel."""

import pytest

from tests.habits import finish_daily, open_setting
from tests.world import Person


@pytest.fixture
def away(world, ann):
    """Ann, in another channel."""
    return Person(world, ann.actor, world.channel.guild.create_text_channel("general"))


async def switch(manager):
    page = await open_setting(manager, "confined")
    return await manager.press(page, "@confine")


@pytest.mark.parametrize("command", ["play", "leaderboard", "stats"])
async def test_answers_elsewhere_are_private_only_while_a_manager_wants_that(
    world, ann, away, admin, command
):
    await admin.slash("server settings", channel=world.channel)
    assert not (await away.slash(command)).private
    await switch(admin)
    await world.restart()
    answer = await away.slash(command)
    assert answer.private
    assert world.channel.mention in answer.text
    assert not (await ann.slash(command)).private
    await switch(admin)
    assert not (await away.slash(command)).private


async def test_a_game_elsewhere_plays_on_and_its_buttons_post_nothing(world, away, admin):
    await admin.slash("server settings", channel=world.channel)
    old = await away.give_up(await away.slash("play", deal="1"))
    await switch(admin)
    board = await away.press(old, "Same cards")
    assert board.private
    assert (await away.make(board, "2 d")).moves == "2 d"
    assert (await away.slash("play", private=False)).private


async def test_a_result_refused_elsewhere_can_still_be_shared_in_the_channel(
    world, ann, away, admin
):
    await admin.slash("server settings", channel=world.channel)
    await switch(admin)
    practice = await away.give_up(await away.slash("play", deal="1"))
    for ending, route in ((await finish_daily(away), "@share"), (practice, "@beat")):
        refusal = await away.press(ending, route)
        assert refusal.private
        assert f"keeps the game to {world.channel.mention}" in refusal.text
    assert not (await ann.press(await ann.slash("daily"), "@share")).private


async def test_a_tournaments_standings_asked_for_elsewhere_are_private(world, away):
    admin = world.person("Admin", manage_guild=True, manage_events=True)
    await admin.slash("server settings", channel=world.channel)
    await admin.slash("tournament create", name="Cup")
    await switch(admin)
    assert (await away.slash("tournament show", name="Cup")).private
    assert (await away.slash("tournament list")).private


async def test_it_waits_for_a_channel_and_only_a_manager_can_choose_it(world, away, admin):
    page = await switch(admin)
    assert "once daily posts have one" in page.text
    assert not (await away.slash("leaderboard")).private
    server_id, backend = world.channel.guild.id, world.env.backend
    backend.remove_member_role(
        server_id, admin.id, *backend.get_member(server_id, admin.id).role_ids
    )
    assert "Manage Server" in (await admin.press(page, "@confine")).text
    assert world.sql("SELECT confined FROM servers") == [(1,)]


async def test_a_deleted_channel_confines_nothing(world, ann, admin):
    channel = world.channel.guild.create_text_channel("games")
    await admin.slash("server settings", channel=channel)
    await switch(admin)
    world.env.backend.delete_channel(channel.id)
    await world.wait(86400)
    assert not (await ann.slash("leaderboard")).private
