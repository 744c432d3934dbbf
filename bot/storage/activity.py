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
from bot.storage.paths import read_only_uri
from bot.storage.servers import PERSONAL

_EPOCH = date(1970, 1, 1)
_FIRST_FORMAT_WITH_OUTBOX = 2
_FIRST_FORMAT_WITH_SHARED_BOARDS = 12
_DAY_CHARACTERS = "group_concat(char(CAST(ended_at / 86400 AS INTEGER)), '')"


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
    span = first_day * 86400, (first_day + days) * 86400
    servers, outbox = 0, Outbox()
    by_player: dict[int, str] = {}
    shared: list[tuple[int, int, str]] = []
    if version := schema.version_of(path, len(schema.migrations())):
        try:
            with closing(sqlite3.connect(read_only_uri(path), uri=True)) as db:
                sql = "SELECT count(*) FROM servers WHERE id != ? AND removed_at IS NULL"
                (servers,) = db.execute(sql, (PERSONAL,)).fetchone()
                by_player = _days_by_player(db, span)
                if version >= _FIRST_FORMAT_WITH_OUTBOX:
                    outbox = _outbox(db, now)
                if version >= _FIRST_FORMAT_WITH_SHARED_BOARDS:
                    shared = _days_on_shared_boards(db, span)
        except sqlite3.Error as error:
            raise explain(error) from error
    games = Counter("".join(by_player.values()))
    for channel_id, player_id, played in shared:  # such a game is stored as its channel's
        by_player.pop(channel_id, None)
        if player_id:
            by_player[player_id] = by_player.get(player_id, "") + played
    players = Counter(day for played in by_player.values() for day in set(played))
    return Activity(
        servers,
        [
            DayActivity(str(_EPOCH + timedelta(day)), players[chr(day)], games[chr(day)])
            for day in range(first_day, first_day + days)
        ],
        outbox,
    )


def _days_by_player(db: sqlite3.Connection, span: tuple[int, int]) -> dict[int, str]:
    """A string for each player, with a character for each game: the number of its day.

    Grouped by player, this is one pass over `games_by_player`, with no sort and no index by time.
    """
    sql = f"""SELECT player_id, {_DAY_CHARACTERS} FROM games
        WHERE ended_at >= ? AND ended_at < ? GROUP BY player_id"""
    return dict(db.execute(sql, span))


def _days_on_shared_boards(
    db: sqlite3.Connection, span: tuple[int, int]
) -> list[tuple[int, int, str]]:
    """Each channel, each person who made a move there or else 0, and the string of their days."""
    sql = f"""SELECT g.player_id, coalesce(p.player_id, 0), {_DAY_CHARACTERS}
        FROM shared_boards b CROSS JOIN games g ON g.id = b.id
        LEFT JOIN participants p ON p.game_id = b.id AND p.presses
        WHERE ended_at >= ? AND ended_at < ? GROUP BY 1, 2"""
    return db.execute(sql, span).fetchall()


def _outbox(db: sqlite3.Connection, now: float) -> Outbox:
    waiting, since = db.execute(
        """SELECT count(*), coalesce(min(coalesce(first_tried_at, due_at)), ?1) FROM outbox
        WHERE due_at <= ?1 OR attempts > 0""",
        (now,),
    ).fetchone()
    return Outbox(waiting, max(round(now - since), 0))
