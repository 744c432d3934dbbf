"""backup, restore, audit and health."""

import asyncio
import os
from pathlib import Path

import pytest

from bot.host import health
from bot.storage import backups
from bot.storage.directory import claim, database_path
from tests.contests.steps import housekeeping
from tests.world import World, sql, stock_pool


@pytest.fixture
def data(home):
    stock_pool(home / "data")
    return home / "data"


async def test_a_backup_taken_while_the_bot_runs_restores_to_a_playable_game(aces_up, data, errors):
    async with World(data).running() as world:
        ann = world.person("Ann")
        board = await ann.make(await ann.slash("play", deal="1"), "2 d")
        status, out, _ = await asyncio.to_thread(aces_up, "backup")
        await ann.make(board, "4 3")
    assert status == 0
    status, said, _ = aces_up("restore", out.strip())
    assert status == 0
    assert sql(data, "SELECT * FROM pool") == [], "its spare deals may have been played since"
    async with World(data).running() as world:
        assert (await world.person("Ann").slash("play")).moves == "2 d"

    assert aces_up("restore", said.split()[-1].rstrip("."))[0] == 0
    assert sql(data, "SELECT moves FROM games") == [("2 d 4 3",)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: good[: len(good) // 2],
        lambda good: good[:8192] + b"\xff" * 8192 + good[16384:],
        lambda good: b"",
        lambda good: b"not a database" * 100,
    ],
    ids=["cut short", "overwritten", "empty", "text"],
)
def test_a_damaged_backup_is_refused_and_changes_nothing(aces_up, data, damage):
    aces_up("backup", "copy.db")
    Path("copy.db").write_bytes(damage(Path("copy.db").read_bytes()))
    before = database_path(data).read_bytes()
    status, _, err = aces_up("restore", "copy.db")
    assert status == 1
    assert "damaged" in err
    assert database_path(data).read_bytes() == before


def test_a_damaged_database_is_kept_when_it_is_replaced(aces_up, data):
    aces_up("backup", "copy.db")
    database_path(data).write_bytes(b"ruined" * 1000)
    assert "aces-up restore" in aces_up("audit")[2]
    assert aces_up("restore", "copy.db")[0] == aces_up("audit")[0] == 0
    (kept,) = backups.folder(data).glob("replaced-*.db")
    assert kept.read_bytes() == b"ruined" * 1000


def test_nothing_is_overwritten_or_restored_under_a_running_bot(aces_up, data):
    aces_up("backup", "copy.db")
    assert "already exists" in aces_up("backup", "copy.db")[2]
    with claim(data):
        assert "already running" in aces_up("restore", "copy.db")[2]


async def test_backups_are_taken_daily_and_rotated(data, errors):
    async with World(data, backups=2).running() as world:
        for _ in range(3):
            await world.wait(86400)
            await housekeeping(world)
    names = sorted(path.name for path in backups.folder(data).iterdir())
    assert names == ["daily-20260103.db", "daily-20260104.db"]


async def test_audit_exits_with_1_on_a_tampered_row(aces_up, data, errors):
    async with World(data).running() as world:
        ann = world.person("Ann")
        await ann.play_out(await ann.slash("play"))
    assert (await asyncio.to_thread(aces_up, "audit"))[0] == 0
    sql(data, "UPDATE games SET score = 48")
    status, out, _ = await asyncio.to_thread(aces_up, "audit")
    assert status == 1
    assert out.startswith("game 1: stored as over 48")


def test_health_needs_a_running_bot_and_a_fresh_heartbeat(aces_up, data):
    with claim(data):
        assert aces_up("health")[0] == 1
        for long_ago_or_to_come in (0, 2**32):
            health.beat(data)
            os.utime(data / "heartbeat", (0, long_ago_or_to_come))
            assert aces_up("health")[0] == 1
        health.beat(data)
        assert aces_up("health")[:2] == (0, "healthy\n")
    assert aces_up("health")[:2] == (1, "unhealthy: no bot is running on data\n"), "as if killed"
