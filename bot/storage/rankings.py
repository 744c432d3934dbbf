"""Ranked pages. Each reads one row for each player, however long the history."""

from typing import NamedTuple

from bot.storage.contests import Contest
from bot.storage.database import Connection

PAGE_SIZE = 10


class Line(NamedTuple):
    """A player's place, and up to three figures whose meaning depends on the board."""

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

    figures: str
    rows: str
    order: str
    parameters: dict[str, object]
    final_place: str = "NULL"


_TALLIES = "tallies t JOIN members m USING (server_id, player_id) WHERE t.board = :board"


def points(board: str) -> Source:
    return Source("t.total, t.games, t.wins", _TALLIES, "t.total DESC", {"board": board})


def classic_wins() -> Source:
    rows = f"{_TALLIES} AND t.wins > 0"
    return Source("t.wins, t.games, 0", rows, "t.wins DESC", {"board": "classic"})


def classic_average(least_games: int) -> Source:
    average, rows = "1.0 * t.total / t.games", f"{_TALLIES} AND t.games >= :least"
    parameters = {"board": "classic", "least": least_games}
    return Source(f"{average}, t.games, 0", rows, f"{average} DESC", parameters)


def streaks(day_number: int) -> Source:
    rows = "members m WHERE m.streak > 0 AND m.streak_day >= :today - 1"
    return Source("m.streak, m.best_streak, 0", rows, "m.streak DESC", {"today": day_number})


def medals() -> Source:
    rows = "members m WHERE m.gold + m.silver + m.bronze > 0"
    return Source(
        "m.gold, m.silver, m.bronze", rows, "m.gold DESC, m.silver DESC, m.bronze DESC", {}
    )


def standings(contest: Contest) -> Source:
    """A daily lists only those who have finished; the others list every entrant."""
    return Source(
        "e.score, e.wins, e.finished",
        """entries e CROSS JOIN members m USING (player_id)
        WHERE e.contest_id = :contest AND e.finished >= :least""",
        "e.score DESC, e.wins DESC",
        {"contest": contest.id, "least": contest.kind == "daily"},
        final_place="e.place",
    )


async def page(db: Connection, source: Source, server_id: int, number: int, viewer: int) -> Page:
    """That page, or the last one if there are fewer. Equal results share a place."""
    rows = await db.run(
        f"""SELECT * FROM (
            SELECT (row_number() OVER (ORDER BY {source.order}, m.player_id) - 1) / :size AS page,
                count(*) OVER () AS players,
                coalesce({source.final_place}, rank() OVER (ORDER BY {source.order})) AS place,
                m.player_id AS player, m.name, {source.figures}
            FROM {source.rows} AND m.server_id = :server AND NOT m.hidden)
        WHERE page = min(:page, (players - 1) / :size) OR player = :viewer
        ORDER BY place, player""",
        {
            **source.parameters,
            "server": server_id,
            "page": number,
            "size": PAGE_SIZE,
            "viewer": viewer,
        },
    )
    players = rows[0][1] if rows else 0
    shown = min(number, max(players - 1, 0) // PAGE_SIZE)
    lines = [(row[0], Line._make(row[2:])) for row in rows]
    own = next((line for _, line in lines if line.player_id == viewer), None)
    return Page([line for on_page, line in lines if on_page == shown], shown, players, own)
