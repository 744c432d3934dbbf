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


class Solver(NamedTuple):
    """What an attempt's screens need to know of its player."""

    run: int
    best_run: int
    auto_discard: bool
    plain_board: bool
    knows_trick: bool  # from an earlier puzzle that they solved. Any puzzle teaches to dig


_COLUMNS = ", ".join(PuzzleAttempt._fields)
_WITH_SOLVER = f"""
    SELECT {", ".join(f"a.{name}" for name in PuzzleAttempt._fields)},
        coalesce(m.puzzle_run, 0), coalesce(m.best_puzzle_run, 0),
        coalesce(p.auto_discard, 0), coalesce(p.plain_board, 0),
        EXISTS (SELECT 1 FROM puzzles WHERE player_id = a.player_id AND +id < a.id
            AND outcome = 'solved' AND a.trick IN (trick, 'dig'))
    FROM puzzles a
    LEFT JOIN members m ON m.server_id = a.server_id AND m.player_id = a.player_id
    LEFT JOIN players p ON p.id = a.player_id
    WHERE a.id = ?"""


async def _select(db: Connection, where: str, *parameters: object) -> list[PuzzleAttempt]:
    return await db.rows_as(
        PuzzleAttempt, f"SELECT {_COLUMNS} FROM puzzles WHERE {where}", parameters
    )


async def find(db: Connection, attempt_id: int) -> tuple[PuzzleAttempt, Solver] | None:
    row, split = await db.row(_WITH_SOLVER, (attempt_id,)), len(PuzzleAttempt._fields)
    return (PuzzleAttempt(*row[:split]), Solver(*row[split:])) if row else None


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


async def create(db: Connection, new: PuzzleAttempt) -> int:
    """Store a new attempt, and return its id."""
    sql = f"INSERT INTO puzzles ({_COLUMNS}) VALUES ({', '.join('?' * len(new))}) RETURNING id"
    return await db.number(sql, (None, *new[1:]))


async def save_all(db: Connection, changed: Sequence[PuzzleAttempt]) -> set[int]:
    """Store each attempt's next turn, unless another press took that turn. Gives the ids stored."""
    rows = [(it.id, it.presses, it.turn, it.stuck, it.helped, it.outcome) for it in changed]
    sql = """UPDATE puzzles SET presses = json_extract(value, '$[1]'), turn = turn + 1,
            stuck = json_extract(value, '$[3]'), helped = json_extract(value, '$[4]'),
            outcome = json_extract(value, '$[5]')
        FROM json_each(?) WHERE puzzles.id = json_extract(value, '$[0]')
        AND turn + 1 = json_extract(value, '$[2]') RETURNING puzzles.id"""
    return set(await db.column(sql, (json.dumps(rows),)))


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
