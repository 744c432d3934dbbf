"""Queries on streaks, and on the outages that they are forgiven."""

from typing import NamedTuple

from bot.storage.database import Connection

# For a member `m` on the day numbered :today: the days missed since their streak was stored, and
# whether it is still alive. Today cannot be missed until it is over.
_MISSED = """max(0, :today - 1 - m.streak_day - (SELECT count(*) FROM excused_days x
    WHERE x.server_id = m.server_id AND x.day_number BETWEEN m.streak_day + 1 AND :today - 1))"""
_FREEZES = """iif(m.streak_day + 1 >= (SELECT forgiving_from FROM servers WHERE id = m.server_id),
    m.freezes, 0)"""
ALIVE = f"m.streak > 0 AND {_MISSED} <= {_FREEZES}"
_COMPLETED = "g.outcome IN ('won', 'over')"
_DAILIES = """games g INDEXED BY games_of_dailies CROSS JOIN contests c ON c.id = g.contest_id
    WHERE g.server_id = ?1 AND g.player_id = ?2 AND g.kind = 'daily'"""


class StreakExemptions(NamedTuple):
    """What a server's streaks are forgiven."""

    excused: frozenset[int]
    freezes_from: int


class CurrentStreak(NamedTuple):
    days: int = 0
    freezes: int = 0
    frozen: int = 0  # days that freezes are covering right now


async def exemptions(db: Connection, server_id: int) -> StreakExemptions:
    rows = await db.run(
        """SELECT forgiving_from, day_number FROM servers
        LEFT JOIN excused_days ON server_id = id WHERE id = ?""",
        (server_id,),
    )
    return StreakExemptions(frozenset(day for _, day in rows if day), rows[0][0] if rows else 0)


async def dailies_finished(
    db: Connection, server_id: int, player_id: int
) -> list[tuple[int, bool]]:
    """The day number of each daily that the player ended, and whether they completed it."""
    return await db.run(
        f"""SELECT c.day_number, {_COMPLETED} FROM {_DAILIES} AND g.outcome IS NOT NULL
        ORDER BY g.id""",
        (server_id, player_id),
    )


async def days_by_month(db: Connection, server_id: int, player_id: int) -> dict[str, int]:
    """How many dailies the player played to their end in each month."""
    sql = f"SELECT substr(c.name, 1, 7), count(*) FROM {_DAILIES} AND {_COMPLETED} GROUP BY 1"
    return dict(await db.run(sql, (server_id, player_id)))


async def save(db: Connection, server_id: int, player_id: int, streak: tuple[int, ...]) -> None:
    """Store a member's streak: its days, its day number, their best, and their freezes."""
    await db.run(
        """UPDATE members SET streak = ?, streak_day = ?, best_streak = ?, freezes = ?
        WHERE server_id = ? AND player_id = ?""",
        (*streak, server_id, player_id),
    )


async def stored(db: Connection) -> dict[tuple[int, int], tuple[int, ...]]:
    """Every member's stored streak, in the form that `save` takes, by server and player."""
    sql = "SELECT server_id, player_id, streak, streak_day, best_streak, freezes FROM members"
    return {row[:2]: row[2:] for row in await db.run(sql)}


async def standing(db: Connection, server_id: int, player_id: int, today: int) -> CurrentStreak:
    row = await db.row(
        f"""SELECT m.streak, {_FREEZES} - {_MISSED}, {_MISSED} FROM members m
        WHERE m.server_id = :server AND m.player_id = :player AND {ALIVE}""",
        {"server": server_id, "player": player_id, "today": today},
    )
    return CurrentStreak(*row or ())


async def at_least(db: Connection, server_id: int, days: int, today: int) -> list[int]:
    """The players, other than hidden ones, whose living streak is that long."""
    return await db.column(
        f"""SELECT player_id FROM members m
        WHERE server_id = :server AND NOT hidden AND streak >= :days AND {ALIVE}""",
        {"server": server_id, "days": days, "today": today},
    )


async def excuse(db: Connection, server_id: int, day_number: int) -> list[int]:
    """Excuse a day from streaks. Returns the players whose stored streak may change."""
    key = (server_id, day_number)
    await db.run("INSERT OR IGNORE INTO excused_days (server_id, day_number) VALUES (?, ?)", key)
    sql = "SELECT player_id FROM members WHERE server_id = ? AND streak_day >= ?"
    return await db.column(sql, key)


async def last_alive(db: Connection) -> float | None:
    return await db.value("SELECT alive_at FROM uptime")


async def note_alive(db: Connection, now: float) -> None:
    await db.run("INSERT OR REPLACE INTO uptime (id, alive_at) VALUES (1, ?)", (now,))


async def add_outage(
    db: Connection, starts_at: float, ends_at: float, forget_before: float
) -> list[tuple[float, float]]:
    """Store an outage and forget old ones. Returns all that are still stored."""
    await db.run("DELETE FROM outages WHERE ends_at < ?", (forget_before,))
    sql = "INSERT OR REPLACE INTO outages (starts_at, ends_at) VALUES (?, ?)"
    await db.run(sql, (starts_at, ends_at))
    return await db.run("SELECT starts_at, ends_at FROM outages")
