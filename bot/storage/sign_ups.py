"""Queries on who has signed up for a tournament, or has qualified for a later round."""

from bot.storage.contests import Contest
from bot.storage.database import Connection

ANY_PLAYER = (0, 2**63 - 1)  # the lowest and highest id


async def add(db: Connection, contest_id: int, player_id: int) -> None:
    sql = "INSERT OR IGNORE INTO sign_ups (contest_id, player_id) VALUES (?, ?)"
    await db.run(sql, (contest_id, player_id))


async def remove(db: Connection, contest_id: int, player_id: int) -> None:
    sql = "DELETE FROM sign_ups WHERE contest_id = ? AND player_id = ?"
    await db.run(sql, (contest_id, player_id))


async def includes(db: Connection, contest_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM sign_ups WHERE contest_id = ? AND player_id = ?"
    return await db.exists(sql, (contest_id, player_id))


async def forget(db: Connection, contest_id: int) -> None:
    await db.run("DELETE FROM sign_ups WHERE contest_id = ?", (contest_id,))


async def add_qualifiers(db: Connection, contest: Contest, top: int) -> int:
    """Sign up all who took one of the first places in the round before. Returns how many."""
    added = await db.run(
        """INSERT INTO sign_ups (contest_id, player_id)
        SELECT :id, player_id FROM entries CROSS JOIN members USING (player_id)
        WHERE contest_id = :previous_id AND server_id = :server_id AND place <= :top AND NOT hidden
        RETURNING 1""",
        {**contest._asdict(), "top": top},
    )
    return len(added)


async def players(db: Connection, contest: Contest, ids: tuple[int, int] = ANY_PLAYER) -> list[int]:
    """Those on the list who are not hidden, from the one id to the other."""
    return await db.column(
        """SELECT player_id FROM sign_ups CROSS JOIN members USING (player_id)
        WHERE contest_id = ? AND server_id = ? AND NOT hidden AND player_id BETWEEN ? AND ?
        ORDER BY player_id""",
        (contest.id, contest.server_id, *ids),
    )


async def with_games_left(
    db: Connection, contest: Contest, ids: tuple[int, int] = ANY_PLAYER
) -> list[int]:
    """As `players`, of all who have signed up or entered, and can still add to their result."""
    return await db.column(
        """SELECT player_id FROM (
            SELECT player_id FROM sign_ups WHERE contest_id = ?1 AND player_id BETWEEN ?3 AND ?4
            UNION SELECT player_id FROM entries
            WHERE contest_id = ?1 AND player_id BETWEEN ?3 AND ?4) AS p
        CROSS JOIN members USING (player_id) WHERE server_id = ?2 AND NOT hidden
        AND NOT EXISTS (SELECT 1 FROM entries WHERE contest_id = ?1 AND player_id = p.player_id
            AND (finished = ?5 OR disqualified_at IS NOT NULL)) ORDER BY player_id""",
        (contest.id, contest.server_id, *ids, contest.deals),
    )
