"""Totals for the host, read without writing or migrating. Everything here blocks."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.storage import schema
from bot.storage.directory import database_path, read_only_uri
from bot.storage.errors import explained
from bot.storage.servers import PERSONAL

_EPOCH = date(1970, 1, 1)
_FIRST_FORMAT_WITH_OUTBOX = 2
_FIRST_FORMAT_WITH_SHARED_BOARDS = 12


class DayActivity(NamedTuple):
    """The games that ended on one UTC day, and how many different players they had."""

    date: str
    players: int
    games: int


class Outbox(NamedTuple):
    """Messages, edits and changes of role that are due, or have failed and will be tried again."""

    waiting: int = 0
    oldest_seconds: int = 0


class Activity(NamedTuple):
    servers: int
    days: list[DayActivity]  # oldest first
    outbox: Outbox


def read(directory: Path, now: float, days: int) -> Activity:
    """The activity of that many days, up to today. With no database, every figure is 0."""
    path, first_day = database_path(directory), int(now // 86400) - days + 1
    servers, outbox = 0, Outbox()
    counts: dict[int, tuple[int, int]] = {}
    if version := schema.version_of(path, len(schema.migrations())):
        with explained(), closing(sqlite3.connect(read_only_uri(path), uri=True)) as db:
            sql = "SELECT count(*) FROM servers WHERE id != ? AND removed_at IS NULL"
            (servers,) = db.execute(sql, (PERSONAL,)).fetchone()
            counts = _players_and_games_by_day(db, version, first_day)
            if version >= _FIRST_FORMAT_WITH_OUTBOX:
                outbox = _outbox(db, now)
    each_day = [
        DayActivity(str(_EPOCH + timedelta(day)), *counts.get(day, (0, 0)))
        for day in range(first_day, first_day + days)
    ]
    return Activity(servers, each_day, outbox)


def _players_and_games_by_day(
    db: sqlite3.Connection, version: int, first_day: int
) -> dict[int, tuple[int, int]]:
    """A shared board is stored as its channel's game, and its players are those who moved."""
    player, join = "g.player_id", ""
    if version >= _FIRST_FORMAT_WITH_SHARED_BOARDS:
        player = "iif(b.id IS NULL, g.player_id, p.player_id)"
        join = """LEFT JOIN shared_boards b ON b.id = g.id
        LEFT JOIN participants p ON p.game_id = b.id AND p.presses"""
    rows = db.execute(
        f"""SELECT CAST(ended_at / 86400 AS INTEGER), count(DISTINCT {player}), count(DISTINCT g.id)
        FROM games g {join} WHERE ended_at >= ? GROUP BY 1""",
        (first_day * 86400,),
    )
    return {day: (players, games) for day, players, games in rows}


def _outbox(db: sqlite3.Connection, now: float) -> Outbox:
    waiting, since = db.execute(
        """SELECT count(*), coalesce(min(coalesce(first_tried_at, due_at)), ?1) FROM outbox
        WHERE due_at <= ?1 OR attempts > 0""",
        (now,),
    ).fetchone()
    return Outbox(waiting, max(round(now - since), 0))
