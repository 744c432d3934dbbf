"""Queries that find a clock that was ahead, and take back what it dated in the future."""

from typing import get_args

from bot.kinds import names_where
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.results import season_points
from bot.storage.results.bulletins import Award

SHORTEST_GAP_SECONDS = 3600
LONGEST_UNDONE_SECONDS = 14 * 86400  # of play after a jump. Any more is left to stand


async def note_gap(db: Connection, now: float) -> None:
    """Remember the time up to now that the bot never saw: it was down, or its clock jumped.

    A clock that was behind and catches up passes only times that were seen, and leaves no gap.
    """
    await db.run(
        """INSERT OR REPLACE INTO clock_gaps (starts_at, ends_at)
        SELECT latest_at, ?1 FROM uptime WHERE ?1 - latest_at > ?2""",
        (now, SHORTEST_GAP_SECONDS),
    )


async def jump_undone(
    db: Connection, was: float, now: float, slack: float
) -> tuple[float, float] | None:
    """The start and end of the gap that a step back from `was` to `now` shows to be a jump ahead.

    The clock is back inside a recent gap, or has gone back by just the length of a long one. Any
    other step back may be the mistake itself, and must not cost results.
    """
    return await db.row(
        """SELECT starts_at, ends_at FROM clock_gaps WHERE starts_at <= :now + :slack AND (
            ends_at > :now + :slack AND :was - ends_at < min(ends_at - starts_at, :longest)
            OR :was - :now > 86400 AND abs(ends_at - starts_at - (:was - :now)) < 5 * :slack)
        ORDER BY starts_at DESC LIMIT 1""",
        {"was": was, "now": now, "slack": slack, "longest": LONGEST_UNDONE_SECONDS},
    )


async def reopen_daily(db: Connection, daily: Contest) -> None:
    """Take back a daily's close: its places, its season points, and awards if it ended a season."""
    players = await db.column(
        "UPDATE entries SET place = NULL, points = NULL WHERE contest_id = ? RETURNING player_id",
        (daily.id,),
    )
    await db.run(
        "UPDATE contests SET state = 'open', placed = 0, field = NULL, scored = 0 WHERE id = ?",
        (daily.id,),
    )
    await db.run(
        """DELETE FROM season_points WHERE server_id = ? AND month = ?
        AND player_id IN (SELECT player_id FROM entries WHERE contest_id = ?)""",
        (daily.server_id, daily.name[:7], daily.id),
    )
    await season_points.add_up(db, daily, players)
    for sql in (
        """DELETE FROM circle_days WHERE contest_id = ?
        AND (SELECT has_left FROM circle_members WHERE id = member_id)""",
        "UPDATE circle_days SET points = NULL WHERE contest_id = ?",
    ):
        await db.run(sql, (daily.id,))
    sql = f"DELETE FROM news_names WHERE contest_id = ? AND reason IN {get_args(Award)}"
    await db.run(sql, (daily.id,))


async def game_ids(db: Connection, contest_id: int, outcome: str | None, limit: int) -> list[int]:
    """Some of the contest's games: those with that outcome, or for None any."""
    sql = "SELECT id FROM games WHERE contest_id = ? AND (?2 IS NULL OR outcome = ?2) LIMIT ?"
    return await db.column(sql, (contest_id, outcome, limit))


async def make_practice(db: Connection, game_id: int) -> None:
    """Take a finished game out of its contest, and keep it as a practice game."""
    await db.run("DELETE FROM scorecards WHERE game_id = ? AND kind != 'beat'", (game_id,))
    await db.run(
        """UPDATE games SET kind = 'practice', difficulty = NULL, contest_id = NULL, deal = NULL
        WHERE id = ?""",
        (game_id,),
    )


async def forget_days_after(db: Connection, server_id: int, day_number: int, month: str) -> None:
    """Drop the excuses, reminders sent and seasons of days that have not come."""
    key = (server_id, day_number)
    await db.run("DELETE FROM excused_days WHERE server_id = ? AND day_number > ?", key)
    await db.run("UPDATE reminders SET day_number = 0 WHERE server_id = ? AND day_number > ?", key)
    await db.run("DELETE FROM seasons WHERE server_id = ? AND month > ?", (server_id, month))


async def move_dates_back(db: Connection, now: float, furthest_start: float) -> list[int]:
    """Date now whatever has happened but is dated later. Returns the live contests that moved.

    A tournament that nobody has played stays, unless it starts later than one can be planned.
    """
    for sql in (
        "DELETE FROM clock_gaps WHERE ends_at > ?1",
        "UPDATE uptime SET latest_at = ?1",
        "UPDATE games SET started_at = ?1 WHERE started_at > ?1",
        "UPDATE games SET ended_at = ?1 WHERE ended_at > ?1",
        "UPDATE quiz_answers SET missed_at = ?1 WHERE missed_at > ?1",
        "UPDATE scorecards SET posted_at = ?1 WHERE posted_at > ?1",
        "UPDATE circle_members SET seen_at = ?1 WHERE seen_at > ?1",
        "UPDATE shared_boards SET moved_at = ?1 WHERE moved_at > ?1",
        "UPDATE servers SET seen_at = min(seen_at, ?1), removed_at = min(removed_at, ?1)",
        """UPDATE contests SET starts_at = min(starts_at, ?1), ends_at = ?1
        WHERE ends_at > ?1 AND state NOT IN ('open', 'invited')""",
    ):
        await db.run(sql, (now,))
    return await db.column(
        f"""UPDATE contests SET starts_at = ?1, ends_at = ends_at - starts_at + ?1
        WHERE starts_at > ?1 AND kind NOT IN {names_where(lambda kind: kind.scheduled)}
        AND (kind IN {names_where(lambda kind: kind.invited_only)} OR starts_at > ?2
            OR EXISTS (SELECT 1 FROM games WHERE contest_id = contests.id)) RETURNING id""",
        (now, furthest_start),
    )
