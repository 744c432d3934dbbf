"""Deals are found before they are wanted, and whoever has to wait for one waits in line."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest
from simcord.interactions import base_payload

from bot.sentences import Refusal
from bot.services import spare_deals
from bot.services.context import Player
from bot.services.daily import dailies
from bot.services.scheduler import due_work
from bot.storage import pool
from bot.ui import admission
from tests.contests.steps import (
    DAY,
)


async def empty_pool(ctx):
    async with ctx.db.exclusive() as db:
        await db.run("DELETE FROM pool")


@pytest.mark.sweep
async def test_a_deal_is_kept_ready_for_each_server_that_played_lately(ctx):
    """Tomorrow is a Saturday, whose deals are hard. Three servers last played too long ago."""
    ctx = replace(ctx, settings=replace(ctx.settings, pool_size=1))
    for server_ids, days_later in (((1, 2, 3), 0), ((4, 5, 6), 14)):
        ctx.now.time += days_later * DAY
        for server_id in server_ids:
            await dailies.play(ctx, Player(1, server_id, "Ann"))
            ctx.presence.recently_seen[server_id] = "en"
        await ctx.presence.store(ctx.db, ctx.now())
    await empty_pool(ctx)
    wanted = Counter({"easy": 1, "medium": 1, "hard": 4, "firing-squad": 1})
    async with asyncio.timeout(120):
        while wanted - Counter(await pool.counts(ctx.db.reader)):
            await due_work.refill_pool(ctx)
            await asyncio.sleep(0.05)
    assert await pool.counts(ctx.db.reader) == wanted
    ready = await ctx.db.reader.column("SELECT seed FROM pool")
    ctx.now.time += DAY
    for server_id in (4, 5, 6):
        assert (await dailies.play(ctx, Player(1, server_id, "Ann"))).game.seed in ready


async def test_waiters_are_served_in_order_and_a_latecomer_takes_no_deal_from_them(ctx):
    def ask(server_id):
        return asyncio.create_task(dailies.play(ctx, Player(1, server_id, "Ann")))

    await empty_pool(ctx)
    waiters = [ask(server_id) for server_id in range(1, 6)]
    await asyncio.sleep(0)
    async with ctx.db.exclusive() as db:
        assert ctx.deals.waiting == 5
        waiters.append(ask(6))
        await asyncio.sleep(0)
        await pool.add(db, [("medium", f"{number:032x}", None) for number in range(6)])
    await asyncio.gather(*waiters)
    served = await ctx.db.reader.column("SELECT server_id FROM contests ORDER BY id")
    assert served == [1, 2, 3, 4, 5, 6]
    assert ctx.deals.waiting == 0


async def test_a_rush_of_new_games_is_not_ahead_of_other_writes(ctx):
    rush = [asyncio.create_task(dailies.play(ctx, Player(n, 1, "Ann"))) for n in range(1, 21)]
    await asyncio.sleep(0)
    async with ctx.db.exclusive() as db:
        assert await db.number("SELECT count(*) FROM games") == 1
    assert len(await asyncio.gather(*rush)) == 20


async def test_a_search_that_takes_too_long_is_refused_and_holds_up_no_other_game(ctx, monkeypatch):
    monkeypatch.setattr(spare_deals, "WAIT_SECONDS", 0.5)
    endless = asyncio.create_task(
        ctx.deals.transact(lambda tx, _now: ctx.deals.take(tx, "hard", 9999))
    )
    await asyncio.sleep(0)
    monkeypatch.undo()
    assert (await dailies.play(ctx, Player(1, 1, "Ann"))).game.kind == "daily"
    with pytest.raises(Refusal) as refused:
        await endless
    assert "Many are asking for fresh shuffles," in str(refused.value)
    assert ctx.deals.waiting == 0


def send_unawaited(world, person, kind, data, **extra):
    """SimCord's own actions each wait for the bot to come to rest."""
    backend, channel = world.env.backend, person.channel
    where = {"channel_id": channel.id, "guild_id": channel.guild.id, "user_id": person.id}
    record, payload = base_payload(backend, type=kind, data=data, **where)
    if "message" in extra:
        record.source_message_id = int(extra["message"]["id"])
    backend.emit("INTERACTION_CREATE", payload | extra)


async def until(holds):
    async with asyncio.timeout(20):
        while not holds():
            await asyncio.sleep(0.005)


async def test_a_press_is_served_while_more_wait_for_a_deal_than_can_be_in_flight(
    world, ann, monkeypatch
):
    monkeypatch.setattr(admission, "MOST_IN_FLIGHT", 3)
    sent, ctx = [], world.env.bot.ctx
    world.alter_interactions(sent.append)
    await world.person("Elsewhere", world.add_server()).slash("daily")
    board = await ann.slash("play", deal="1")
    await ann.press(board, "Deal")
    daily, _, press = sent
    crowd = [world.person(f"P{number}") for number in range(6)]
    await world.env.settle()

    insatiable = asyncio.create_task(
        ctx.deals.transact(lambda tx, _now: ctx.deals.take(tx, "medium", 9999))
    )
    await until(lambda: ctx.deals.waiting == 1)
    for asked, person in enumerate(crowd, start=1):
        send_unawaited(world, person, daily["type"], daily["data"])
        await until(lambda asked=asked: ctx.deals.waiting == asked + 1)
    deal = press["data"] | {"custom_id": board.control(4)["custom_id"]}
    send_unawaited(world, ann, press["type"], deal, message=press["message"])
    await until(lambda: board.moves == "d d")
    assert ctx.deals.waiting == len(crowd) + 1

    insatiable.cancel()
    await world.env.settle()
    assert world.sql("SELECT count(*) FROM games WHERE kind = 'daily'") == [(len(crowd) + 1,)]


async def test_whoever_runs_out_of_time_in_line_hears_of_the_search_wherever_they_wait(
    ctx, monkeypatch
):
    monkeypatch.setattr(spare_deals, "WAIT_SECONDS", 1)
    gave_up = asyncio.Event()

    async def ask_for_too_many():
        with pytest.raises(Refusal) as refusal:
            try:
                await ctx.deals.transact(lambda tx, _: ctx.deals.take(tx, "easy", 1000))
            finally:
                gave_up.set()
        assert "Many are asking for fresh shuffles," in str(refusal.value)

    await asyncio.gather(ask_for_too_many(), ctx.deals.transact(lambda *_: gave_up.wait()))
