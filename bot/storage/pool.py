"""Queries on the spare deals. Those with a par have their variant's name as their grade."""

import json
from collections.abc import Sequence

from bot.storage.database import Connection


async def counts(db: Connection) -> dict[str, int]:
    return dict(await db.run("SELECT grade, count(*) FROM pool GROUP BY grade"))


async def add(db: Connection, deals: Sequence[tuple[str, str, int | None]]) -> None:
    """Add deals to the pool, each as its grade, its seed and its par."""
    await db.run(
        """INSERT OR IGNORE INTO pool (grade, seed, par) SELECT json_extract(value, '$[0]'),
        json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)""",
        (json.dumps(deals),),
    )


async def take(db: Connection, grade: str, count: int) -> list[tuple[str, int | None]]:
    """Remove and return up to that many seeds, each with its par."""
    return await db.run(
        """DELETE FROM pool WHERE grade = ?1
        AND seed IN (SELECT seed FROM pool WHERE grade = ?1 LIMIT ?2) RETURNING seed, par""",
        (grade, count),
    )
