"""Setting up a data directory by writing straight into the file, to be quick."""

import itertools
import random
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.rig.shapes import channel_of, reward_roles
from bot.engine.coach import autoplay
from bot.engine.grading import Grade
from bot.engine.puzzles import LEVELS, WARM_UP
from bot.engine.records import format_moves, format_record, replay
from bot.engine.rules import DEAL
from bot.storage import backups
from bot.storage.directory import database_path, read_only_uri
from bot.storage.sending.outbox import EDITS

DAY = 86400
PUZZLES_A_LEVEL = 60  # more than one player gets through in the longest load


class Ending(NamedTuple):
    level: int
    record: str
    solution: str


def server_ids(count: int) -> list[int]:
    return [(10**11 + number) << 22 for number in range(count)]


def connect(directory: Path) -> sqlite3.Connection:
    db = sqlite3.connect(database_path(directory))
    for pragma in ("cache_size = -500000", "temp_store = MEMORY", "synchronous = OFF"):
        db.execute(f"PRAGMA {pragma}")
    return db


@contextmanager
def writing(directory: Path) -> Iterator[sqlite3.Connection]:
    backups.upgrade(directory)
    with closing(connect(directory)) as db, db:
        yield db


def read(directory: Path, sql: str, *parameters: object) -> list[Any]:
    """Read-only, so that a killed bot's log is left for the next one to recover."""
    with closing(sqlite3.connect(read_only_uri(database_path(directory)), uri=True)) as db:
        return db.execute(sql, parameters).fetchall()


def count_games(directory: Path) -> int:
    return read(directory, "SELECT count(*) FROM games")[0][0]


def stock_pool(directory: Path, counts: int | Mapping[str, int]) -> None:
    """As the bot would have done in the hours before. Plain shuffles stand in for graded deals."""
    wanted = dict.fromkeys(Grade, counts) if isinstance(counts, int) else counts
    chance = random.Random(sum(wanted.values()))
    deals = [(grade, chance.randbytes(16).hex()) for grade in wanted for _ in range(wanted[grade])]
    with writing(directory) as db:
        db.executemany("INSERT OR IGNORE INTO pool (grade, seed) VALUES (?, ?)", deals)


@cache
def endings() -> list[Ending]:
    """The last deals of games that the coach wins. Real puzzles take seconds each to find."""
    games = ((seed, autoplay(seed)) for seed in map(str, itertools.count(1)))
    wins = (game for game in games if replay(*game).is_won)
    found = []
    for seed, moves in itertools.islice(wins, PUZZLES_A_LEVEL):
        deals = [index for index, move in enumerate(moves) if move == DEAL]
        for level in LEVELS:
            made = deals[-max(level, 1) - 1] + 1 + (level == WARM_UP)  # no two records alike
            record = format_record(seed, moves[:made])
            found.append(Ending(level, record, format_moves(moves[made:])))
    return found


def stock_library(directory: Path) -> None:
    with writing(directory) as db:
        db.executemany(
            "INSERT OR IGNORE INTO puzzle_library (level, record) VALUES (?, ?)",
            [(ending.level, ending.record) for ending in endings()],
        )


def keep_awake(directory: Path) -> None:
    """As if every server had played yesterday, so that the posts of none come to rest."""
    with writing(directory) as db:
        db.execute("UPDATE servers SET idle_days = 0")


def empty_pool(directory: Path) -> None:
    with writing(directory) as db:
        db.execute("DELETE FROM pool")


def turn_posts_on(directory: Path, servers: Sequence[int], due_at: float) -> None:
    with writing(directory) as db:
        db.executemany(
            """INSERT INTO servers (id, channel_id, post_due_at) VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET channel_id = ?2, post_due_at = ?3""",
            [(server, channel_of(server), due_at) for server in servers],
        )


def turn_reminders_on(
    directory: Path, servers: Sequence[int], players: Sequence[int], due_at: float
) -> None:
    """As if they had all just asked, so that none is dropped for being ignored."""
    with writing(directory) as db:
        db.executemany(
            """INSERT INTO servers (id, remind_due_at) VALUES (?1, ?2)
            ON CONFLICT DO UPDATE SET remind_due_at = coalesce(remind_due_at, ?2)""",
            [(server, due_at) for server in servers],
        )
        db.executemany(
            """INSERT INTO reminders (server_id, player_id, channel_id) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET unheeded = 0""",
            [(server, player, channel_of(server)) for server in servers for player in players],
        )


def choose_streak_roles(directory: Path, servers: Sequence[int], which: int) -> None:
    """One of each server's `reward_roles`, with a review of its holders due at once."""
    with writing(directory) as db:
        for server in servers:
            role = reward_roles(server)[which]
            db.execute(
                "UPDATE servers SET streak_role_id = ?, streak_role_confirmed = 1 WHERE id = ?",
                (role, server),
            )
            db.execute(
                """INSERT INTO outbox (kind, server_id, channel_id, urgency, due_at)
                VALUES ('roles', ?1, ?1, ?2, 0) ON CONFLICT (server_id) WHERE kind = 'roles'
                DO UPDATE SET due_at = 0, asked = asked + 1, attempts = 0""",
                (server, EDITS),
            )
