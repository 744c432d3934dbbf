"""Queries on puzzles: the library of them, and each player's tries."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.storage.database import Connection


class Try(NamedTuple):
    """One player's go at one puzzle."""

    id: int
    server_id: int
    player_id: int
    library_id: int | None
    level: int
    record: str
    presses: str = ""
    turn: int = 0
    stuck: bool = False
    helped: bool = False
    outcome: Literal["solved", "shown"] | None = None

    @property
    def counts(self) -> bool:
        """Towards a run and the player's level."""
        return self.library_id is not None


_COLUMNS = ", ".join(Try._fields)
_UNTRIED = """level = ?2 AND id NOT IN (
    SELECT library_id FROM puzzles WHERE player_id = ?1 AND library_id IS NOT NULL)"""


async def _select(db: Connection, where: str, *parameters: object) -> list[Try]:
    rows = await db.run(f"SELECT {_COLUMNS} FROM puzzles WHERE {where}", parameters)
    return [Try._make(row) for row in rows]


async def find(db: Connection, try_id: int) -> Try | None:
    return next(iter(await _select(db, "id = ?", try_id)), None)


async def latest(db: Connection, server_id: int, player_id: int, limit: int) -> list[Try]:
    """Of those that count, newest first."""
    where = "player_id = ? AND server_id = ? AND library_id IS NOT NULL ORDER BY id DESC LIMIT ?"
    return await _select(db, where, player_id, server_id, limit)


async def open_on(db: Connection, server_id: int, player_id: int, record: str) -> Try | None:
    where = "player_id = ? AND server_id = ? AND record = ? AND outcome IS NULL"
    return next(iter(await _select(db, where, player_id, server_id, record)), None)


async def after(db: Connection, try_id: int, limit: int) -> list[Try]:
    return await _select(db, "id > ? ORDER BY id LIMIT ?", try_id, limit)


async def create(db: Connection, new: Try) -> Try:
    sql = f"INSERT INTO puzzles ({_COLUMNS}) VALUES ({', '.join('?' * len(new))}) RETURNING id"
    return new._replace(id=await db.number(sql, (None, *new[1:])))


async def save(db: Connection, changed: Try) -> bool:
    """False if another press has taken the turn before this one's."""
    sql = """UPDATE puzzles SET presses = :presses, turn = :turn, stuck = :stuck, helped = :helped,
        outcome = :outcome WHERE id = :id AND turn = :turn - 1 RETURNING 1"""
    return bool(await db.run(sql, changed._asdict()))


async def extend_run(db: Connection, server_id: int, player_id: int, *, broken: bool) -> None:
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
    sql = (
        "SELECT count(*) FROM puzzles WHERE player_id = ? AND server_id = ? AND outcome = 'solved'"
    )
    return await db.number(sql, (player_id, server_id))


async def untried(db: Connection, player_id: int, level: int) -> tuple[int, str, int] | None:
    """The id and record of one that the player has not had, and how many such there are.

    Each player meets them in an order of their own.
    """
    return await db.row(
        f"""SELECT id, record, count(*) OVER () FROM puzzle_library WHERE {_UNTRIED}
        ORDER BY (id + ?1 % 65521) * (2 * (?1 % 32749) + 40503) % 65537 LIMIT 1""",
        (player_id, level),
    )


async def library_sizes(db: Connection) -> dict[int, int]:
    return dict(await db.run("SELECT level, count(*) FROM puzzle_library GROUP BY level"))


async def shelve(db: Connection, level: int, records: Sequence[str]) -> None:
    await db.run(
        "INSERT OR IGNORE INTO puzzle_library (level, record) SELECT ?, value FROM json_each(?)",
        (level, json.dumps(records)),
    )
