"""Data directories with a history, written straight into the file to be quick."""

import random
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

from benchmarks.rig.shapes import channel_of
from bot.engine.coach import autoplay
from bot.engine.grading import Grade
from bot.engine.records import format_moves, replay
from bot.services import calendar
from bot.storage import backups
from bot.storage.directory import database_path

DAY = 86400
PLAYERS = 500  # in each server that has a history


def server_ids(count: int) -> list[int]:
    return [(10**11 + number) << 22 for number in range(count)]


@contextmanager
def writing(directory: Path) -> Iterator[sqlite3.Connection]:
    backups.upgrade(directory)
    with closing(sqlite3.connect(database_path(directory))) as db, db:
        db.execute("PRAGMA cache_size = -200000")
        yield db


def stock_pool(directory: Path, each: int) -> None:
    """As the bot would have done in the hours before. Plain shuffles stand in for graded deals."""
    chance = random.Random(each)
    with writing(directory) as db:
        deals = ((grade, chance.randbytes(16).hex()) for grade in Grade for _ in range(each))
        db.executemany("INSERT OR IGNORE INTO pool VALUES (?, ?)", deals)


def turn_posts_on(directory: Path, servers: Sequence[int], due_at: float) -> None:
    with writing(directory) as db:
        db.executemany(
            """INSERT INTO servers (id, channel_id, post_due_at) VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET channel_id = ?2, post_due_at = ?3""",
            [(server, channel_of(server), due_at) for server in servers],
        )


def add_history(
    directory: Path, servers: Sequence[int], days: int, now: float, players: int = PLAYERS
) -> None:
    """Each day up to today, in each server, every player finishes the daily and one more game.

    For ten of them that game is a tournament's, and for the rest a classic one. Today's daily is
    still open.
    """
    chance, today = random.Random(days), datetime.fromtimestamp(now, UTC).date()
    with writing(directory) as db:
        for server in servers:
            db.execute("INSERT INTO servers (id) VALUES (?)", (server,))
            db.executemany(
                """INSERT INTO members (server_id, player_id, name, streak, best_streak, streak_day,
                gold) VALUES (?1, ?2, 'Player ' || ?2, ?3, ?3, ?4, ?2 <= 10)""",
                [(server, player, days, today.toordinal()) for player in range(1, players + 1)],
            )
        for day in (today - timedelta(n) for n in reversed(range(days))):
            for server in servers:
                _add_day(db, chance, server, day, day == today, players)
        _add_sums(db)


@cache
def _records() -> list[tuple[str, str, int]]:
    seeds = [f"{number:032x}" for number in range(100)]
    played = [(seed, autoplay(seed)) for seed in seeds]
    return [(seed, format_moves(moves), replay(seed, moves).score) for seed, moves in played]


def _add_day(
    db: sqlite3.Connection, chance: random.Random, server: int, day: date, is_open: bool, count: int
) -> None:
    start = (day - date(1970, 1, 1)).days * DAY

    def contest(kind: str, state: str, number: int | None) -> tuple[int, tuple[str, str, int]]:
        record = chance.choice(_records())
        row = db.execute(
            """INSERT INTO contests (server_id, kind, name, difficulty, deals, seeds, state,
            starts_at, ends_at, day_number) VALUES (?, ?, ?, 'easy', 1, ?, ?, ?, ?, ?)""",
            (server, kind, str(day), record[0], state, start, start + DAY, number),
        )
        return row.lastrowid or 0, record

    daily = contest("daily", "open" if is_open else "closed", day.toordinal())
    cup = contest("tournament", "closed", None)
    games = []
    for player in range(1, count + 1):
        classic = ("classic", None, chance.choice(_records()))
        for kind, contest_id, (seed, moves, score) in (
            ("daily", *daily),
            ("tournament", *cup) if player <= 10 else classic,
        ):
            outcome = "won" if score == 48 else "over"
            games.append((server, player, kind, seed, moves, outcome, score, start, contest_id))
    db.executemany(
        """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks, outcome,
        score, started_at, ended_at, contest_id, deal)
        VALUES (?1, ?2, ?3, ?4, 0, ?5, '', ?6, ?7, ?8, ?8, ?9, iif(?9, 1, NULL))""",
        games,
    )


def _add_sums(db: sqlite3.Connection) -> None:
    db.create_function("week", 1, lambda day: calendar.week_of(date.fromisoformat(day)))
    for kind, board in (
        ("classic", "g.kind"),
        ("daily", "g.kind"),
        ("daily", "week(c.name)"),
        ("daily", "substr(c.name, 1, 7)"),
    ):
        db.execute(
            f"""INSERT INTO tallies SELECT g.server_id, {board}, player_id, count(*), sum(score),
            sum(score = 48) FROM games g LEFT JOIN contests c ON c.id = contest_id
            WHERE g.kind = ? GROUP BY 1, 2, 3""",
            (kind,),
        )
    db.execute(
        """INSERT INTO score_counts SELECT player_id, server_id, 0, score, count(*) FROM games
        GROUP BY 1, 2, 4"""
    )
    db.execute(
        """INSERT INTO entries SELECT contest_id, player_id, score, score = 48, 1,
        iif(state = 'open', NULL, 1) FROM games JOIN contests c ON c.id = contest_id"""
    )
