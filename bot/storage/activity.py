"""Totals for the host, read without writing or migrating. Everything here blocks."""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.storage import schema
from bot.storage.directory import database_path
from bot.storage.errors import explain
from bot.storage.servers import PERSONAL

_EPOCH = date(1970, 1, 1)
_FIRST_FORMAT_WITH_OUTBOX = 2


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
    servers, outbox, days_by_player = 0, Outbox(), []
    if version := schema.version_of(path, len(schema.migrations())):
        try:
            with closing(sqlite3.connect(schema.read_only_uri(path), uri=True)) as db:
                sql = "SELECT count(*) FROM servers WHERE id != ? AND removed_at IS NULL"
                (servers,) = db.execute(sql, (PERSONAL,)).fetchone()
                days_by_player = _days_by_player(db, first_day, days)
                if version >= _FIRST_FORMAT_WITH_OUTBOX:
                    outbox = _outbox(db, now)
        except sqlite3.Error as error:
            raise explain(error) from error
    games = Counter("".join(days_by_player))
    players = Counter(day for played in days_by_player for day in set(played))
    return Activity(
        servers,
        [
            DayActivity(str(_EPOCH + timedelta(day)), players[chr(day)], games[chr(day)])
            for day in range(first_day, first_day + days)
        ],
        outbox,
    )


def _days_by_player(db: sqlite3.Connection, first_day: int, days: int) -> list[str]:
    """A string for each player, with a character for each game: the number of its day.

    Grouped by player, this is one pass over `games_by_player`, with no sort and no index by time.
    """
    rows = db.execute(
        """SELECT group_concat(char(CAST(ended_at / 86400 AS INTEGER)), '') FROM games
        WHERE ended_at >= ? AND ended_at < ? GROUP BY player_id""",
        (first_day * 86400, (first_day + days) * 86400),
    )
    return [played for (played,) in rows]


def _outbox(db: sqlite3.Connection, now: float) -> Outbox:
    waiting, since = db.execute(
        """SELECT count(*), coalesce(min(coalesce(first_tried_at, due_at)), ?1) FROM outbox
        WHERE due_at <= ?1 OR attempts > 0""",
        (now,),
    ).fetchone()
    return Outbox(waiting, max(round(now - since), 0))
