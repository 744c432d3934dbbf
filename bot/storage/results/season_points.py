"""Queries on seasons: each day's points, and each player's sum of their best days."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.par import USES_IN_A_CARD
from bot.engine.season import BEST_DAYS
from bot.storage.contests import Contest
from bot.storage.database import Connection

_UNSCORED = "NOT scored AND kind = 'daily' AND state = 'closed'"
# What an entry is ranked by in its day's field: its score, or as `par.merit` where uses count.
ENTRY_MERIT = f"""iif((SELECT counts_uses FROM contests WHERE id = contest_id),
    {USES_IN_A_CARD} * score - iif(unfinished, {USES_IN_A_CARD - 1}, uses), score)"""


class SeasonDay(NamedTuple):
    number: int
    points: int
    accuracy: float | None
    won: bool
    completed: bool  # played to its end


class SeasonPlayer(NamedTuple):
    player_id: int
    points: int
    days: list[SeasonDay]


async def scores(db: Connection, contest_id: int) -> dict[int, int]:
    """How many of those who got a place had each score, or merit where uses count."""
    sql = f"SELECT {ENTRY_MERIT}, count(*) FROM entries WHERE contest_id = ? AND place GROUP BY 1"
    return dict(await db.run(sql, (contest_id,)))


async def field(db: Connection, contest_id: int) -> dict[int, int] | None:
    """How many had each result in the daily, reference players included, once that is fixed."""
    (stored,) = await db.column("SELECT field FROM contests WHERE id = ?", (contest_id,))
    return {int(score): n for score, n in json.loads(stored).items()} if stored else None


async def fix_field(db: Connection, daily: Contest, counts: Mapping[int, int]) -> None:
    """Store the daily's field for good, and start its month's season if it is new."""
    await db.run("UPDATE contests SET field = ? WHERE id = ?", (json.dumps(counts), daily.id))
    sql = "INSERT OR IGNORE INTO seasons (server_id, month) VALUES (?, ?)"
    await db.run(sql, (daily.server_id, daily.name[:7]))


async def award(db: Connection, daily: Contest, points: Mapping[int, int], limit: int) -> int:
    """Give some entries the points of their score, and add up their seasons. Says how many."""
    awarded = await db.column(
        f"""UPDATE entries SET points = json_extract(?2, '$."' || {ENTRY_MERIT} || '"')
        WHERE contest_id = ?1 AND player_id IN (SELECT player_id FROM entries
            WHERE contest_id = ?1 AND place AND points IS NULL LIMIT ?3) RETURNING player_id""",
        (daily.id, json.dumps(points), limit),
    )
    await add_up(db, daily, awarded)
    return len(awarded)


async def add_up(db: Connection, daily: Contest, player_ids: Sequence[int]) -> None:
    """Store these players' sums of their best days in the daily's month."""
    await db.run(
        f"""WITH days AS MATERIALIZED (SELECT id FROM contests WHERE server_id = :server
            AND day_number BETWEEN :day - 31 AND :day + 31 AND substr(name, 1, 7) = :month)
        INSERT INTO season_points (server_id, month, player_id, points, days)
        SELECT :server, :month, player_id, sum(iif(nth <= {BEST_DAYS}, points, 0)), count(*) FROM (
            SELECT player_id, points,
                row_number() OVER (PARTITION BY player_id ORDER BY points DESC) AS nth
            FROM json_each(:players) CROSS JOIN days
            CROSS JOIN entries ON contest_id = days.id AND player_id = value
            WHERE points IS NOT NULL)
        WHERE true GROUP BY player_id
        ON CONFLICT DO UPDATE SET points = excluded.points, days = excluded.days""",
        {
            "server": daily.server_id,
            "day": daily.day_number,
            "month": daily.name[:7],
            "players": json.dumps(player_ids),
        },
    )


async def mark_scored(db: Connection, contest_id: int) -> None:
    await db.run("UPDATE contests SET scored = 1 WHERE id = ?", (contest_id,))


async def unscored(db: Connection, limit: int) -> list[int]:
    """The ids of closed dailies that have yet to give their points, the latest first."""
    sql = f"SELECT id FROM contests WHERE {_UNSCORED} ORDER BY id DESC LIMIT ?"
    return await db.column(sql, (limit,))


async def is_scored(db: Connection, server_id: int, month: str) -> bool:
    """Whether every closed daily of the month has given its points."""
    return not await db.exists(
        f"""SELECT 1 FROM contests INDEXED BY contests_unscored
        WHERE {_UNSCORED} AND server_id = ? AND substr(name, 1, 7) = ? LIMIT 1""",
        (server_id, month),
    )


async def running_before(db: Connection, month: str) -> list[tuple[int, str]]:
    """The server and month of each season before that month that is not yet closed."""
    sql = "SELECT server_id, month FROM seasons WHERE placed IS NULL AND month < ?"
    return await db.run(sql, (month,))


async def close(db: Connection, server_id: int, month: str) -> bool:
    """Fix a season's places, giving none to hidden players. False if it was over already."""
    key = (server_id, month)
    running = "server_id = ?1 AND month = ?2 AND placed IS NULL"
    if not await db.exists(f"SELECT 1 FROM seasons WHERE {running}", key):
        return False
    await db.run(
        """UPDATE season_points SET place = ranked.place FROM (
            SELECT player_id, rank() OVER (ORDER BY points DESC) AS place
            FROM season_points JOIN members USING (server_id, player_id)
            WHERE server_id = ?1 AND month = ?2 AND NOT hidden) AS ranked
        WHERE server_id = ?1 AND month = ?2 AND season_points.player_id = ranked.player_id""",
        key,
    )
    await db.run(
        f"""UPDATE seasons SET placed = (SELECT count(place) FROM season_points
        WHERE server_id = ?1 AND month = ?2) WHERE {running}""",
        key,
    )
    return True


async def champions(db: Connection, server_id: int, month: str) -> list[tuple[int, str, int]]:
    """The id, name and points of the season's winners who are not hidden."""
    return await db.run(
        """SELECT player_id, name, points FROM season_points
        JOIN members USING (server_id, player_id)
        WHERE server_id = ? AND month = ? AND place = 1 AND points > 0 AND NOT hidden
        ORDER BY name""",
        (server_id, month),
    )


async def scored_dailies_after(
    db: Connection, contest_id: int, limit: int
) -> list[tuple[int, str, bool, int]]:
    """The next dailies, by id, that have given their season points.

    For each: its id, its seed, whether uses of the reserve break ties, and how many got a place.
    """
    sql = """SELECT id, seeds, counts_uses, placed FROM contests
        WHERE id > ? AND scored AND field IS NOT NULL ORDER BY id LIMIT ?"""
    return await db.run(sql, (contest_id, limit))


async def points_given(db: Connection, contest_id: int) -> list[tuple[int, int, int | None]]:
    sql = f"SELECT player_id, {ENTRY_MERIT}, points FROM entries WHERE contest_id = ? AND place"
    return await db.run(sql, (contest_id,))


async def days(db: Connection, daily: Contest, limit: int, offset: int = 0) -> list[SeasonPlayer]:
    """Some of the listed players in that daily's season, best first, with all their days."""
    rows = await db.run(
        """WITH days AS MATERIALIZED (SELECT id, day_number FROM contests WHERE server_id = ?1
            AND day_number BETWEEN ?3 - 31 AND ?3 + 31 AND substr(name, 1, 7) = ?2)
        SELECT player_id, points, (SELECT json_group_array(json_array(
                day_number, e.points, accuracy, wins, (SELECT outcome IN ('won', 'over') FROM games
                    WHERE contest_id = days.id AND player_id = s.player_id)))
            FROM days CROSS JOIN entries e ON e.contest_id = days.id AND e.player_id = s.player_id
            WHERE e.points IS NOT NULL)
        FROM (SELECT player_id, points FROM season_points JOIN members USING (server_id, player_id)
            WHERE server_id = ?1 AND month = ?2 AND NOT hidden
            ORDER BY points DESC, player_id LIMIT ?4 OFFSET ?5) s
        ORDER BY points DESC, player_id""",
        (daily.server_id, daily.name[:7], daily.day_number, limit, offset),
    )
    return [
        SeasonPlayer(player_id, points, sorted(map(SeasonDay._make, json.loads(played))))
        for player_id, points, played in rows
    ]


async def place(db: Connection, server_id: int, month: str, player_id: int) -> int | None:
    """Where a player stands in a running season, if they are listed in it."""
    return await db.value(
        """WITH listed AS MATERIALIZED (SELECT player_id, points FROM season_points
            JOIN members USING (server_id, player_id)
            WHERE server_id = ? AND month = ? AND NOT hidden)
        SELECT 1 + (SELECT count(*) FROM listed WHERE points > own.points)
        FROM listed own WHERE player_id = ?""",
        (server_id, month, player_id),
    )


async def final_places(
    db: Connection, server_id: int, player_id: int
) -> list[tuple[str, int, int]]:
    """Month, place and number placed of the past seasons in which they scored, latest first."""
    sql = """SELECT month, place, placed FROM seasons CROSS JOIN season_points
        USING (server_id, month) WHERE server_id = ? AND player_id = ? AND place AND points > 0
        ORDER BY month DESC"""
    return await db.run(sql, (server_id, player_id))


async def latest_closed(db: Connection, server_id: int) -> str:
    sql = "SELECT coalesce(max(month), '') FROM seasons WHERE server_id = ? AND placed"
    return str((await db.column(sql, (server_id,)))[0])


async def months(db: Connection, server_id: int) -> list[str]:
    sql = "SELECT month FROM seasons WHERE server_id = ? ORDER BY month DESC"
    return await db.column(sql, (server_id,))
