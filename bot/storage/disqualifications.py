"""Queries on disqualifying a tournament's entrants, and on what its organisers see of them."""

from typing import NamedTuple

from bot.storage.contests import Contest
from bot.storage.database import Connection


class TournamentEntry(NamedTuple):
    player_id: int
    name: str
    score: int
    place: int | None  # after the close
    disqualified_at: float | None
    reason: str
    organiser: str | None  # the name of who disqualified them, unless that was deleted


_ENTRANTS = """SELECT e.player_id, m.name, e.score, e.place, e.disqualified_at,
        coalesce(e.disqualified_for, ''), organiser.name
    FROM entries e CROSS JOIN members m ON m.server_id = :server_id AND m.player_id = e.player_id
    LEFT JOIN members organiser
        ON organiser.server_id = :server_id AND organiser.player_id = e.disqualified_by
    WHERE e.contest_id = :id"""


async def entrant(db: Connection, contest: Contest, player_id: int) -> TournamentEntry | None:
    sql = f"{_ENTRANTS} AND e.player_id = :player"
    return await db.row_as(TournamentEntry, sql, {**contest._asdict(), "player": player_id})


async def entrants(
    db: Connection, contest: Contest, limit: int, offset: int
) -> list[TournamentEntry]:
    """The disqualified, and then the best first. Hidden players are among them."""
    sql = f"""{_ENTRANTS} ORDER BY e.disqualified_at IS NULL, e.score DESC, e.wins DESC,
        e.unfinished, e.uses, e.player_id LIMIT :limit OFFSET :offset"""
    return await db.rows_as(
        TournamentEntry, sql, {**contest._asdict(), "limit": limit, "offset": offset}
    )


async def same_moves(
    db: Connection, contest: Contest, shown: list[TournamentEntry]
) -> dict[int, str]:
    """For those entrants whose moves in every game were another's too: that other's name."""
    scores = ", ".join(str(it.score) for it in shown if it.score)
    rows = await db.run(
        f"""WITH played AS MATERIALIZED (
            SELECT player_id, name, (SELECT group_concat(moves, '|') FROM (SELECT moves FROM games
                WHERE contest_id = :id AND player_id = e.player_id ORDER BY deal)) AS moves
            FROM entries e CROSS JOIN members USING (player_id)
            WHERE contest_id = :id AND server_id = :server_id AND score IN ({scores}))
        SELECT player_id, coalesce(lag(name) OVER alike, lead(name) OVER alike) FROM played
        WINDOW alike AS (PARTITION BY moves ORDER BY player_id)""",
        contest._asdict(),
    )
    return {player_id: name for player_id, name in rows if name}


async def mark(
    db: Connection,
    contest_id: int,
    player_id: int,
    at: float | None = None,
    organiser_id: int | None = None,
    reason: str | None = None,
) -> None:
    """Mark the entry as disqualified or, with no time, as not."""
    await db.run(
        """UPDATE entries SET disqualified_at = ?, disqualified_by = ?, disqualified_for = ?
        WHERE contest_id = ? AND player_id = ?""",
        (at, organiser_id, reason, contest_id, player_id),
    )


async def swap_place(db: Connection, contest_id: int, player_id: int) -> None:
    """Take a final place from the entry, or give it back, and move everyone below it by one.

    Ranking afresh would also fill the places of players who were deleted since the close.
    """
    entry = {"contest": contest_id, "player": player_id}
    theirs = "contest_id = :contest AND player_id = :player"
    sql = f"SELECT count(held_place) - count(place) FROM entries WHERE {theirs}"
    step = await db.number(sql, entry)
    await db.run(f"UPDATE entries SET place = held_place, held_place = place WHERE {theirs}", entry)
    await db.run(
        f"""UPDATE entries SET place = place + :step, held_place = held_place + :step
        WHERE contest_id = :contest AND (score, wins, -unfinished, -uses) < (
            SELECT score, wins, -unfinished, -uses FROM entries WHERE {theirs})""",
        {**entry, "step": step},
    )
    await db.run("UPDATE contests SET placed = placed + ? WHERE id = ?", (step, contest_id))
