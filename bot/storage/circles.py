"""Queries on circles: the friends in one DM who compare their dailies."""

from typing import NamedTuple

from bot.storage.database import Connection
from bot.storage.results.season_points import ENTRY_MERIT
from bot.storage.results.streak_days import ALIVE
from bot.storage.servers import PERSONAL

# Of a member `f`, on their day `d`.
_MERIT = f"""(SELECT {ENTRY_MERIT} FROM entries
    WHERE contest_id = d.contest_id AND player_id = f.player_id)"""


class Friend(NamedTuple):
    member_id: int
    player_id: int
    name: str
    streak: int
    game_id: int | None  # in the daily that was asked about


async def friends(db: Connection, channel_id: int, daily_id: int, today: int) -> list[Friend]:
    """The circle's current members, in the order that they joined."""
    return await db.rows_as(
        Friend,
        f"""SELECT f.id, f.player_id, m.name, iif({ALIVE}, m.streak, 0), g.id FROM circle_members f
        CROSS JOIN members m ON m.server_id = {PERSONAL} AND m.player_id = f.player_id
        LEFT JOIN circle_days d ON d.member_id = f.id AND d.contest_id = :daily
        LEFT JOIN games g ON g.contest_id = d.contest_id AND g.player_id = f.player_id
        WHERE f.channel_id = :channel AND NOT f.has_left ORDER BY f.id""",
        {"channel": channel_id, "daily": daily_id, "today": today},
    )


async def size(db: Connection, channel_id: int) -> int:
    sql = "SELECT count(*) FROM circle_members WHERE channel_id = ? AND NOT has_left"
    return await db.number(sql, (channel_id,))


async def channels_of(db: Connection, player_id: int) -> list[int]:
    sql = "SELECT channel_id FROM circle_members WHERE player_id = ? AND NOT has_left"
    return await db.column(sql, (player_id,))


async def join(db: Connection, channel_id: int, player_id: int, now: float) -> None:
    await db.run(
        """INSERT INTO circle_members (channel_id, player_id, seen_at, joined_at)
        VALUES (?1, ?2, ?3, ?3) ON CONFLICT DO UPDATE
        SET has_left = 0, seen_at = ?3, joined_at = iif(has_left, ?3, joined_at)""",
        (channel_id, player_id, now),
    )


async def note_seen(db: Connection, channel_id: int, player_id: int, now: float) -> None:
    sql = "UPDATE circle_members SET seen_at = ? WHERE channel_id = ? AND player_id = ?"
    await db.run(sql, (now, channel_id, player_id))


async def leave(db: Connection, channel_id: int, player_id: int) -> None:
    """Mark a member as having left. They keep past points, but get none for an open day."""
    theirs = "channel_id = ? AND player_id = ?"
    await db.run(f"UPDATE circle_members SET has_left = 1 WHERE {theirs}", (channel_id, player_id))
    await db.run(
        f"""DELETE FROM circle_days WHERE points IS NULL
        AND member_id = (SELECT id FROM circle_members WHERE {theirs})""",
        (channel_id, player_id),
    )


async def count_daily(db: Connection, player_id: int, daily_id: int) -> None:
    """Have that daily count in each of the player's circles, if they have begun it."""
    await db.run(
        """INSERT OR IGNORE INTO circle_days (member_id, contest_id)
        SELECT id, contest_id FROM circle_members CROSS JOIN entries USING (player_id)
        WHERE player_id = ? AND contest_id = ? AND NOT has_left""",
        (player_id, daily_id),
    )


async def unscored_dailies(db: Connection, since: float) -> list[int]:
    return await db.column(
        f"""SELECT id FROM contests WHERE server_id = {PERSONAL} AND kind = 'daily' AND ends_at > ?
        AND state = 'closed'
        AND EXISTS (SELECT 1 FROM circle_days WHERE contest_id = id AND points IS NULL)""",
        (since,),
    )


async def unscored_results(db: Connection, daily_id: int) -> list[tuple[int, int]]:
    """Pick a circle that still lacks that daily's points. Returns its members' ids and merits."""
    return await db.run(
        f"""SELECT f.id, {_MERIT} FROM circle_members f
        CROSS JOIN circle_days d ON d.member_id = f.id AND d.contest_id = ?1
        WHERE f.channel_id = (SELECT channel_id FROM circle_days
            CROSS JOIN circle_members ON id = member_id
            WHERE contest_id = ?1 AND points IS NULL LIMIT 1)""",
        (daily_id,),
    )


class CircleDay(NamedTuple):
    channel_id: int
    member_id: int
    points: int | None  # None if they are missing, or have yet to be given
    merit: int | None  # None for a player who has deleted their data


async def scored_dailies(db: Connection, since: float) -> list[int]:
    return await db.column(
        f"""SELECT id FROM contests WHERE server_id = {PERSONAL} AND kind = 'daily' AND ends_at > ?
        AND EXISTS (SELECT 1 FROM circle_days WHERE contest_id = id AND points IS NOT NULL)""",
        (since,),
    )


async def days_of(db: Connection, daily_id: int) -> list[CircleDay]:
    """That daily's rows in every circle, circle by circle."""
    return await db.rows_as(
        CircleDay,
        f"""SELECT channel_id, member_id, d.points, {_MERIT} FROM circle_days d
        JOIN circle_members f ON f.id = member_id
        WHERE d.contest_id = ? ORDER BY channel_id""",
        (daily_id,),
    )


async def missing_days(db: Connection, since: float) -> list[tuple[int, int, int]]:
    """Dailies that a member played but their circle did not count, as channel, player and daily."""
    return await db.run(
        f"""SELECT f.channel_id, f.player_id, g.contest_id FROM circle_members f
        CROSS JOIN games g ON g.player_id = f.player_id AND g.server_id = {PERSONAL}
        WHERE g.kind = 'daily' AND NOT has_left AND g.started_at > max(joined_at, ?)
        AND NOT EXISTS (
            SELECT 1 FROM circle_days WHERE member_id = f.id AND contest_id = g.contest_id)""",
        (since,),
    )


async def set_points(db: Connection, member_id: int, daily_id: int, points: int) -> None:
    sql = "UPDATE circle_days SET points = ? WHERE member_id = ? AND contest_id = ?"
    await db.run(sql, (points, member_id, daily_id))


async def points_in(db: Connection, channel_id: int, month: str) -> list[tuple[int, int]]:
    """Member id and points of each day played in that month, also by those who have left."""
    return await db.run(
        """SELECT member_id, points FROM circle_members f
        CROSS JOIN circle_days ON member_id = f.id CROSS JOIN contests c ON c.id = contest_id
        WHERE f.channel_id = ? AND substr(c.name, 1, 7) = ? AND points IS NOT NULL""",
        (channel_id, month),
    )


async def idle_members(db: Connection, since: float, limit: int) -> list[tuple[int, int]]:
    """Channel and player of members who have not been seen since then."""
    sql = """SELECT channel_id, player_id FROM circle_members
        WHERE seen_at < ? AND NOT has_left LIMIT ?"""
    return await db.run(sql, (since, limit))


async def delete_some_before(db: Connection, before: float, limit: int) -> bool:
    """Delete days that closed before then, and former members with no day left. True if any."""
    days = await db.run(
        f"""DELETE FROM circle_days WHERE (member_id, contest_id) IN (
            SELECT member_id, contest_id FROM contests CROSS JOIN circle_days ON contest_id = id
            WHERE server_id = {PERSONAL} AND kind = 'daily' AND ends_at < ? LIMIT ?) RETURNING 1""",
        (before, limit),
    )
    gone = await db.run(
        """DELETE FROM circle_members WHERE id IN (SELECT id FROM circle_members WHERE has_left
        AND NOT EXISTS (SELECT 1 FROM circle_days WHERE member_id = id) LIMIT ?) RETURNING 1""",
        (limit,),
    )
    return bool(days or gone)
