"""`aces-up run` on a machine whose clock is wrong, against the stand-in for Discord."""

import asyncio
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing

import pytest

from benchmarks.rig import crowd, databases
from benchmarks.rig.process import launched
from benchmarks.rig.stage import Stage, until
from benchmarks.rig.standin import StandIn
from bot.services.results.audit import audit_directory
from bot.storage import backups
from bot.storage.directory import database_path
from cogs.scheduler.rounds import ROUND_SECONDS

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the rig's signals need Linux"),
    pytest.mark.sweep,
]

DAY, YEAR = 86400, 365 * 86400
NOON = 1_806_321_600  # on 29 March 2027
SERVERS = databases.server_ids(1)
TODAY = [("2027-03-29", "open", NOON + DAY / 2)]


@asynccontextmanager
async def playing_at_noon(directory, host_error):
    """Today's post is up, and one player has the daily open."""
    databases.stock_pool(directory, 10)
    databases.turn_posts_on(directory, SERVERS, 0)
    async with StandIn(SERVERS).serving() as discord:
        discord.clock_offset = NOON - time.time()
        options = {"host_error": host_error, "ACES_UP_POOL_SIZE": "0"}
        async with launched(discord, directory, **options) as bot:
            await discord.posted(1)
            player = crowd.Client(discord, SERVERS[0], 1000)
            await player.command("daily")
            yield Stage(discord, bot, [player], directory, backs_up=True)
    assert (await audit_directory(directory)).problems == []


def dailies(directory):
    return databases.read(directory, "SELECT name, state, ends_at FROM contests")


async def assert_nothing_changed(scene):
    await asyncio.sleep(ROUND_SECONDS + 1)
    await scene.backed_up()
    assert crowd.in_play(await scene.players[0].command("daily"))
    assert (dailies(scene.directory), scene.discord.post_count()) == (TODAY, 1)
    ((outcome, started_at),) = databases.read(
        scene.directory, "SELECT outcome, started_at FROM games"
    )
    assert (outcome, started_at) == (None, pytest.approx(NOON, abs=120))
    assert [it.name for it in backups.folder(scene.directory).iterdir()] == ["daily-20270329.db"]


@pytest.mark.parametrize("host_error", [YEAR, -DAY])
async def test_a_wrong_or_jumping_host_clock_changes_nothing_and_is_logged(tmp_path, host_error):
    async with playing_at_noon(tmp_path, host_error) as scene:
        await assert_nothing_changed(scene)
        scene.set_host_error(-host_error)
        await assert_nothing_changed(scene)
        assert scene.bot.log.count("This machine's clock is") == 2


@pytest.mark.parametrize("host_error", [YEAR, -DAY])
async def test_rounds_keep_their_pace_after_the_host_clock_jumps(tmp_path, host_error):
    async with playing_at_noon(tmp_path, 0) as scene:
        scene.set_host_error(host_error)
        await asyncio.sleep(ROUND_SECONDS + 3)
        before = scene.bot.cpu_seconds()
        with closing(sqlite3.connect(database_path(tmp_path))) as db, db:
            db.execute("UPDATE contests SET ends_at = ?", (NOON,))
        async with asyncio.timeout(3 * ROUND_SECONDS):
            await until(lambda: dailies(tmp_path)[0][1] == "closed")
        assert scene.bot.cpu_seconds() - before < 1, "it is not racing through missed rounds"


async def test_a_machine_that_slept_catches_up_unasked_and_the_lost_day_is_excused(tmp_path):
    async with playing_at_noon(tmp_path, 0) as scene:
        scene.set_clock(NOON + 2 * DAY - 3600)
        await scene.discord.posted(2)
        async with asyncio.timeout(60):
            await until(lambda: databases.read(tmp_path, "SELECT * FROM excused_days"))
        assert [it[:2] for it in dailies(tmp_path)] == [
            ("2027-03-29", "closed"),
            ("2027-03-31", "open"),
        ]
        assert databases.read(tmp_path, "SELECT outcome, ended_at FROM games") == [
            ("timed_out", NOON + DAY / 2)
        ]
