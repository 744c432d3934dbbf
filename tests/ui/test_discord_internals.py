"""What the bot takes from discord.py's insides. One of these fails if a new version changes it."""

import gc
import tomllib
from pathlib import Path

import discord
import pytest

from bot.ui.discord_internals import has_role, is_user_install_only


async def interaction_of(world, person, change):
    world.alter_interactions(change)
    heard = []

    async def on_interaction(interaction):
        heard.append(interaction)

    world.env.bot.add_listener(on_interaction)
    await person.slash("help")
    return heard[0]


def test_the_installed_version_is_the_one_that_is_pinned():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert f"discord.py=={discord.__version__}" in project["project"]["dependencies"]


@pytest.mark.parametrize("added_by_server", [False, True])
async def test_another_users_install_is_told_from_the_servers(world, ann, added_by_server):
    def change(payload):
        by_server = {"0": payload["guild_id"]} if added_by_server else {}
        payload["authorizing_integration_owners"] = {"1": "77", **by_server}

    interaction = await interaction_of(world, ann, change)
    assert is_user_install_only(interaction) is not added_by_server


async def test_a_role_that_is_not_cached_is_seen(world, ann):
    interaction = await interaction_of(world, ann, lambda sent: sent["member"].update(roles=["77"]))
    assert interaction.user.get_role(77) is None
    assert has_role(interaction.user, 77)
    assert not has_role(interaction.user, 78)


async def test_prebuilt_rows_are_sent_and_no_view_is_kept(world, ann):
    board = await ann.slash("play")
    await ann.press(board, "Deal")
    assert "Deal" in board.labels
    assert not world.env.bot.persistent_views


async def test_a_press_is_freed_without_the_garbage_collector(ann, bob):
    def held():
        return sum(isinstance(it, discord.Interaction) for it in gc.get_objects())

    board = await ann.slash("play")
    gc.collect()
    gc.disable()
    try:
        before = held()
        for _ in range(3):
            await ann.press(board, "Deal")
            assert "someone else's" in (await bob.press(board, "Deal")).text
        assert held() <= before
    finally:
        gc.enable()
