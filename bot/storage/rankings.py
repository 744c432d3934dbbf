"""Ranked pages. Each reads one row for each player, however long the history."""

from typing import NamedTuple

from bot.kinds import Ends
from bot.storage.contests import Contest
from bot.storage.database import Connection

PAGE_SIZE = 10


class Line(NamedTuple):
    """A player's place, and up to three figures whose meaning depends on the ranking."""

    place: int
    player_id: int
    name: str
    first: float
    second: int
    third: int


class Page(NamedTuple):
    lines: list[Line]
    number: int  # from 0
    players: int
    own: Line | None  # the viewer's, on whichever page it is

    @property
    def is_last(self) -> bool:
        return (self.number + 1) * PAGE_SIZE >= self.players


class Source(NamedTuple):
    """What to rank: SQL over `members m`, and its parameters."""

    figures: str  # three, of which the first `deciding` set the order, highest first
    rows: str
    parameters: dict[str, object]
    deciding: int = 1
    final_place: str = "NULL"


_TALLIES = "tallies t CROSS JOIN members m USING (server_id, player_id) WHERE t.board = :board"


def points(leaderboard: str) -> Source:
    return Source("t.total, t.games, t.wins", _TALLIES, {"board": leaderboard})


def classic_wins() -> Source:
    return Source("t.wins, t.games, 0", _TALLIES, {"board": "classic"})


def classic_average(least_games: int) -> Source:
    rows = f"{_TALLIES} AND t.games >= :least"
    parameters = {"board": "classic", "least": least_games}
    return Source("1.0 * t.total / t.games, t.games, 0", rows, parameters)


def streaks(day_number: int) -> Source:
    rows = "members m WHERE m.streak > 0 AND m.streak_day >= :today - 1"
    return Source("m.streak, m.best_streak, 0", rows, {"today": day_number})


def medals() -> Source:
    rows = "members m WHERE m.gold + m.silver + m.bronze > 0"
    return Source("m.gold, m.silver, m.bronze", rows, {}, deciding=3)


def standings(contest: Contest) -> Source:
    """A daily lists only those who have finished; the others list every entrant."""
    return Source(
        "e.score, e.wins, e.finished",
        """entries e CROSS JOIN members m USING (player_id)
        WHERE e.contest_id = :contest AND e.finished >= :least
            AND (e.place IS NOT NULL OR NOT :final)""",
        {
            "contest": contest.id,
            "least": contest.traits.ends is Ends.WITH_THE_DAY,
            "final": not contest.is_live,
        },
        deciding=2,
        final_place="e.place",
    )


async def page(db: Connection, source: Source, server_id: int, number: int, viewer: int) -> Page:
    """That page, or the last one if there are fewer. Equal results share a place."""
    keys = "abc"[: source.deciding]
    order = ", ".join(f"{key} DESC" for key in keys)
    theirs, own = (", ".join(f"{row}.{key}" for key in keys) for row in ("other", "shown"))
    rows = await db.run(
        f"""WITH ranking (player, name, a, b, c, place) AS MATERIALIZED (
            SELECT m.player_id, m.name, {source.figures}, {source.final_place}
            FROM {source.rows} AND m.server_id = :server AND NOT m.hidden)
        SELECT listed, (SELECT count(*) FROM ranking),
            coalesce(place, 1 + (SELECT count(*) FROM ranking other WHERE ({theirs}) > ({own}))),
            player, name, a, b, c
        FROM (
            SELECT 1 AS listed, * FROM (SELECT * FROM ranking ORDER BY {order}, player LIMIT :size
                OFFSET :size * min(:page, (SELECT (count(*) - 1) / :size FROM ranking)))
            UNION ALL SELECT 0, * FROM ranking WHERE player = :viewer) AS shown
        ORDER BY {order}, player""",
        {
            **source.parameters,
            "server": server_id,
            "page": number,
            "size": PAGE_SIZE,
            "viewer": viewer,
        },
    )
    players = rows[0][1] if rows else 0
    return Page(
        lines=[Line._make(row[2:]) for row in rows if row[0]],
        number=min(number, max(players - 1, 0) // PAGE_SIZE),
        players=players,
        own=next((Line._make(row[2:]) for row in rows if not row[0]), None),
    )
