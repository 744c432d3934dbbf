"""Concurrent tasks on the real services and a real file."""

import asyncio

import pytest

from bot.sentences import Refusal
from bot.services import duels, scorecards, turns
from bot.services.contests import closing, lifecycle
from bot.services.context import Player
from bot.services.daily import dailies
from bot.services.play import finishing, presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.services.results import personal_data
from bot.services.results.audit import audit_directory
from bot.services.tournaments import tournaments
from bot.services.turns import Outdated
from tests.contests.steps import give_up

ANN, BOB, CY = (Player(n, 77, name) for n, name in enumerate(("Ann", "Bob", "Cy"), start=1))


async def at_once(*work):
    return await asyncio.gather(*work, return_exceptions=True)


def deal(ctx, state):
    game = state.game
    at = turns.At(game.player_id, game.id, game.turn)
    return turns.press(ctx, at, lambda state: presses.apply(state, presses.Press("deal")))


async def test_many_presses_on_one_turn_make_one_move(ctx):
    state, _ = await starting.start(ctx, ANN, GameRequest())
    answers = await at_once(*(deal(ctx, state) for _ in range(10)))
    assert [type(answer) for answer in answers] == [GameState] + [Outdated] * 9
    assert await ctx.db.reader.run("SELECT moves FROM games") == [("d",)]


async def test_starting_twice_makes_one_game_and_ending_twice_counts_once(ctx):
    started = await at_once(*(starting.start(ctx, ANN, GameRequest()) for _ in range(5)))
    assert {state.game.id for state, _ in started} == {1}
    await at_once(*(give_up(ctx, state) for state, _ in started))
    assert await ctx.db.reader.run("SELECT games FROM tallies") == [(1,)]


@pytest.mark.parametrize("spares", [True, False])
async def test_a_crowd_opening_the_daily_gets_one_deal(ctx, spares):
    if not spares:
        async with ctx.db.transaction() as tx:
            await tx.run("DELETE FROM pool")
    states = await at_once(*(dailies.play(ctx, Player(n % 10 + 1, 77, "P")) for n in range(20)))
    assert len({state.game.seed for state in states}) == 1
    assert len({state.game.id for state in states}) == 10


async def test_joining_twice_makes_one_entry(ctx):
    cup = await tournaments.create(ctx, ANN, None, "Cup")
    states = await at_once(*(lifecycle.play(ctx, BOB, cup.id) for _ in range(5)))
    assert {state.game.id for state in states} == {1}
    assert await ctx.db.reader.run("SELECT player_id FROM entries") == [(BOB.id,)]


async def test_of_two_who_accept_at_once_one_is_told_it_is_taken(ctx):
    duel = await duels.challenge(ctx, ANN, None, 1)
    first, second, again = await at_once(*(duels.accept(ctx, p, duel.id) for p in (BOB, CY, BOB)))
    assert first.game.id == again.game.id
    assert isinstance(second, Refusal)
    assert "That challenge has already been accepted." in str(second)
    assert await ctx.db.reader.column("SELECT player_id FROM entries ORDER BY 1") == [1, 2]


async def test_duellists_who_finish_at_once_are_counted_once(ctx):
    duel = await duels.challenge(ctx, ANN, BOB.id, 1)
    states = [await duels.accept(ctx, BOB, duel.id), await lifecycle.play(ctx, ANN, duel.id)]
    await at_once(*(give_up(ctx, state) for state in states), closing.close(ctx, duel.id, 10))
    assert await ctx.db.reader.column("SELECT duels_drawn FROM members") == [1, 1]


async def test_presses_against_the_close_count_by_when_they_arrived(ctx):
    cup = await tournaments.create(ctx, ANN, 5, "Cup", deals=1)
    states = [await lifecycle.play(ctx, Player(n, 77, "P"), cup.id) for n in range(1, 31)]
    async with ctx.db.exclusive():  # so that everything below queues up together
        ctx.now.time = cup.ends_at - 0.001
        early = [asyncio.create_task(deal(ctx, state)) for state in states[:15]]
        await asyncio.sleep(0)
        ctx.now.time = cup.ends_at
        late = [closing.close(ctx, cup.id, 10), *(deal(ctx, state) for state in states[15:])]
        late = [asyncio.create_task(work) for work in (*late, closing.close(ctx, cup.id, 10))]
        await asyncio.sleep(0)
    await at_once(*early, *late)
    assert (
        await ctx.db.reader.column("SELECT moves FROM games ORDER BY id") == ["d"] * 15 + [""] * 15
    )
    assert await ctx.db.reader.column("SELECT DISTINCT finished FROM entries") == [1]
    assert await ctx.db.reader.column("SELECT kind FROM outbox") == ["last-call", "podium"]
    assert await audit_directory(ctx.settings.data_dir) == (30, [])


async def test_a_press_against_a_deletion_leaves_nothing_behind(ctx):
    state = await dailies.play(ctx, ANN)
    await at_once(personal_data.erase(ctx, ANN.id), give_up(ctx, state), dailies.play(ctx, ANN))
    assert await ctx.db.reader.run("SELECT 1 FROM games UNION SELECT 1 FROM tallies") == []


async def test_a_result_that_does_not_replay_enters_no_ranking(ctx):
    state, _ = await starting.start(ctx, ANN, GameRequest())
    with pytest.raises(finishing.UnverifiedResultError):
        async with ctx.db.transaction() as tx:
            await finishing.finish(tx, state, "won", ctx.now())
    assert await ctx.db.reader.run("SELECT outcome FROM games") == [(None,)]
    assert await ctx.db.reader.run("SELECT * FROM tallies") == []


async def test_sharing_many_times_at_once_shares_once(ctx):
    game = (await give_up(ctx, await dailies.play(ctx, ANN))).game
    answers = await at_once(*(scorecards.create(ctx, ANN, game.id, "share") for _ in range(4)))
    refusals = [str(it) for it in answers if isinstance(it, Refusal)]
    assert refusals == ["You have already shared this game."] * 3
    assert await ctx.db.reader.column("SELECT kind FROM scorecards") == ["share"]
