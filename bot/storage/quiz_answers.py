"""Queries on how players have answered the quiz on their own mistakes."""

import json
from collections.abc import Sequence

from bot.storage.database import Connection
from bot.storage.games import Game

REST_SECONDS = 20 * 3600  # before a missed question comes back: in time for tomorrow's game

_IS_DUE = f"missed_at < :now - {REST_SECONDS}"


async def due(db: Connection, server_id: int, player_id: int, now: float) -> list[tuple[int, int]]:
    """The game and the moves made, for each missed question that has rested. Oldest first."""
    return await db.run(
        f"""SELECT game_id, made FROM quiz_answers q JOIN games g ON g.id = game_id
        WHERE q.player_id = :player AND missed_at IS NOT NULL AND {_IS_DUE}
        AND server_id = :server ORDER BY missed_at""",
        {"player": player_id, "server": server_id, "now": now},
    )


async def answered(db: Connection, game_ids: Sequence[int]) -> set[tuple[int, int]]:
    sql = "SELECT game_id, made FROM quiz_answers WHERE game_id IN (SELECT value FROM json_each(?))"
    return set(await db.run(sql, (json.dumps(game_ids),)))


async def save(db: Connection, game: Game, made: int, now: float, *, missed: bool) -> bool:
    """Store an answer, and return whether it will be asked again. A miss stays until due."""
    # Through a SELECT, as the game may have been deleted or reopened meanwhile.
    row = await db.row(
        f"""INSERT INTO quiz_answers (game_id, made, player_id, missed_at)
        SELECT id, :made, player_id, iif(:missed, :now, NULL) FROM games
        WHERE id = :game AND turn = :turn
        ON CONFLICT DO UPDATE
        SET missed_at = iif(:missed OR {_IS_DUE}, excluded.missed_at, missed_at)
        RETURNING missed_at""",
        {"game": game.id, "turn": game.turn, "made": made, "now": now, "missed": missed},
    )
    return row is not None and row[0] is not None
