"""Double presses, bystanders, lost messages and faults all leave the game right."""

import asyncio
import gc
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.storage.directory import database_path
from bot.ui import admission
from tests.lagging import deliver_each_press


async def test_two_presses_on_one_board_deal_once(world, ann):
    board = await ann.slash("play", deal="1")
    deliver_each_press(world, 2)
    await ann.press(board, "Deal")
    assert board.moves == "d"
    assert "**11 deals** left" in board.text
    assert all(record.responded for record in world.env.backend.interactions.values())


async def test_a_flood_from_one_player_is_turned_away_but_answered(world, ann):
    board = await ann.slash("play", deal="1")
    deliver_each_press(world, 10)
    await ann.press(board, "Deal")
    told = [m for m in world.channel.history(viewer=ann.actor) if "still busy" in m.content]
    assert len(told) == 10 - admission.MOST_FOR_ONE_PLAYER
    assert board.moves == "d"


async def test_an_outdated_board_changes_nothing_even_after_an_undo_back_to_it(ann):
    old = await ann.slash("play", deal="1")
    new = await ann.slash("play")
    await ann.press(new, "2♦")
    await ann.press(new, "Undo")
    await ann.press(old, "Deal")
    assert old.moves == ""
    assert "earlier board" in old.text
    await ann.give_up(old)
    await ann.press(new, "Deal")
    assert "over already" in new.text


async def test_a_bystander_is_refused_in_private_and_offered_a_game(ann, bob):
    board = await ann.press(await ann.slash("play", deal="1"), "More")
    shown = board.text
    for index in [n for n, route in enumerate(board.routes) if route != "learn"]:
        refusal = await bob.press(board, index)
        assert refusal.private
        assert "someone else's" in refusal.text
    assert (board.text, board.moves) == (shown, "")
    assert (await bob.press(refusal, "Play")).game_id != board.game_id


async def test_a_game_whose_message_was_deleted_can_be_resumed_or_given_up(world, ann):
    board = await ann.make(await ann.slash("play"), "d")
    await world.person("Mod", manage_messages=True).actor.delete(board.handle)
    again = await ann.slash("play")
    assert again.moves == "d"
    assert "Given up" in (await ann.give_up(again)).text


@pytest.mark.parametrize(("status", "code"), [(500, 0), (404, 10062)])
async def test_a_move_is_kept_when_its_reply_fails(world, ann, status, code):
    board = await ann.slash("play", deal="1")
    world.env.inject_error("POST", "/interactions/*/callback", status=status, code=code)
    result = await ann.click(board, "Deal")
    assert board.moves == "d"
    assert result.acknowledged == (status == 500)
    await ann.press(board, "Deal")
    assert board.moves == "d"
    assert "**11 deals** left" in board.text


async def test_a_game_needs_no_permission_in_the_channel(world):
    server = world.channel.guild
    denied = discord.PermissionOverwrite(send_messages=False, embed_links=False, view_channel=False)
    channel = server.create_text_channel("locked", overwrites={world.env.bot.user: denied})
    ann = world.person("Ann", channel)
    assert "No moves left" in (await ann.play_out(await ann.slash("play"))).text


async def test_a_press_costs_one_request_and_leaves_nothing_in_memory(world, ann):
    board = await ann.slash("play", deal="1", private=True)
    before = len(world.env.http_requests)
    await ann.make(board, "d d d")
    assert len(world.env.http_requests) - before == 3
    await asyncio.sleep(0)
    gc.collect()
    assert not [thing for thing in gc.get_objects() if isinstance(thing, discord.ui.View)]


@pytest.mark.parametrize("by_command", [False, True])
async def test_a_fault_gets_a_private_apology_and_a_logged_trace(world, ann, errors, by_command):
    board = await ann.slash("play")
    seed = board.seed
    world.sql("ALTER TABLE games RENAME COLUMN marks TO ruined")
    apology = await (ann.slash("play") if by_command else ann.press(board, "Deal"))
    assert apology.private
    assert "something went wrong" in apology.text
    (logged,) = errors()
    assert "Traceback" in logged
    assert seed not in logged


async def test_a_locked_database_gets_a_clear_answer_and_then_recovers(world, ann):
    board = await ann.slash("play", deal="1")
    with closing(sqlite3.connect(database_path(world.settings.data_dir))) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing was changed" in (await ann.press(board, "Deal")).text
    assert board.moves == ""
    assert (await ann.make(board, "d")).moves == "d"


async def test_autocomplete_answers_even_when_it_fails(world, ann, errors):
    world.sql("ALTER TABLE contests RENAME COLUMN name TO ruined")
    assert await ann.suggestions("daily", "day", "") == {}
    assert "Autocomplete failed" in errors()[0]


async def test_the_bot_asks_for_no_privileged_intent(world):
    assert world.env.bot.intents == discord.Intents(guilds=True)
