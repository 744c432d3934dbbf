"""Queries on the spare graded deals."""

from bot.storage.database import Connection


async def counts(db: Connection) -> dict[str, int]:
    return dict(await db.run("SELECT grade, count(*) FROM pool GROUP BY grade"))


async def add(db: Connection, grade: str, seed: str) -> None:
    await db.run("INSERT OR IGNORE INTO pool VALUES (?, ?)", (grade, seed))


async def take(db: Connection, grade: str, count: int) -> list[str]:
    """Remove and return up to that many seeds."""
    return await db.column(
        """DELETE FROM pool WHERE grade = ?1
        AND seed IN (SELECT seed FROM pool WHERE grade = ?1 LIMIT ?2) RETURNING seed""",
        (grade, count),
    )
