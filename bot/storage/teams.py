"""The query behind a tournament's table of teams."""

from typing import NamedTuple

from bot.storage.contests import Contest
from bot.storage.database import Connection


class TeamMember(NamedTuple):
    team_id: int
    player_id: int | None  # None for one who has been hidden or deleted since the close
    score: int
    wins: int
    unfinished: int
    uses: int


async def best_members(db: Connection, contest: Contest, each: int) -> list[TeamMember]:
    """Each team's best, in order. They are those who have, or would now get, a place."""
    return await db.rows_as(
        TeamMember,
        f"""SELECT {", ".join(TeamMember._fields)} FROM (
            SELECT *, row_number() OVER (PARTITION BY team_id
                ORDER BY score DESC, wins DESC, unfinished, uses, player_id) AS nth
            FROM (SELECT team_id, iif(hidden, NULL, player_id) AS player_id, score, wins,
                    unfinished, uses
                FROM entries CROSS JOIN members USING (player_id)
                WHERE contest_id = :id AND server_id = :server_id AND team_id IS NOT NULL
                AND iif(:state = 'open', NOT hidden AND disqualified_at IS NULL, place IS NOT NULL)
                UNION ALL SELECT team_id, NULL, score, wins, unfinished, uses
                FROM nameless_results WHERE contest_id = :id))
        WHERE nth <= :each ORDER BY nth""",
        {**contest._asdict(), "each": each},
    )
