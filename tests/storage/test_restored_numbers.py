"""After a restore, nothing gets a number or a puzzle that may have been given out since."""

import time

import pytest

from bot.storage import backups, schema
from bot.storage.directory import database_path
from tests.puzzles import scenes as puzzles
from tests.world import World, sql, stock_pool

NUMBERED = ("games", "contests", "scorecards", "puzzles")


async def numbers_issued(directory):
    """Makes one of each, and returns the highest number of each."""
    stock_pool(directory)
    async with World(directory).running() as world:
        ann = world.person("Ann")
        puzzles.stock_library(world)
        await ann.press(await ann.give_up(await ann.slash("play")), "@beat")
        await ann.slash("daily")
        await ann.slash("puzzle")
        return [world.sql(f"SELECT max(id) FROM {table}")[0][0] for table in NUMBERED]


@pytest.mark.parametrize("format_number", [1, 7, 15, None])
async def test_no_number_returns_even_if_the_old_database_is_gone(tmp_path, errors, format_number):
    backup, highest = tmp_path / "backup.db", [0] * len(NUMBERED)
    schema.migrate(backup, 0, schema.migrations()[:format_number])
    for directory in (tmp_path / "first", tmp_path / "second"):
        backups.restore(directory, backup)
        backups.upgrade(directory)
        starts = dict(sql(directory, "SELECT name, seq FROM sqlite_sequence"))
        assert all(starts[table] >= it for table, it in zip(NUMBERED, highest, strict=True))
        highest = await numbers_issued(directory)
        assert min(highest) > 10**9


async def test_a_clock_that_is_behind_an_earlier_restore_brings_no_number_back(
    tmp_path, errors, monkeypatch
):
    data = tmp_path / "data"
    backups.upgrade(data)
    backups.restore(data, backups.back_up(data, tmp_path / "first.db"))
    backup = backups.back_up(data, tmp_path / "second.db")
    highest = await numbers_issued(data)
    database_path(data).unlink()
    monkeypatch.setattr(time, "time", lambda: 86400.0)
    backups.restore(data, backup)
    starts = dict(sql(data, "SELECT name, seq FROM sqlite_sequence"))
    assert min(starts[table] for table in NUMBERED) > max(highest)


def test_no_spare_puzzle_of_a_backup_becomes_a_days_puzzle(tmp_path):
    data = tmp_path / "data"
    backups.upgrade(data)
    sql(data, "INSERT INTO puzzle_library (level, record, served) VALUES (1, 'a', 0), (1, 'b', 1)")
    backups.restore(data, backups.back_up(data, tmp_path / "backup.db"))
    assert sql(data, "SELECT record, served FROM puzzle_library") == [("b", 1)]
