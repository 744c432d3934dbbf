"""Migrations and transactions."""

import asyncio
import sqlite3
import time
from hashlib import sha256
from types import SimpleNamespace

import pytest

from bot.storage import backups, database, schema
from bot.storage.database import Database
from bot.storage.directory import database_path
from bot.storage.errors import StorageBusyError, StorageError, StorageFullError
from tests.world import sql


def test_released_migrations_are_never_edited():
    """Add a migration, and its hash here. Changing one breaks every database that has had it."""
    assert [sha256(script.encode()).hexdigest()[:16] for script in schema.migrations()] == [
        "1aeeabfb639ec88c",
        "a90cc076e2a1e67a",
        "14623acd53d4acec",
        "60d65b6bdcc604fd",
        "f04777e725b71d91",
        "dca7f0b63a20d8bf",
        "5b17cac8801dde65",
        "eb2756339886f6d8",
        "207235ae843346e8",
        "182ecfdf55896678",
        "a86ee5c4aea6da38",
        "89213c224cba3c15",
        "6182bd413b2e07fd",
        "9253b764e29e17d4",
        "bf92d031823cd5be",
        "17ce588dceffe5be",
    ]


def test_a_migration_applies_whole_or_not_at_all(tmp_path):
    scripts = ["CREATE TABLE a (x);", "CREATE TABLE b (x); INSERT INTO missing VALUES (1);"]
    with pytest.raises(sqlite3.OperationalError):
        schema.migrate(database_path(tmp_path), 0, scripts)
    assert sql(tmp_path, "SELECT name FROM sqlite_master") == [("a",)]
    assert sql(tmp_path, "PRAGMA user_version") == [(1,)]
    assert sql(tmp_path, "PRAGMA journal_mode") == [("wal",)]


def test_a_backup_is_taken_before_a_migration(tmp_path, monkeypatch):
    backups.upgrade(tmp_path)
    sql(tmp_path, "INSERT INTO players (id) VALUES (5)")
    next_release = [*schema.migrations(), "DROP TABLE players;"]
    monkeypatch.setattr(schema, "migrations", lambda: next_release)
    backups.upgrade(tmp_path)
    backups.upgrade(tmp_path)
    (backup,) = backups.folder(tmp_path).iterdir()
    backups.restore(tmp_path, backup)
    assert sql(tmp_path, "SELECT id FROM players") == [(5,)]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 99", "newer Aces Up"), ("CREATE TABLE x (y)", "not an Aces Up")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, statement, cause):
    sql(tmp_path, statement)
    before = database_path(tmp_path).read_bytes()
    with pytest.raises(StorageError, match=cause):
        backups.upgrade(tmp_path)
    assert database_path(tmp_path).read_bytes() == before


async def test_a_transaction_is_unseen_until_whole_and_gone_if_cancelled(tmp_path):
    async with Database.open(tmp_path) as db:
        halfway = asyncio.Event()

        async def write(player_id, *, stall):
            async with db.transaction() as tx:
                await tx.run("INSERT INTO players (id) VALUES (?)", (player_id,))
                halfway.set()
                await asyncio.sleep(600 * stall)

        stalled = asyncio.create_task(write(1, stall=True))
        await halfway.wait()
        waiting = asyncio.create_task(write(2, stall=False))
        assert await db.reader.run("SELECT id FROM players") == []
        stalled.cancel()
        await waiting
        assert await db.reader.run("SELECT id FROM players") == [(2,)]


async def test_a_full_database_refuses_a_write_whole_and_then_recovers(tmp_path):
    async with Database.open(tmp_path) as db:
        with pytest.raises(StorageFullError):
            async with db.transaction() as tx:
                await tx.run("INSERT INTO players (id) VALUES (1)")
                await tx.run("PRAGMA max_page_count = 1")
                await tx.run("INSERT INTO pool (grade, seed) VALUES ('easy', zeroblob(100000))")
        async with db.transaction() as tx:
            await tx.run("INSERT INTO players (id) VALUES (2)")
        assert await db.reader.run("SELECT id FROM players") == [(2,)]


async def test_a_write_that_queued_too_long_is_refused_and_the_next_is_made(tmp_path, monkeypatch):
    async def add(number):
        async with db.transaction() as tx:
            await tx.run("INSERT INTO players (id) VALUES (?)", (number,))

    seconds = 0.0
    monkeypatch.setattr(database, "time", SimpleNamespace(perf_counter=lambda: seconds))
    async with Database.open(tmp_path) as db:
        async with db.exclusive():
            late = asyncio.create_task(add(1))
            await asyncio.sleep(0)
            seconds = 0.2
            in_time = asyncio.create_task(add(2))
            await asyncio.sleep(0)
            seconds = 2.1
        with pytest.raises(StorageBusyError):
            await late
        await in_time
        assert await db.reader.column("SELECT id FROM players") == [2]


async def test_transacted_work_is_whole_or_gone(tmp_path):
    async def add(tx, number, then=None):
        await tx.run("INSERT INTO servers (id) VALUES (?)", (number,))
        if then:
            await then(tx)
        return number

    async with Database.open(tmp_path) as db:
        assert await db.transact(lambda tx, _now: add(tx, 1), time.time) == 1
        with pytest.raises(sqlite3.IntegrityError):
            await db.transact(lambda tx, _now: add(tx, 2, lambda tx: add(tx, 1)), time.time)
        await db.transact(lambda tx, _now: add(tx, 4), time.time)
        assert await db.reader.column("SELECT id FROM servers WHERE id ORDER BY id") == [1, 4]


async def test_a_request_waits_for_one_background_write_at_most(tmp_path):
    async with Database.open(tmp_path) as db:
        order = []

        async def write(name):
            database.in_background.set(name != "press")
            async with db.transaction():
                order.append(name)

        await asyncio.gather(*map(write, ("close", "open", "post", "press")))
        assert order == ["close", "press", "open", "post"]
