"""The time that the bot takes from Discord."""

import asyncio
import time

import pytest

from bot.client import create_bot
from bot.runtime.clock import DiscordClock
from tests.contests.steps import DAY, titles, turn_on
from tests.world import World, stock_pool

NOON = 1_800_000_000


async def test_it_runs_on_from_the_last_reading_and_an_older_id_does_not_set_it_back():
    clock = DiscordClock()
    assert not clock.is_set
    clock.note_answer(NOON, 0.1, time.time())
    clock.note_passed(NOON - 60)
    before = clock()
    await asyncio.sleep(0.01)
    assert NOON <= before < clock() < NOON + 5
    assert (clock.is_set, clock.leaps) == (True, 0)


async def test_one_that_has_run_fast_stands_still_and_one_that_slept_catches_up():
    clock = DiscordClock()
    clock.note_answer(NOON, 0.1, time.time())
    ahead = clock()
    clock.note_answer(NOON - 30, 0.1, time.time())
    await asyncio.sleep(0.01)
    assert clock() == ahead
    clock.note_passed(NOON + DAY)
    assert (clock(), clock.leaps) == (pytest.approx(NOON + DAY, abs=5), 1)


async def test_a_wrong_host_clock_is_logged_once_and_its_jump_is_a_reason_to_ask(
    monkeypatch, caplog
):
    clock = DiscordClock()
    monkeypatch.setattr(time, "time", lambda: NOON + DAY)
    for _ in range(2):
        clock.note_answer(NOON, 0.1, time.time())
    assert (len(caplog.records), clock.is_in_doubt) == (1, False)
    monkeypatch.setattr(time, "time", lambda: NOON - DAY)
    assert (clock(), clock.is_in_doubt) == (pytest.approx(NOON, abs=5), True)


class WithNoClock(World):
    """The simulator's answers have no date, so only an interaction gives the time."""

    def new_bot(self):
        return create_bot(self.settings, seeds=self.seeds)


async def test_nothing_falls_due_until_discord_has_given_the_time(tmp_path, errors):
    stock_pool(tmp_path)
    async with WithNoClock(tmp_path).running() as world:
        admin = await turn_on(world)
        await world.wait()
        assert titles(world.posts()) == ["Daily · Thu 1 Jan 2026"]
        await world.restart()
        world.env.backend.advance_clock(DAY)
        await world.wait()
        assert world.sql("SELECT state FROM contests") == [("open",)]
        await admin.slash("stats")
        await world.wait()
        await world.wait()
        assert titles(world.posts())[1:] == ["Daily · Fri 2 Jan 2026"]
