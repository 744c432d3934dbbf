"""The benchmark's stored histories, and an upgrade of one that is killed halfway."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.rig import databases, histories
from bot.services.results.audit import audit_directory
from bot.storage import backups, schema
from bot.storage.directory import database_path, read_only_uri

SERVERS = databases.server_ids(2)
# With no cache to speak of, a migration's pages reach the log before its commit.
UPGRADE_UNTIL = """
import os, signal, sys
from pathlib import Path
from bot.storage import backups, schema

def connect(path, connect=schema.connect):
    db = connect(path)
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(lambda sql: sys.argv[2] in sql and os.kill(os.getpid(), signal.SIGKILL))
    return db

schema.connect = connect
backups.upgrade(Path(sys.argv[1]))
"""


def dump(directory):
    uri = read_only_uri(database_path(directory))
    with closing(sqlite3.connect(uri, uri=True)) as db:
        return list(db.iterdump())


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
async def test_a_kill_inside_the_backup_or_any_migration_loses_nothing(tmp_path):
    killed, scripts = tmp_path / "killed", schema.migrations()
    histories.write_format_1(killed, SERVERS, days=10, players=12)
    unharmed = shutil.copytree(killed, tmp_path / "unharmed")
    moments = [(1, "journal_mode = DELETE")]
    moments += [(done, f"user_version = {done + 1}") for done in range(1, len(scripts))]
    for done, statement in moments:
        upgrade = [sys.executable, "-c", UPGRADE_UNTIL, killed, statement]
        ended = subprocess.run(upgrade, cwd=Path(__file__).parents[2], timeout=60, check=False)
        assert ended.returncode == -signal.SIGKILL
        assert schema.version_of(database_path(killed), len(scripts)) == done
        path = database_path(unharmed)
        schema.migrate(path, schema.version_of(path, done), scripts[:done])
        assert dump(killed) == dump(unharmed)
    for directory in (killed, unharmed):
        backups.upgrade(directory)
    assert dump(killed) == dump(unharmed)
    assert databases.read(killed, "PRAGMA integrity_check") == [("ok",)]
    assert await audit_directory(killed) == (480, [])


@pytest.mark.sweep
async def test_a_stored_history_has_seasons_and_passes_the_audit(tmp_path):
    histories.add(tmp_path, SERVERS[:1], days=27, players=12)
    histories.add_tournament(tmp_path, SERVERS[0], "Cup")
    for kind in ("daily", "tournament"):
        histories.add_unfinished(tmp_path, SERVERS[0], kind, [13, 14])
    seasons = databases.read(tmp_path, "SELECT month, placed FROM seasons ORDER BY month")
    assert seasons == [("2026-11", 12), ("2026-12", None)]
    assert databases.read(tmp_path, "SELECT count(*) FROM puzzles") == [(54,)]
    # 648 games of format 1, 54 of Firing Squad and 27 shared ones.
    assert await audit_directory(tmp_path) == (729, [])
