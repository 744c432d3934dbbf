"""Queries on the spare graded deals."""

import json
from collections.abc import Sequence

from bot.storage.database import Connection


async def counts(db: Connection) -> dict[str, int]:
    return dict(await db.run("SELECT grade, count(*) FROM pool GROUP BY grade"))


async def add(db: Connection, deals: Sequence[tuple[str, str]]) -> None:
    """Each deal is a grade and a seed."""
    await db.run(
        """INSERT OR IGNORE INTO pool (grade, seed)
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)""",
        (json.dumps(deals),),
    )


async def take(db: Connection, grade: str, count: int) -> list[str]:
    """Remove and return up to that many seeds."""
    return await db.column(
        """DELETE FROM pool WHERE grade = ?1
        AND seed IN (SELECT seed FROM pool WHERE grade = ?1 LIMIT ?2) RETURNING seed""",
        (grade, count),
    )
