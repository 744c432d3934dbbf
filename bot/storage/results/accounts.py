"""Queries on the accounts of finished games: expected score, luck, cards lost and accuracy."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Connection
from bot.storage.games import Game


class Figures(NamedTuple):
    expected: float
    luck: float
    lost: float
    accuracy: float
    has_puzzle: bool


_COLUMNS = ", ".join(Figures._fields)
ENTRY_ACCURACY = """(SELECT round(avg(a.accuracy), 2)
    FROM games g JOIN accounts a ON a.game_id = g.id
    WHERE g.contest_id = entries.contest_id AND g.player_id = entries.player_id)"""


async def find_all(db: Connection, game_ids: Sequence[int]) -> dict[int, Figures]:
    rows = await db.run(
        f"""SELECT game_id, {_COLUMNS} FROM accounts
        WHERE game_id IN (SELECT value FROM json_each(?)) AND expected IS NOT NULL""",
        (json.dumps(game_ids),),
    )
    return {row[0]: Figures._make(row[1:]) for row in rows}


async def mark_pending(db: Connection, game_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO accounts (game_id) VALUES (?)", (game_id,))


async def pending(db: Connection, limit: int) -> list[int]:
    return await db.column("SELECT game_id FROM accounts WHERE expected IS NULL LIMIT ?", (limit,))


async def delete(db: Connection, game_id: int) -> None:
    await db.run("DELETE FROM accounts WHERE game_id = ?", (game_id,))


async def store(db: Connection, game: Game, figures: Figures) -> None:
    """Unless the game was deleted or reopened while its account was worked out."""
    await db.run(
        f"""INSERT OR REPLACE INTO accounts (game_id, {_COLUMNS})
        SELECT id, ?, ?, ?, ?, ? FROM games WHERE id = ? AND turn = ?""",
        (*figures, game.id, game.turn),
    )
    if game.contest_id:
        await db.run(
            f"""UPDATE entries SET accuracy = {ENTRY_ACCURACY}
            WHERE contest_id = ? AND player_id = ?""",
            (game.contest_id, game.player_id),
        )
