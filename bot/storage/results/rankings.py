"""Ranked pages. None reads more for a player as their history grows."""

import re
from collections.abc import Mapping
from itertools import compress, groupby
from typing import NamedTuple

from bot.engine.season import LEAST_RATED_DAYS, RATED_DAYS
from bot.kinds import names_where
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.results.streak_days import ALIVE

PAGE_SIZE = 10


class Line(NamedTuple):
    """A player's place. Each ranking fills in the figures that it has."""

    place: int  # 0 for someone who was hidden at the close
    player_id: int
    name: str
    score: float | None = None  # cards, season points in tenths, an average or a rating
    games: int = 0  # or days
    streak: int = 0  # of dailies, or of puzzles
    best_streak: int = 0
    wins: int = 0
    over_par: float = 0
    uses: int | None = None  # of the reserve, in a contest that counts them
    unfinished: int = 0
    gold: int = 0
    silver: int = 0
    bronze: int = 0


class Page(NamedTuple):
    lines: list[Line]
    number: int  # from 0
    players: int
    own: Line | None  # the viewer's, on whichever page it is
    unlisted: int = 0  # who got a final place, and have since been hidden or deleted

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

    figures: dict[str, str]  # by field of `Line`
    order: str  # the fields that decide, highest first unless they have a minus sign
    rows: str
    parameters: dict[str, object]
    final_place: str = "NULL"
    final_count: str = "0"  # how many got a final place
    among_equals: str = "0"  # orders the names within a shared place, highest first


_TALLIES = "tallies t CROSS JOIN members m USING (server_id, player_id) WHERE t.board = :board"


def wins(leaderboard: str) -> RankingQuery:
    figures = {"wins": "t.wins", "games": "t.games"}
    return RankingQuery(figures, "wins", f"{_TALLIES} AND t.wins > 0", {"board": leaderboard})


def average(leaderboard: str, least_games: int) -> RankingQuery:
    """Rank by average score, rounded as shown so that those which look equal tie."""
    figures = {"score": "round(1.0 * t.total / t.games, 2)", "games": "t.games"}
    parameters = {"board": leaderboard, "least": least_games}
    return RankingQuery(figures, "score", f"{_TALLIES} AND t.games >= :least", parameters)


def against_par(leaderboard: str, least_games: int) -> RankingQuery:
    """Rank by how far under par a player's games are on average."""
    figures = {"over_par": "round(1.0 * t.over_par / t.games, 2)", "games": "t.games"}
    return average(leaderboard, least_games)._replace(figures=figures, order="-over_par")


def season(month: str) -> RankingQuery:
    closed = "FROM seasons WHERE server_id = :server AND month = :month AND placed IS NOT NULL"
    return RankingQuery(
        {"score": "s.points", "games": "s.days"},
        "score",
        "season_points s CROSS JOIN members m USING (server_id, player_id) WHERE s.month = :month",
        {"month": month},
        final_place=f"(SELECT coalesce(s.place, 0) {closed})",
        final_count=f"coalesce((SELECT placed {closed}), 0)",
    )


# Of a member `m`, on the day numbered :today. A daily has points once it has closed.
_RATING = f"""(SELECT iif(
        count(*) >= {LEAST_RATED_DAYS} AND max(day_number) >= :today - {RATED_DAYS},
        CAST(round(avg(points) / 10) AS INTEGER), NULL)
    FROM (SELECT e.points, c.day_number FROM entries e CROSS JOIN contests c ON c.id = e.contest_id
        WHERE e.player_id = m.player_id AND e.points IS NOT NULL AND c.server_id = m.server_id
        ORDER BY e.contest_id DESC LIMIT {RATED_DAYS}))"""


def ratings(day_number: int) -> RankingQuery:
    # The LIMIT keeps SQLite from working each rating out once more for the test of NULL.
    rows = f"""(SELECT m.*, {_RATING} AS rating FROM members m
        WHERE server_id = :server AND player_id IN (SELECT player_id FROM season_points
            WHERE server_id = :server AND month >= (SELECT substr(min(name), 1, 7) FROM contests
                WHERE server_id = :server AND day_number >= :today - {RATED_DAYS}))
        LIMIT -1) m
        WHERE m.rating IS NOT NULL"""
    return RankingQuery({"score": "m.rating"}, "score", rows, {"today": day_number})


async def rating_of(db: Connection, server_id: int, player_id: int, day_number: int) -> int | None:
    sql = f"SELECT {_RATING} FROM members m WHERE server_id = :server AND player_id = :player"
    return await db.value(sql, {"server": server_id, "player": player_id, "today": day_number})


def streaks(day_number: int) -> RankingQuery:
    figures = {"streak": "m.streak", "best_streak": "m.best_streak"}
    return RankingQuery(figures, "streak", f"members m WHERE {ALIVE}", {"today": day_number})


def puzzle_runs() -> RankingQuery:
    figures = {"best_streak": "m.best_puzzle_run", "streak": "m.puzzle_run"}
    return RankingQuery(figures, "best_streak", "members m WHERE m.best_puzzle_run > 0", {})


def medals() -> RankingQuery:
    figures = {"gold": "m.gold", "silver": "m.silver", "bronze": "m.bronze"}
    rows = "members m WHERE m.gold + m.silver + m.bronze > 0"
    return RankingQuery(figures, "gold silver bronze", rows, {})


def standings(contest: Contest) -> RankingQuery:
    """Rank a contest's entries. A daily lists only those who have finished."""
    figures, order = {"score": "e.score", "wins": "e.wins", "games": "e.finished"}, "score wins"
    if contest.counts_uses:
        figures |= {"unfinished": "e.unfinished", "uses": "e.uses"}
        order += " -unfinished -uses"
    return RankingQuery(
        figures,
        order,
        """entries e CROSS JOIN members m USING (player_id)
        WHERE e.contest_id = :contest AND e.finished >= :least AND e.disqualified_at IS NULL""",
        {"contest": contest.id, "least": contest.traits.is_daily, "placed": contest.placed},
        final_place="NULL" if contest.is_live else "coalesce(e.place, 0)",
        final_count=":placed",
        among_equals="e.accuracy",
    )


async def page(
    db: Connection, query: RankingQuery, server_id: int, number: int, viewer: int
) -> Page:
    """One page of a ranking, or its last if there are fewer. Equal results share a place."""
    names, keys = ", ".join(query.figures), query.order.split()
    order = ", ".join(f"{key} DESC" for key in (*keys, "tie"))
    theirs, own = (
        ", ".join(re.sub(r"\w+", rf"{row}.\g<0>", key) for key in keys)
        for row in ("other", "shown")
    )
    rows = await db.run(
        f"""WITH ranking (player, name, place, tie, {names}) AS MATERIALIZED (
            SELECT m.player_id, m.name, {query.final_place}, {query.among_equals},
                {", ".join(query.figures.values())}
            FROM {query.rows} AND m.server_id = :server AND NOT m.hidden)
        SELECT listed, (SELECT count(*) FROM ranking),
            {query.final_count} - (SELECT count(*) FROM ranking WHERE place),
            coalesce(place, 1 + (SELECT count(*) FROM ranking other WHERE ({theirs}) > ({own}))),
            player, name, {names}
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
    lines, viewers_line, players, unlisted = [], None, 0, 0
    for row in rows:
        listed, players, unlisted, place, player_id, name, *figures = row
        line = Line(place, player_id, name, **dict(zip(query.figures, figures, strict=True)))
        if listed:
            lines.append(line)
        else:
            viewers_line = line
    number = min(number, max(players - 1, 0) // PAGE_SIZE)
    return Page(lines, number, players, viewers_line, unlisted)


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
    WHERE e.contest_id = :id AND m.server_id = :server_id AND NOT m.hidden
    AND e.disqualified_at IS NULL"""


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


async def winners(db: Connection, contest: Contest, limit: int) -> list[int]:
    """The ids of those who are shown in first place."""
    sql = f"SELECT player_id FROM {_SHOWN_ENTRIES} AND e.place = 1 AND e.score > 0 LIMIT :limit"
    return await db.column(sql, {**contest._asdict(), "limit": limit})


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
    ((place, is_unlisted, score, wins, unfinished, uses),) = await db.run(
        """SELECT e.place, m.hidden OR e.disqualified_at IS NOT NULL, e.score, e.wins,
            e.unfinished, e.uses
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
    is_placed = not is_unlisted and contest.stopped != "cancelled"
    counted = uses if contest.counts_uses else None
    return Rank(place if is_placed else None, players, int(beaten), score, counted, int(tied))


_FAMOUS_CONTESTS = f"""SELECT id AS what, ends_at FROM contests WHERE server_id = ?1
    AND state = 'closed' AND kind IN {names_where(lambda kind: kind.medals)}
    AND EXISTS (SELECT 1 FROM entries WHERE contest_id = id AND score > 0 AND place)"""
_FAMOUS_SEASONS = """SELECT month, strftime('%s', month || '-01', '+1 month') + 0 FROM seasons s
    WHERE server_id = ?1 AND placed AND EXISTS (SELECT 1 FROM season_points p
        WHERE p.server_id = ?1 AND p.month = s.month AND points > 0)"""


async def hall_of_fame_events(
    db: Connection, server_id: int, limit: int, offset: int
) -> list[int | str]:
    """The ids of closed tournaments and months of seasons with a winner, the latest first."""
    # The inner LIMIT keeps SQLite from testing every contest that the server ever had.
    sql = f"""SELECT what FROM (
        SELECT * FROM ({_FAMOUS_CONTESTS} ORDER BY ends_at DESC, id DESC LIMIT ?2 + ?3)
        UNION ALL {_FAMOUS_SEASONS}) ORDER BY ends_at DESC, what DESC LIMIT ?2 OFFSET ?3"""
    return await db.column(sql, (server_id, limit, offset))


async def has_hall_of_fame(db: Connection, server_id: int) -> bool:
    return await db.exists(f"{_FAMOUS_CONTESTS} UNION ALL {_FAMOUS_SEASONS} LIMIT 1", (server_id,))
