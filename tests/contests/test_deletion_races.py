"""A deletion that comes while some other work on the same player is under way."""

import asyncio

import pytest

from bot.runtime import player_requests
from bot.sentences import Refusal
from bot.services import circles, duels, scorecards
from bot.services.contests import lifecycle
from bot.services.context import Player
from bot.services.daily import dailies, reminders
from bot.services.play import analysis, preferences, starting
from bot.services.play.game_request import GameRequest
from bot.services.puzzles import starting as puzzles
from bot.services.results import personal_data
from bot.services.scheduler import deliveries
from bot.services.server import roles
from bot.services.together import boards
from bot.services.tournaments import tournaments
from bot.storage.sending.grants import Grant
from bot.storage.sending.messages import Message
from bot.storage.sending.scorecards import note_message
from bot.storage.servers import PERSONAL
from tests.contests.steps import give_up, tables_holding
from tests.lagging import deliver_each_press
from tests.puzzles.scenes import stock_library

ID = 123456789


async def post_a_scorecard(ctx, player, game):
    card = await scorecards.create(ctx, player, game.id, "beat")
    await asyncio.sleep(0.01)  # Discord's answer
    message = Message("scorecard", player.server_id, player.channel_id, None, str(card.id), 6)
    await deliveries.record(ctx, message, None, note_message)


async def enter_a_tournament(ctx, player, _game):
    await lifecycle.play(ctx, player, (await tournaments.create(ctx, player, 5, "Cup")).id)


async def play_and_give_up(ctx, player, _game):
    await give_up(ctx, (await starting.start(ctx, player, GameRequest()))[0])


async def join_a_circle(ctx, player, _game):
    await circles.join(
        ctx, player._replace(server_id=PERSONAL), await dailies.current(ctx, PERSONAL)
    )


async def open_todays_puzzle(ctx, player, _game):
    await puzzles.of_day(ctx, player, await dailies.current(ctx, player.server_id))


WRITES = {
    "circle": join_a_circle,
    "today's puzzle": open_todays_puzzle,
    "play": play_and_give_up,
    "retry": lambda ctx, player, game: starting.start(
        ctx, player, GameRequest(position=(game.id, 0))
    ),
    "daily": lambda ctx, player, _: dailies.play(ctx, player),
    "tournament": enter_a_tournament,
    "duel": lambda ctx, player, _: duels.challenge(ctx, player, None, 1),
    "scorecard": post_a_scorecard,
    "review": lambda ctx, player, game: analysis.hindsight(ctx, player.id, game),
    "puzzle": lambda ctx, player, _: puzzles.on_ladder(ctx, player),
    "together": lambda ctx, player, _: boards.start(ctx, player, GameRequest(), "en"),
    "reminder": lambda ctx, player, _: reminders.turn_on(ctx, player, 5),
    "preference": lambda ctx, player, _: preferences.change(ctx, player.id, language="de"),
}


async def as_a_request(ctx, work):
    ctx.requests.begin(ID)
    try:
        return await work
    finally:
        ctx.requests.end(ID)


@pytest.mark.sweep
async def test_no_request_in_flight_leaves_anything_behind(world):
    ctx, player = world.env.bot.ctx, Player(ID, world.channel.guild.id, "Quenby", 5)
    stock_library(world)
    for name, write in WRITES.items():
        state, _ = await starting.start(ctx, player, GameRequest("1"))
        game = (await give_up(ctx, state)).game
        deletion = personal_data.erase(ctx, ID)
        await asyncio.gather(
            as_a_request(ctx, write(ctx, player, game)), as_a_request(ctx, deletion)
        )
        assert set(tables_holding(world, ID)) <= {"spent_entries", "spent_puzzles"}, name
        assert tables_holding(world, "Quenby") == [], name
    assert ctx.languages == {}
    assert await world.audit() == []


async def test_a_deletion_shuts_out_new_requests_and_gives_way_to_a_stuck_one(ctx, monkeypatch):
    monkeypatch.setattr(player_requests, "WAIT_SECONDS", 0.01)
    await dailies.play(ctx, Player(ID, 77, "Quenby"))
    ctx.requests.begin(ID)
    deletion = asyncio.create_task(personal_data.erase(ctx, ID))
    await asyncio.sleep(0)
    assert not ctx.requests.has_room(ID, 4)
    with pytest.raises(Refusal) as refused:
        await deletion
    assert "I'm still busy with another request" in str(refused.value)
    assert ctx.requests.has_room(ID, 4)
    assert await ctx.db.reader.column("SELECT name FROM members") == ["Quenby"]


async def test_a_double_press_on_delete_deletes(world, ann):
    await ann.slash("play")
    page = await ann.press(await ann.slash("privacy"), "@erase?")
    deliver_each_press(world, 2)
    await ann.press(page, "@erase")
    assert "has been deleted" in page.text
    assert tables_holding(world, ann.id) == []


async def test_a_role_that_is_recorded_after_the_deletion_is_forgotten_at_once(world, ann):
    server = world.channel.guild
    holding = ann.id, server.create_role("Prize").id
    await ann.slash("play")
    await personal_data.erase(world.env.bot.ctx, ann.id)
    await roles.record(world.env.bot.ctx, server.id, holding, Grant("theirs"))
    await world.wait()
    assert tables_holding(world, ann.id) == []
