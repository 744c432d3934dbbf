"""Ranked pages. Each reads one row for each player, however long the history."""

from collections.abc import Mapping
from itertools import compress, groupby
from typing import NamedTuple

from bot.kinds import names_where
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.results.streak_days import ALIVE

PAGE_SIZE = 10


class Line(NamedTuple):
    """A player's place, and up to three figures whose meaning depends on the ranking."""

    place: int  # 0 for someone who was hidden at the close
    player_id: int
    name: str
    first: float
    second: int
    third: int
    uses: int | None = None  # of the reserve, in the standings of a contest that counts them
    unfinished: int = 0  # games, likewise


class Page(NamedTuple):
    lines: list[Line]
    number: int  # from 0
    players: int
    own: Line | None  # the viewer's, on whichever page it is

    @property
    def is_last(self) -> bool:
        return (self.number + 1) * PAGE_SIZE >= self.players


class PodiumPlace(NamedTuple):
    """One place on a podium. `names` are the first few of those who share it."""

    place: int
    score: int
    players: int
    names: list[str]
    uses: int | None = None  # unless the contest counts them
    wins: int = 0
    unfinished: int = 0


class Turnout(NamedTuple):
    played: int
    won: int


class RankingQuery(NamedTuple):
    """What to rank: SQL over `members m`, and its parameters."""

    figures: str  # three, of which the first `deciding` set the order, highest first
    rows: str
    parameters: dict[str, object]
    deciding: int = 1
    final_place: str = "NULL"
    among_equals: str = "0"  # orders the names within a shared place, highest first
    unfinished: str = "0"  # these two decide after those figures, lowest first
    uses: str = "NULL"


_TALLIES = "tallies t CROSS JOIN members m USING (server_id, player_id) WHERE t.board = :board"


def points(leaderboard: str) -> RankingQuery:
    return RankingQuery("t.total, t.games, t.wins", _TALLIES, {"board": leaderboard})


def wins(leaderboard: str) -> RankingQuery:
    return RankingQuery("t.wins, t.games, 0", f"{_TALLIES} AND t.wins > 0", {"board": leaderboard})


def average(leaderboard: str, least_games: int) -> RankingQuery:
    """Rank by average score, rounded as shown so that those which look equal tie."""
    rows = f"{_TALLIES} AND t.games >= :least"
    parameters = {"board": leaderboard, "least": least_games}
    return RankingQuery("round(1.0 * t.total / t.games, 2), t.games, 0", rows, parameters)


def against_par(leaderboard: str, least_games: int) -> RankingQuery:
    """Rank by how far under par a player's games are on average."""
    figures = "round(-1.0 * t.over_par / t.games, 2), t.games, t.wins"
    return average(leaderboard, least_games)._replace(figures=figures)


def season(month: str) -> RankingQuery:
    rows = """season_points s CROSS JOIN members m USING (server_id, player_id)
        WHERE s.month = :month"""
    place = """(SELECT coalesce(s.place, 0) FROM seasons
        WHERE server_id = :server AND month = :month AND placed IS NOT NULL)"""
    return RankingQuery("s.points, s.days, 0", rows, {"month": month}, final_place=place)


def streaks(day_number: int) -> RankingQuery:
    rows = f"members m WHERE {ALIVE}"
    return RankingQuery("m.streak, m.best_streak, 0", rows, {"today": day_number})


def puzzle_runs() -> RankingQuery:
    return RankingQuery(
        "m.best_puzzle_run, m.puzzle_run, 0", "members m WHERE m.best_puzzle_run > 0", {}
    )


def medals() -> RankingQuery:
    rows = "members m WHERE m.gold + m.silver + m.bronze > 0"
    return RankingQuery("m.gold, m.silver, m.bronze", rows, {}, deciding=3)


def standings(contest: Contest) -> RankingQuery:
    """Rank a contest's entries. A daily lists only those who have finished."""
    return RankingQuery(
        "e.score, e.wins, e.finished",
        """entries e CROSS JOIN members m USING (player_id)
        WHERE e.contest_id = :contest AND e.finished >= :least""",
        {
            "contest": contest.id,
            "least": contest.traits.is_daily,
            "final": not contest.is_live,
        },
        deciding=2,
        uses="e.uses" if contest.counts_uses else "NULL",
        unfinished="e.unfinished",
        among_equals="e.accuracy",
        final_place="iif(:final, coalesce(e.place, 0), NULL)",
    )


async def page(
    db: Connection, query: RankingQuery, server_id: int, number: int, viewer: int
) -> Page:
    """One page of a ranking, or its last if there are fewer. Equal results share a place."""
    keys = [*"abc"[: query.deciding], "ended", "saved"]
    order = ", ".join(f"{key} DESC" for key in (*keys, "tie"))
    theirs, own = (", ".join(f"{row}.{key}" for key in keys) for row in ("other", "shown"))
    rows = await db.run(
        f"""WITH ranking (player, name, a, b, c, ended, saved, place, tie) AS MATERIALIZED (
            SELECT m.player_id, m.name, {query.figures}, -{query.unfinished}, -{query.uses},
                {query.final_place}, {query.among_equals}
            FROM {query.rows} AND m.server_id = :server AND NOT m.hidden)
        SELECT listed, (SELECT count(*) FROM ranking),
            coalesce(place, 1 + (SELECT count(*) FROM ranking other WHERE ({theirs}) > ({own}))),
            player, name, a, b, c, -saved, -ended
        FROM (
            SELECT 1 AS listed, * FROM (SELECT * FROM ranking ORDER BY {order}, player
                LIMIT :size
                OFFSET :size * min(:page, (SELECT (count(*) - 1) / :size FROM ranking)))
            UNION ALL SELECT 0, * FROM ranking WHERE player = :viewer) AS shown
        ORDER BY {order}, player""",
        {
            **query.parameters,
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


async def with_anyone(
    db: Connection, queries: Mapping[str, RankingQuery], server_id: int
) -> list[str]:
    """The names of those rankings that list somebody, found in one statement."""
    tests, parameters = [], dict[str, object](server=server_id)
    for number, query in enumerate(queries.values()):
        rows = query.rows
        for name, value in query.parameters.items():  # numbered, as the rankings share names
            rows = rows.replace(f":{name}", f":{name}{number}")
            parameters[f"{name}{number}"] = value
        tests.append(f"EXISTS (SELECT 1 FROM {rows} AND m.server_id = :server AND NOT m.hidden)")
    (found,) = await db.run(f"SELECT {', '.join(tests)}", parameters)
    return list(compress(queries, found))


_SHOWN_ENTRIES = """entries e CROSS JOIN members m USING (player_id)
    WHERE e.contest_id = :id AND m.server_id = :server_id AND NOT m.hidden"""


async def podium(
    db: Connection, contest: Contest, places: int, most_names: int
) -> list[PodiumPlace]:
    """The first places of a closed contest. Nobody stands on it with a score of 0."""
    rows = await db.run(
        f"""SELECT place, score, players, uses, wins, unfinished, name FROM (
            SELECT e.place, e.score, iif(:counts_uses, e.uses, NULL) AS uses, e.wins, m.name,
                e.unfinished, count(*) OVER tied AS players,
                row_number() OVER (tied ORDER BY e.accuracy DESC, m.name) AS nth
            FROM {_SHOWN_ENTRIES} AND e.place <= :places AND e.score > 0
            WINDOW tied AS (PARTITION BY e.place))
        WHERE nth <= :most ORDER BY place, nth""",
        {**contest._asdict(), "places": places, "most": most_names},
    )
    return [
        PodiumPlace(place, score, players, [row[-1] for row in tied], *rest)
        for (place, score, players, *rest), tied in groupby(rows, key=lambda row: row[:-1])
    ]


async def turnout(db: Connection, contest: Contest) -> Turnout:
    ((played, won),) = await db.run(
        f"SELECT count(*), total(e.wins > 0) FROM {_SHOWN_ENTRIES} AND e.finished",
        contest._asdict(),
    )
    return Turnout(played, int(won))


async def most_accurate(db: Connection, contest: Contest) -> tuple[str, float] | None:
    """The name and accuracy of the most accurate of those who share first place."""
    rows = await db.run(
        f"""SELECT m.name, e.accuracy FROM {_SHOWN_ENTRIES} AND e.place = 1 AND e.score > 0
        AND e.accuracy IS NOT NULL ORDER BY e.accuracy DESC, m.name LIMIT 2""",
        contest._asdict(),
    )
    return rows[0] if len(rows) == 2 and rows[0][1] > rows[1][1] else None


class Rank(NamedTuple):
    """Where one entry stands. `place` is None for one that has none."""

    place: int | None
    players: int
    beaten: int
    score: int
    uses: int | None = None  # unless the contest counts them
    tied: int = 0  # others with the same result


async def rank(db: Connection, contest: Contest, player_id: int) -> Rank:
    """One player's place in a contest. In a large one, far cheaper than reading a page."""
    ((place, hidden, score, wins, unfinished, uses),) = await db.run(
        """SELECT e.place, m.hidden, e.score, e.wins, e.unfinished, e.uses
        FROM entries e JOIN members m USING (player_id)
        WHERE e.contest_id = ? AND m.server_id = ? AND player_id = ?""",
        (contest.id, contest.server_id, player_id),
    ) or [(None, True, 0, 0, 0, 0)]
    theirs = "(e.score, e.wins, -e.unfinished, -e.uses)"
    own = "(:score, :wins, -:unfinished, -:uses)"
    result = {"score": score, "wins": wins, "unfinished": unfinished, "uses": uses}
    ((players, ahead, beaten, tied),) = await db.run(
        f"""SELECT count(*), total({theirs} > {own}), total({theirs} < {own}),
            total({theirs} = {own} AND e.player_id != :player)
        FROM {_SHOWN_ENTRIES} AND e.finished >= :least""",
        {**contest._asdict(), **result, "player": player_id, "least": contest.traits.is_daily},
    )
    if contest.is_live:
        place = int(ahead) + 1
    else:
        players = contest.placed
    is_placed = not hidden and contest.stopped != "cancelled"
    counted = uses if contest.counts_uses else None
    return Rank(place if is_placed else None, players, int(beaten), score, counted, int(tied))


_FAMOUS = f"""SELECT id AS what, ends_at FROM contests WHERE server_id = ?1 AND state = 'closed'
        AND kind IN {names_where(lambda kind: kind.medals)}
        AND EXISTS (SELECT 1 FROM entries WHERE contest_id = id AND score > 0 AND place)
    UNION ALL SELECT month, strftime('%s', month || '-01', '+1 month') + 0 FROM seasons s
    WHERE server_id = ?1 AND placed AND EXISTS (SELECT 1 FROM season_points p
        WHERE p.server_id = ?1 AND p.month = s.month AND points > 0)"""


async def hall_of_fame_events(
    db: Connection, server_id: int, limit: int, offset: int
) -> list[int | str]:
    """The ids of closed tournaments and months of seasons with a winner, the latest first."""
    sql = f"SELECT what FROM ({_FAMOUS}) ORDER BY ends_at DESC, what DESC LIMIT ?2 OFFSET ?3"
    return await db.column(sql, (server_id, limit, offset))


async def has_hall_of_fame(db: Connection, server_id: int) -> bool:
    return await db.exists(f"{_FAMOUS} LIMIT 1", (server_id,))
