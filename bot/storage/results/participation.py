"""Queries on how much a server plays."""

from bot.storage.database import Connection


async def turnouts(db: Connection, server_id: int, before: int, days: int) -> dict[int, int]:
    """How many got a place in each daily of the days before that one, by day number."""
    sql = """SELECT day_number, placed FROM contests
        WHERE server_id = ?1 AND day_number BETWEEN ?2 - ?3 AND ?2 - 1"""
    return dict(await db.run(sql, (server_id, before, days)))


async def newcomers(db: Connection, server_id: int, since: float) -> tuple[int, int]:
    """How many players of the daily had ended no game before then, and how many played two."""
    ((new, returned),) = await db.run(
        """SELECT count(*), total(t.games > 1) FROM tallies t
        WHERE server_id = ?1 AND board = 'daily' AND NOT EXISTS (SELECT 1 FROM games g
            WHERE g.player_id = t.player_id AND g.server_id = ?1 AND ended_at < ?2)""",
        (server_id, since),
    )
    return new, int(returned)
