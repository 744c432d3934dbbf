"""Backups and restores: what they keep, what they blame, and what they leave alone."""

import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from pathlib import PureWindowsPath

import pytest

from bot.storage import backups, schema
from bot.storage.database import Database
from bot.storage.directory import database_path, file_uri
from bot.storage.errors import StorageError
from tests.world import sql


@pytest.fixture
def data(tmp_path):
    backups.upgrade(tmp_path / "data")
    sql(tmp_path / "data", "INSERT INTO players (id) VALUES (1)")
    return tmp_path / "data"


def players(data):
    return [player for (player,) in sql(data, "SELECT id FROM players")]


def contents(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if path.is_file()}


def on(data, month, *days, keep=3, year=2026):
    """Takes those days' backups, and returns the names that are left."""
    for day in days:
        backups.back_up_daily(data, datetime(year, month, day, tzinfo=UTC).timestamp(), keep)
    return sorted(path.stem.removeprefix("daily-") for path in backups.folder(data).iterdir())


@pytest.mark.parametrize("name", ["incoming.db", "aces-up.db.partial", "backups/x.db.partial"])
def test_a_backup_inside_the_data_directory_is_restored_and_left_as_it_was(data, name):
    backup = backups.back_up(data, data / name)
    before = backup.read_bytes()
    sql(data, "DELETE FROM players")
    backups.restore(data, backup)
    assert (players(data), backup.read_bytes()) == ([1], before)
    assert set(data.rglob("*.partial*")) <= {backup}


@pytest.mark.parametrize("logs", [(), ("-wal",), ("-wal", "-shm")])
def test_a_copied_data_directory_is_restored_with_its_log_and_nothing_is_written_there(
    data, tmp_path, logs
):
    (copy := tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(database_path(data), isolation_level=None)) as live:
        live.execute("INSERT INTO players (id) VALUES (2)")
        for suffix in ("", *logs):
            shutil.copy(f"{database_path(data)}{suffix}", copy)
    before = contents(copy)
    sql(data, "DELETE FROM players")
    backups.restore(data, database_path(copy))
    assert players(data) == ([1, 2] if logs else [1])
    assert contents(copy) == before


@pytest.mark.parametrize("way", ["name", "detour", "symlink_to", "hardlink_to"])
def test_the_database_is_not_restored_onto_itself(data, tmp_path, way):
    name = {"name": database_path(data), "detour": data / ".." / "data" / "aces-up.db"}.get(way)
    if not name:
        getattr(name := tmp_path / "link.db", way)(database_path(data))
    before = contents(data)
    with pytest.raises(StorageError, match="the database in use"):
        backups.restore(data, name)
    assert contents(data) == before


def test_a_database_that_is_a_link_is_restored_where_it_lives(data, tmp_path):
    backup = backups.back_up(data, tmp_path / "copy.db")
    database_path(data).symlink_to(database_path(data).rename(tmp_path / "elsewhere.db"))
    sql(data, "DELETE FROM players")
    backups.restore(data, backup)
    assert (database_path(data).is_symlink(), players(data)) == (True, [1])


def test_a_backup_from_a_newer_version_is_refused_under_its_own_name(data, tmp_path):
    sql(data, "PRAGMA user_version = 99")
    with pytest.raises(StorageError, match=r"copy\.db comes from a newer"):
        backups.restore(data, backups.back_up(data, tmp_path / "copy.db"))


@pytest.mark.parametrize(
    "name", ["aces-up.db-wal", "aces-up.db-journal", "aces-up.lock", "heartbeat"]
)
def test_a_backup_does_not_take_a_name_that_the_bot_writes_to(data, name):
    with pytest.raises(StorageError, match="name another file"):
        backups.back_up(data, data / name)


def test_a_backup_touches_no_file_beside_it(data, tmp_path):
    (tmp_path / "copy.db.partial").write_text("mine")
    (tmp_path / "old.db-wal").write_text("a log that would be taken for the backup's")
    (tmp_path / "link.db").symlink_to("nowhere")
    for name in ("old.db", "link.db"):
        with pytest.raises(StorageError, match="already exists"):
            backups.back_up(data, tmp_path / name)
    backups.back_up(data, tmp_path / "copy.db")
    assert sorted(contents(tmp_path)) == ["copy.db", "copy.db.partial", "old.db-wal"]
    assert (tmp_path / "copy.db.partial").read_text() == "mine"


def test_a_backup_of_many_steps_ends_and_is_whole_while_moves_are_made(data, tmp_path):
    sql(data, f"CREATE TABLE bulk AS SELECT zeroblob({6 * 4096 * backups.STEP_PAGES})")
    copying = threading.Thread(target=backups.back_up, args=(data, tmp_path / "aces-up.db"))
    with closing(sqlite3.connect(database_path(data), isolation_level=None)) as live:
        live.execute("PRAGMA synchronous = OFF")
        copying.start()
        for _ in range(20_000):
            live.execute("UPDATE players SET id = id + 1")
            copying.join(0.001)
            if not copying.is_alive():
                break
        assert not copying.is_alive()
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]


def test_the_newest_backups_are_kept_and_one_dated_ahead_displaces_none(data):
    on(data, 6, 1)
    assert on(data, 1, 1, 2, 3, 5) == ["20260102", "20260103", "20260105", "20260601"]


def test_rotation_clears_abandoned_copies_and_leaves_the_hosts_own_files(data):
    backups.folder(data).mkdir()
    for name in ("daily-20251231.db.x1.partial", "daily-20250101 keep.db", "daily-mine.db"):
        (backups.folder(data) / name).touch()
    assert on(data, 1, 1, 2, keep=1) == ["20250101 keep", "20260102", "mine"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\games\aces up\a.db", "file:////nas/games/aces%20up/a.db"),
        (r"C:\50%#?\a.db", "file:///C:/50%25%23%3F/a.db"),
    ],
)
def test_windows_paths_give_addresses_with_no_host(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri


async def test_every_writer_asks_macos_for_a_full_flush(tmp_path):
    directory = tmp_path / "50% é#"
    async with Database.open(directory) as db, db.exclusive() as writer:
        assert await writer.number("PRAGMA fullfsync") == 1
    with closing(schema.connect(database_path(directory))) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchall() == [(1,)]
