"""Numbered migrations. Each applies whole or not at all, and a released one is never edited."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from importlib import resources
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.storage.directory import is_there, read_only_uri
from bot.storage.errors import StorageError, explained

APPLICATION_ID = 0x41436573  # "ACes", so that another program's database is never migrated
FULL_FLUSH = "fullfsync = ON"  # on macOS, a plain flush stops at the drive's cache


def migrations() -> list[str]:
    files = (resources.files("bot.storage") / "migrations").iterdir()
    ordered = sorted((file for file in files if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text(encoding="utf-8") for file in ordered]


def connect(path: Path) -> sqlite3.Connection:
    """A blocking connection that writes, on which each statement commits by itself."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.execute(f"PRAGMA {FULL_FLUSH}")
    return connection


def version_of(path: Path, latest: int) -> int:
    """How many migrations the file has had. Refuses, untouched, one that is newer or not ours."""
    if not is_there(path):
        return 0
    with explained(), closing(sqlite3.connect(read_only_uri(path), uri=True)) as connection:
        return version_in(connection, latest, path)


def version_in(connection: sqlite3.Connection, latest: int, path: Path) -> int:
    """How many migrations an open database has had. `path` names it in error messages."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    owner = connection.execute("PRAGMA application_id").fetchone()[0]
    tables = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    if version > latest:
        raise StorageError(
            f"{path} comes from a newer Aces Up (format {version}; this one reads up to {latest}):"
            " upgrade the bot, or restore an older backup."
        )
    if tables and owner != APPLICATION_ID:
        raise StorageError(f"{path} is not an Aces Up database: move it away or name another.")
    return version


def migrate(path: Path, version: int, scripts: Sequence[str]) -> None:
    """Apply the scripts after the first `version`."""
    with explained(), closing(connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.create_function("local_date", 2, _local_date)
        for number, script in enumerate(scripts[version:], start=version + 1):
            # Closing the connection rolls back a script that fails before its COMMIT.
            connection.executescript(
                f"BEGIN IMMEDIATE; {script}\n; PRAGMA user_version = {number};"
                f" PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
            )


def _local_date(moment: float, zone: str) -> str:
    """For migrations, as SQLite knows no time zones."""
    return str(datetime.fromtimestamp(moment, ZoneInfo(zone)).date())
