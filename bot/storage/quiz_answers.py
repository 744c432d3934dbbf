"""Queries on how players have answered the quiz on their own mistakes."""

import json
from collections.abc import Sequence

from bot.storage.database import Connection
from bot.storage.games import Game


async def due(
    db: Connection, server_id: int, player_id: int, today: float
) -> list[tuple[int, int]]:
    """The game and the moves made, for each question missed before `today` began. Oldest first."""
    return await db.run(
        """SELECT game_id, made FROM quiz_answers q JOIN games g ON g.id = game_id
        WHERE q.player_id = ? AND missed_at < ? AND server_id = ? ORDER BY missed_at""",
        (player_id, today, server_id),
    )


async def answered(db: Connection, game_ids: Sequence[int]) -> set[tuple[int, int]]:
    sql = "SELECT game_id, made FROM quiz_answers WHERE game_id IN (SELECT value FROM json_each(?))"
    return set(await db.run(sql, (json.dumps(game_ids),)))


async def save(
    db: Connection, game: Game, made: int, now: float, today: float, *, missed: bool
) -> bool:
    """Store an answer, and return whether it will be asked again. A miss stays until due."""
    # Through a SELECT, as the game may have been deleted or reopened meanwhile.
    row = await db.row(
        """INSERT INTO quiz_answers (game_id, made, player_id, missed_at)
        SELECT id, :made, player_id, iif(:missed, :now, NULL) FROM games
        WHERE id = :game AND turn = :turn
        ON CONFLICT DO UPDATE
        SET missed_at = iif(:missed OR missed_at < :today, excluded.missed_at, missed_at)
        RETURNING missed_at""",
        {
            "game": game.id,
            "turn": game.turn,
            "made": made,
            "now": now,
            "today": today,
            "missed": missed,
        },
    )
    return row is not None and row[0] is not None
