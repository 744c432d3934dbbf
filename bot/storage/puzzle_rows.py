"""Queries on puzzles: the library of them, and each player's attempts."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.storage.database import Connection


class PuzzleAttempt(NamedTuple):
    """One player's play of one puzzle: from the ladder, of the day, or a lost game's ending."""

    id: int
    server_id: int
    player_id: int
    level: int
    record: str
    trick: str
    library_id: int | None = None  # on the ladder
    contest_id: int | None = None  # the daily of the day whose puzzle it is
    presses: str = ""
    turn: int = 0
    stuck: bool = False
    helped: bool = False  # the first try is over
    outcome: Literal["solved", "shown"] | None = None

    @property
    def on_ladder(self) -> bool:
        """Whether it is from the ladder, and so counts towards a run and the player's level."""
        return self.library_id is not None


_COLUMNS = ", ".join(PuzzleAttempt._fields)


async def _select(db: Connection, where: str, *parameters: object) -> list[PuzzleAttempt]:
    return await db.rows_as(
        PuzzleAttempt, f"SELECT {_COLUMNS} FROM puzzles WHERE {where}", parameters
    )


async def find(db: Connection, attempt_id: int) -> PuzzleAttempt | None:
    return next(iter(await _select(db, "id = ?", attempt_id)), None)


async def latest(db: Connection, server_id: int, player_id: int, limit: int) -> list[PuzzleAttempt]:
    """The player's attempts on the ladder, newest first."""
    where = "player_id = ? AND server_id = ? AND library_id IS NOT NULL ORDER BY id DESC LIMIT ?"
    return await _select(db, where, player_id, server_id, limit)


async def of_record(db: Connection, player_id: int, record: str) -> list[PuzzleAttempt]:
    """The player's attempts at one puzzle, in every server."""
    return await _select(db, "player_id = ? AND record = ?", player_id, record)


async def after(db: Connection, attempt_id: int, limit: int) -> list[PuzzleAttempt]:
    """The attempts whose ids follow that one, in order."""
    return await _select(db, "id > ? ORDER BY id LIMIT ?", attempt_id, limit)


async def create(db: Connection, new: PuzzleAttempt) -> PuzzleAttempt:
    sql = f"INSERT INTO puzzles ({_COLUMNS}) VALUES ({', '.join('?' * len(new))}) RETURNING id"
    return new._replace(id=await db.number(sql, (None, *new[1:])))


async def save(db: Connection, changed: PuzzleAttempt) -> bool:
    """Store an attempt's next turn. False if another press took that turn first."""
    sql = """UPDATE puzzles SET presses = :presses, turn = :turn, stuck = :stuck, helped = :helped,
        outcome = :outcome WHERE id = :id AND turn = :turn - 1 RETURNING 1"""
    return bool(await db.run(sql, changed._asdict()))


async def update_run(db: Connection, server_id: int, player_id: int, *, broken: bool) -> None:
    """Add one to the member's run of puzzles solved at the first try, or end it."""
    await db.run(
        """UPDATE members SET puzzle_run = iif(?3, 0, puzzle_run + 1),
            best_puzzle_run = max(best_puzzle_run, iif(?3, 0, puzzle_run + 1))
        WHERE server_id = ?1 AND player_id = ?2""",
        (server_id, player_id, broken),
    )


async def runs(db: Connection) -> dict[tuple[int, int], tuple[int, int]]:
    """The run and the best run, by server and player."""
    sql = """SELECT server_id, player_id, puzzle_run, best_puzzle_run FROM members
        WHERE puzzle_run OR best_puzzle_run"""
    return {row[:2]: row[2:] for row in await db.run(sql)}


async def solved(db: Connection, server_id: int, player_id: int) -> int:
    """How many puzzles the member has solved. A shuffle's ending counts once, as first finished."""
    sql = """SELECT count(*) FROM (
        SELECT outcome, min(id) FROM puzzles WHERE player_id = ? AND server_id = ?
        AND outcome IS NOT NULL GROUP BY substr(record, 1, instr(record, ' ')), level
    ) WHERE outcome = 'solved'"""
    return await db.number(sql, (player_id, server_id))


async def knows_trick(db: Connection, attempt: PuzzleAttempt) -> bool:
    """Whether its player has solved an earlier puzzle with its trick. Any puzzle teaches to dig."""
    sql = """SELECT 1 FROM puzzles WHERE player_id = :player_id AND +id < :id
        AND outcome = 'solved' AND :trick IN (trick, 'dig') LIMIT 1"""
    return await db.exists(sql, attempt._asdict())


async def serve(db: Connection, player_id: int, level: int) -> tuple[int, str] | None:
    """The id and record of a library puzzle that the player has had nowhere, now marked as served.

    Those that others have had come first, in an order of the player's own.
    """
    return await db.row(
        """UPDATE puzzle_library SET served = 1 WHERE id = (
            SELECT id FROM puzzle_library WHERE level = ?2 AND id NOT IN (
                SELECT library_id FROM puzzles WHERE player_id = ?1 AND library_id IS NOT NULL)
            ORDER BY served DESC, (id + ?1 % 65521) * (2 * (?1 % 32749) + 40503) % 65537 LIMIT 1
        ) RETURNING id, record""",
        (player_id, level),
    )


async def take_unserved(db: Connection, level: int) -> str | None:
    """Remove from the library a puzzle that nobody has seen, and return its record."""
    sql = """DELETE FROM puzzle_library WHERE id = (
        SELECT min(id) FROM puzzle_library WHERE level = ? AND NOT served) RETURNING record"""
    return await db.value(sql, (level,))


async def count_unserved(db: Connection) -> dict[int, int]:
    """How many of the library's puzzles nobody has seen, by level."""
    sql = "SELECT level, count(*) FROM puzzle_library WHERE NOT served GROUP BY level"
    return dict(await db.run(sql))


async def add_to_library(db: Connection, level: int, records: Sequence[str]) -> None:
    await db.run(
        "INSERT OR IGNORE INTO puzzle_library (level, record) SELECT ?, value FROM json_each(?)",
        (level, json.dumps(records)),
    )
