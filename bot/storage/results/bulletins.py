"""Queries on the news: the facts that a morning post is made from, and what it then reported."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from bot.storage.contests import Contest
from bot.storage.database import Connection

Award = Literal["accurate", "improved", "streak", "wins"]
LONGEST_ABSENCE = 60  # days that are searched for a player's daily before this one


class Bulletin(NamedTuple):
    """What the post that opens a daily reported. It holds nothing about any one player."""

    contest_id: int
    previous_id: int = 0
    headline: str | None = None
    figure: int = 0
    other_figure: int = 0
    contenders: int = 0
    turning_point: str | None = None


class NamedPlayer(NamedTuple):
    """A player whom a post names. `name` is not stored with it, but read when the post is drawn."""

    reason: Literal["headline", "leader", "contender"] | Award
    player_id: int
    place: int = 0
    figure: int = 0
    name: str = ""


class Entrant(NamedTuple):
    """A player's result in a closed daily, and their record up to and with it."""

    player_id: int
    place: int
    score: int
    won: bool
    accuracy: float | None
    dailies: int
    wins: int
    streak: int  # 0 unless this daily added to it
    has_streak_role: bool
    days_away: int | None  # None if they played no daily in the days searched


async def find(db: Connection, contest_id: int) -> Bulletin | None:
    sql = f"SELECT {', '.join(Bulletin._fields)} FROM bulletins WHERE contest_id = ?"
    return await db.row_as(Bulletin, sql, (contest_id,))


async def store(db: Connection, bulletin: Bulletin) -> None:
    await db.run(
        f"""INSERT OR IGNORE INTO bulletins ({", ".join(Bulletin._fields)})
        SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM contests WHERE id = ?1""",
        bulletin,
    )


async def store_names(db: Connection, daily: Contest, named: Iterable[NamedPlayer]) -> None:
    """Store whom a post names, except anyone hidden or deleted since they were chosen."""
    await db.run(
        """INSERT OR REPLACE INTO news_names (contest_id, reason, player_id, place, figure)
        SELECT ?1, json_extract(value, '$[0]'), player_id, json_extract(value, '$[2]'),
            json_extract(value, '$[3]')
        FROM json_each(?3) CROSS JOIN members
        WHERE server_id = ?2 AND player_id = json_extract(value, '$[1]') AND NOT hidden""",
        (daily.id, daily.server_id, json.dumps(list(named))),
    )


async def names(db: Connection, daily: Contest) -> list[NamedPlayer]:
    """The players whom that daily's post names and who are not hidden, by place."""
    return await db.rows_as(
        NamedPlayer,
        """SELECT reason, player_id, place, figure, name
        FROM news_names CROSS JOIN members USING (player_id)
        WHERE contest_id = ? AND server_id = ? AND NOT hidden ORDER BY place, name""",
        (daily.id, daily.server_id),
    )


async def dailies_with_awards(db: Connection) -> list[int]:
    sql = f"SELECT DISTINCT contest_id FROM news_names WHERE reason IN {get_args(Award)}"
    return await db.column(sql)


async def recent_headlines(db: Connection, today: Contest, limit: int) -> list[tuple[str, int]]:
    """The kind and player (0 for nobody) of earlier headlines, the latest first."""
    return await db.run(
        """SELECT headline, coalesce(player_id, 0) FROM contests c
        CROSS JOIN bulletins b ON b.contest_id = c.id
        LEFT JOIN news_names n ON n.contest_id = c.id AND reason = 'headline'
        WHERE server_id = ? AND day_number < ? AND headline IS NOT NULL
        ORDER BY day_number DESC LIMIT ?""",
        (today.server_id, today.day_number, limit),
    )


async def entrants(db: Connection, daily: Contest, limit: int) -> list[Entrant]:
    """The daily's best placed players, except those hidden or done with a later daily."""
    return await db.rows_as(
        Entrant,
        f"""SELECT e.player_id, e.place, e.score, e.wins, e.accuracy, t.games, t.wins,
            (SELECT iif(outcome IN ('won', 'over'), m.streak, 0) FROM games
                WHERE contest_id = :id AND player_id = e.player_id),
            EXISTS (SELECT 1 FROM servers s CROSS JOIN role_grants r ON r.server_id = s.id
                WHERE s.id = :server_id AND r.player_id = e.player_id
                AND role_id = streak_role_id AND state = 'given'),
            (SELECT :day_number - 1 - day_number FROM contests c WHERE c.server_id = :server_id
                AND day_number BETWEEN :day_number - {LONGEST_ABSENCE} AND :day_number - 1
                AND EXISTS (SELECT 1 FROM entries
                    WHERE contest_id = c.id AND player_id = e.player_id)
                ORDER BY day_number DESC LIMIT 1)
        FROM (SELECT * FROM entries WHERE contest_id = :id AND place
            ORDER BY place, accuracy DESC LIMIT :most) e
        CROSS JOIN members m ON m.server_id = :server_id AND m.player_id = e.player_id
        CROSS JOIN tallies t ON t.server_id = :server_id AND t.board = 'daily'
            AND t.player_id = e.player_id
        WHERE NOT m.hidden AND m.streak_day <= :day_number""",
        {**daily._asdict(), "most": limit},
    )


async def completed_games(db: Connection, daily: Contest, limit: int) -> list[str]:
    """The moves of some games that listed players played to the end."""
    return await db.column(
        """SELECT moves FROM games g CROSS JOIN members m USING (server_id, player_id)
        WHERE contest_id = ? AND outcome IN ('won', 'over') AND NOT hidden LIMIT ?""",
        (daily.id, limit),
    )
