"""Queries on boards that a whole channel plays, and on the people who press them."""

from typing import Literal, NamedTuple

from bot.storage.database import Connection
from bot.storage.games import Game

Proposal = Literal["deal", "undo", "quit"]


class BoardRow(NamedTuple):
    language: str
    moved_at: float
    undone: bool = False
    take_turns: bool = False


class Participant(NamedTuple):
    player_id: int
    name: str
    is_starter: bool = False
    presses: int = 0
    last_turn: int | None = None
    choices: str = ""
    proposal: Proposal | None = None
    hidden: bool = False  # this and the next are read from the member and their preferences
    plain_board: bool = False


_STORED = Participant._fields[:-2]


async def find(db: Connection, game_id: int) -> BoardRow | None:
    """The shared board of that game, or None if the game is not a shared one."""
    sql = "SELECT language, moved_at, undone, take_turns FROM shared_boards WHERE id = ?"
    return await db.row_as(BoardRow, sql, (game_id,))


async def save(db: Connection, game: Game, board: BoardRow) -> None:
    await db.run(
        """INSERT INTO shared_boards (id, server_id, language, moved_at, undone, take_turns)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET moved_at = excluded.moved_at, undone = excluded.undone,
            take_turns = excluded.take_turns""",
        (game.id, game.server_id, *board),
    )


async def participants(db: Connection, game: Game) -> list[Participant]:
    """Everyone who has pressed the shared board, those with the most presses first."""
    return await db.rows_as(
        Participant,
        f"""SELECT {", ".join(f"p.{name}" for name in _STORED)}, m.hidden, players.plain_board
        FROM participants p LEFT JOIN players ON players.id = p.player_id
        LEFT JOIN members m ON m.server_id = ? AND m.player_id = p.player_id
        WHERE p.game_id = ? ORDER BY p.presses DESC, p.name""",
        (game.server_id, game.id),
    )


async def save_participant(db: Connection, game_id: int, person: Participant) -> None:
    await db.run(
        f"""INSERT OR REPLACE INTO participants (game_id, {", ".join(_STORED)})
        VALUES (?{", ?" * len(_STORED)})""",
        (game_id, *person[: len(_STORED)]),
    )


async def drop_proposal(db: Connection, game_id: int) -> None:
    sql = "UPDATE participants SET proposal = NULL WHERE game_id = ? AND proposal IS NOT NULL"
    await db.run(sql, (game_id,))


async def best_before(db: Connection, game: Game) -> int | None:
    """The id of the channel's best earlier game under the same rules."""
    return await db.value(
        """SELECT id FROM games WHERE player_id = ? AND server_id = ? AND variant = ? AND id < ?
        AND outcome IS NOT NULL ORDER BY score DESC, uses, id LIMIT 1""",
        (game.player_id, game.server_id, game.variant, game.id),
    )
