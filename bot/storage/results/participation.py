"""Queries on how much a server plays."""

from bot.storage.database import Connection


async def turnouts(db: Connection, server_id: int, before: int, days: int) -> dict[int, int]:
    """How many got a place in each daily of the days before that one, by day number."""
    sql = """SELECT day_number, placed FROM contests
        WHERE server_id = ?1 AND day_number BETWEEN ?2 - ?3 AND ?2 - 1"""
    return dict(await db.run(sql, (server_id, before, days)))


async def has_played(db: Connection, server_id: int, since: float) -> bool:
    """Whether anybody has begun a game or a day's puzzle, or played a shared board, since then."""
    begun = """EXISTS (SELECT 1 FROM games g WHERE g.player_id = m.player_id
        AND g.server_id = ?1 AND ended_at {} AND started_at >= ?2)"""
    sql = f"""SELECT 1 FROM members m WHERE server_id = ?1
        AND ({begun.format(">= ?2")} OR {begun.format("IS NULL")})
        UNION ALL SELECT 1 FROM shared_boards WHERE server_id = ?1 AND moved_at >= ?2
        UNION ALL SELECT 1 FROM contests JOIN daily_puzzles ON contest_id = id
        WHERE server_id = ?1 AND kind = 'daily' AND starts_at >= ?2 AND ends_at > ?2 LIMIT 1"""
    return await db.exists(sql, (server_id, since))


async def newcomers(db: Connection, server_id: int, since: float) -> tuple[int, int]:
    """How many players of the daily had ended no game before then, and how many played two."""
    ((new, returned),) = await db.run(
        """SELECT count(*), total(t.games > 1) FROM tallies t
        WHERE server_id = ?1 AND board = 'daily' AND NOT EXISTS (SELECT 1 FROM games g
            WHERE g.player_id = t.player_id AND g.server_id = ?1 AND ended_at < ?2)""",
        (server_id, since),
    )
    return new, int(returned)
