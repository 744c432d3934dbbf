"""Queries on each day's shared puzzle, which is known by the id of that day's daily."""

from bot.storage.contests import Contest
from bot.storage.database import Connection


async def record_of(db: Connection, daily_id: int) -> str | None:
    """The record of that day's puzzle, or None if nobody opened it."""
    sql = "SELECT record FROM daily_puzzles WHERE contest_id = ?"
    return await db.value(sql, (daily_id,))


async def assign(db: Connection, daily: Contest, record: str) -> None:
    sql = "INSERT INTO daily_puzzles (contest_id, record, closes_at) VALUES (?, ?, ?)"
    await db.run(sql, (daily.id, record, daily.ends_at))


async def count_lately(db: Connection, now: float) -> int:
    """How many servers opened a puzzle that has closed in the last day."""
    sql = "SELECT count(*) FROM daily_puzzles WHERE closes_at BETWEEN ?1 - 86400 AND ?1"
    return await db.number(sql, (now,))


async def previous_id(db: Connection, daily: Contest) -> int:
    """The id of the daily of the day before, or 0 if that day had no puzzle."""
    sql = """SELECT coalesce(max(id), 0) FROM contests JOIN daily_puzzles ON contest_id = id
        WHERE server_id = ? AND day_number = ? - 1"""
    return await db.number(sql, (daily.server_id, daily.day_number))


async def solvers(db: Connection, daily_id: int, limit: int) -> tuple[int, list[str]]:
    """How many players who are not hidden solved it at the first try, and some of their names."""
    rows = await db.run(
        """SELECT count(*) OVER (), name FROM puzzles JOIN members USING (server_id, player_id)
        WHERE contest_id = ? AND outcome = 'solved' AND NOT helped AND NOT hidden
        ORDER BY id LIMIT ?""",
        (daily_id, limit),
    )
    return rows[0][0] if rows else 0, [name for _, name in rows]


async def is_spent(db: Connection, player_id: int, record: str) -> bool:
    """Whether the player had this puzzle, in any server, before deleting their data."""
    sql = """SELECT 1 FROM spent_puzzles JOIN daily_puzzles USING (contest_id)
        WHERE player_id = ? AND record = ?"""
    return await db.exists(sql, (player_id, record))


async def forget_spent(db: Connection, daily_id: int) -> None:
    await db.run("DELETE FROM spent_puzzles WHERE contest_id = ?", (daily_id,))
