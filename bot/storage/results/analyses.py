"""Queries on the analyses of finished games, which are stored in the table `accounts`."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Connection
from bot.storage.games import Game

FIELD_SAMPLE = 1000  # games, so that the cost of an ending does not grow with its contest


class AnalysisSummary(NamedTuple):
    """A game's stored analysis. `expected` to `accuracy` cover the whole game, a stop included.

    The fields from `choices` on cover only what its player chose.
    """

    expected: float
    luck: float
    lost: float
    accuracy: float
    has_puzzle: bool
    choices: int
    mistakes: str
    choice_cost: float
    choice_accuracy: float | None  # None if there was no choice
    coach_score: int | None  # None for a plain shuffle, played alone

    @property
    def mistake_costs(self) -> dict[int, float]:
        """Each mistake's cost in cards, by the number of moves before it, costliest first."""
        return {int(made): cost for made, cost in json.loads(self.mistakes).items()}

    @property
    def best(self) -> int:
        return self.choices - len(self.mistake_costs)


_COLUMNS = ", ".join(AnalysisSummary._fields)
# Totals that are stored already stand, even if other weights made them.
_FILL_IN = ", ".join(
    f"{name} = coalesce({name}, excluded.{name})" for name in AnalysisSummary._fields[:4]
)
_REPLACE = ", ".join(f"{name} = excluded.{name}" for name in AnalysisSummary._fields[4:])
ENTRY_ACCURACY = """(SELECT round(avg(iif(c.charges_stops, a.accuracy, a.choice_accuracy)), 2)
    FROM games g JOIN accounts a ON a.game_id = g.id JOIN contests c ON c.id = g.contest_id
    WHERE g.contest_id = entries.contest_id AND g.player_id = entries.player_id)"""


async def find_all(
    db: Connection, game_ids: Sequence[int], *, partial: bool = False
) -> dict[int, AnalysisSummary]:
    """Stored analyses by game id. `partial` adds those from before choices were judged."""
    rows = await db.run(
        f"""SELECT game_id, {_COLUMNS} FROM accounts
        WHERE game_id IN (SELECT value FROM json_each(?))
        AND {"expected" if partial else "choices"} IS NOT NULL""",
        (json.dumps(game_ids),),
    )
    return {row[0]: AnalysisSummary._make(row[1:]) for row in rows}


async def field_average(db: Connection, game: Game) -> float | None:
    """The mean score of others who played this game of its contest to the end, unless hidden."""
    return await db.value(
        f"""SELECT avg(score) FROM (
        SELECT score FROM games JOIN members USING (server_id, player_id)
        WHERE contest_id = ? AND deal = ? AND player_id != ? AND outcome IN ('won', 'over')
        AND NOT hidden LIMIT {FIELD_SAMPLE})""",
        (game.contest_id, game.deal, game.player_id),
    )


async def is_on_a_scorecard(db: Connection, game_id: int) -> bool:
    return await db.exists("SELECT 1 FROM attempts WHERE game_id = ?", (game_id,))


async def mark_pending(db: Connection, game_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO accounts (game_id) VALUES (?)", (game_id,))


async def pending(db: Connection, limit: int) -> list[int]:
    return await db.column("SELECT game_id FROM accounts WHERE expected IS NULL LIMIT ?", (limit,))


async def delete(db: Connection, game_id: int) -> None:
    await db.run("DELETE FROM accounts WHERE game_id = ?", (game_id,))


async def store(db: Connection, game: Game, summary: AnalysisSummary) -> None:
    """Store a game's analysis, unless it was deleted or reopened while that was computed."""
    await db.run(
        f"""INSERT INTO accounts (game_id, {_COLUMNS})
        SELECT id{", ?" * len(summary)} FROM games WHERE id = ? AND turn = ?
        ON CONFLICT DO UPDATE SET {_FILL_IN}, {_REPLACE}""",
        (*summary, game.id, game.turn),
    )
    if game.contest_id:
        await db.run(
            f"""UPDATE entries SET accuracy = {ENTRY_ACCURACY}
            WHERE contest_id = ? AND player_id = ?""",
            (game.contest_id, game.player_id),
        )
