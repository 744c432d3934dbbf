"""Queries on entries: one for each player in a contest."""

from typing import Literal, NamedTuple

from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game

Result = Literal["won", "drawn", "lost"]


class Entry(NamedTuple):
    player_id: int
    name: str
    hidden: bool
    score: int
    wins: int
    finished: int
    place: int | None
    result: Result | None
    uses: int = 0  # of the reserve; 0 in a contest that does not count them
    unfinished: int = 0  # games not played to their end; likewise
    points: int | None = None  # of a daily, for its season
    team_id: int | None = None
    disqualified: bool = False


_SELECT = """SELECT e.player_id, m.name, m.hidden, e.score, e.wins, e.finished, e.place, e.result,
        e.uses, e.unfinished, e.points, e.team_id, e.disqualified_at IS NOT NULL
    FROM entries e CROSS JOIN members m ON m.server_id = ? AND m.player_id = e.player_id
    WHERE e.contest_id = ?"""


async def find(db: Connection, contest: Contest, player_id: int) -> Entry | None:
    sql = f"{_SELECT} AND e.player_id = ?"
    return await db.row_as(Entry, sql, (contest.server_id, contest.id, player_id))


async def of_duel(db: Connection, duel: Contest) -> list[Entry]:
    """The duel's entries, the host's first."""
    sql = f"{_SELECT} ORDER BY e.player_id IS NOT ?"
    return await db.rows_as(Entry, sql, (duel.server_id, duel.id, duel.host_id))


async def enter(
    db: Connection, contest_id: int, player_id: int, team_id: int | None = None
) -> None:
    sql = """INSERT OR IGNORE INTO entries (contest_id, player_id, team_id, unfinished)
        SELECT id, ?2, ?3, iif(counts_uses, deals, 0) FROM contests WHERE id = ?1"""
    await db.run(sql, (contest_id, player_id, team_id))


async def count(db: Connection, contest_id: int) -> int:
    return await db.number("SELECT count(*) FROM entries WHERE contest_id = ?", (contest_id,))


async def is_spent(db: Connection, contest_id: int, player_id: int) -> bool:
    """Whether the player entered this contest and then deleted their data."""
    sql = "SELECT 1 FROM spent_entries WHERE contest_id = ? AND player_id = ?"
    return await db.exists(sql, (contest_id, player_id))


async def forget_spent(db: Connection, contest_id: int) -> None:
    """Forget which deleted players had entered, once the contest has ended."""
    await db.run("DELETE FROM spent_entries WHERE contest_id = ?", (contest_id,))


async def add_result(db: Connection, game: Game) -> None:
    """Add a finished game of a contest to its player's entry."""
    uses, completed = (game.uses, game.was_completed) if game.counts_uses else (0, False)
    await db.run(
        """UPDATE entries SET score = score + ?, wins = wins + ?, uses = uses + ?,
            unfinished = unfinished - ?, finished = finished + 1
        WHERE contest_id = ? AND player_id = ?""",
        (game.score, game.outcome == "won", uses, completed, game.contest_id, game.player_id),
    )


async def fix_places(db: Connection, contest: Contest) -> None:
    """Store the final places. Whoever is hidden gets none, except in a duel.

    The disqualified stand above nobody, and the place that each would have is held for them.
    """
    await db.run(
        """UPDATE entries SET place = iif(disqualified_at IS NULL, ranked.place, NULL),
            held_place = iif(disqualified_at IS NULL, NULL, ranked.place)
        FROM (SELECT e.player_id, 1 + count(*) FILTER (WHERE e.disqualified_at IS NULL) OVER (
                ORDER BY e.score DESC, e.wins DESC, e.unfinished, e.uses
                GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS place
            FROM entries e JOIN members m ON m.server_id = :server_id AND m.player_id = e.player_id
            WHERE e.contest_id = :id AND (NOT m.hidden OR :all)) AS ranked
        WHERE contest_id = :id AND entries.player_id = ranked.player_id""",
        {**contest._asdict(), "all": contest.traits.invited_only},
    )
    await db.run(
        """UPDATE contests SET placed = (SELECT count(place) FROM entries WHERE contest_id = id)
        WHERE id = ?""",
        (contest.id,),
    )


async def set_result(db: Connection, duel_id: int, player_id: int, result: Result | None) -> None:
    sql = "UPDATE entries SET result = ?, unseen = 1 WHERE contest_id = ? AND player_id = ?"
    await db.run(sql, (result, duel_id, player_id))


async def mark_seen(db: Connection, duel_id: int, player_id: int) -> None:
    sql = "UPDATE entries SET unseen = 0 WHERE contest_id = ? AND player_id = ? AND unseen"
    await db.run(sql, (duel_id, player_id))


async def set_shared(db: Connection, contest_id: int, player_id: int, shared: bool) -> bool:
    """Set whether the entry's result has been shared. False if that changed nothing."""
    sql = """UPDATE entries SET shared = ?1
        WHERE contest_id = ?2 AND player_id = ?3 AND shared != ?1 RETURNING 1"""
    return await db.exists(sql, (shared, contest_id, player_id))


async def results_after(
    db: Connection, contest: Contest, player_id: int, limit: int
) -> list[Entry]:
    """The entries after that player's id, in order of id."""
    return await db.rows_as(
        Entry,
        f"""{_SELECT} AND e.player_id > ? ORDER BY e.player_id LIMIT ?""",
        (contest.server_id, contest.id, player_id, limit),
    )
