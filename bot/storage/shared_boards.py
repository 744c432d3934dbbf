"""Queries on boards that a whole channel plays, and on the people who press them."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.storage.database import Connection
from bot.storage.games import MERIT, Game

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

Stored = tuple[BoardRow, list[Participant]]


async def find_all(db: Connection, game_ids: Sequence[int]) -> dict[int, Stored]:
    """By game id, each shared board with everyone who has pressed it."""
    rows = await db.run(
        f"""SELECT b.id, b.language, b.moved_at, b.undone, b.take_turns,
            {", ".join(f"p.{name}" for name in _STORED)}, m.hidden, players.plain_board
        FROM shared_boards b LEFT JOIN participants p ON p.game_id = b.id
        LEFT JOIN players ON players.id = p.player_id
        LEFT JOIN members m ON m.server_id = b.server_id AND m.player_id = p.player_id
        WHERE b.id IN (SELECT value FROM json_each(?))""",
        (json.dumps(game_ids),),
    )
    found: dict[int, Stored] = {}
    for game_id, language, moved_at, undone, take_turns, *person in rows:
        board = BoardRow(language, moved_at, undone, take_turns)
        people = found.setdefault(game_id, (board, []))[1]
        if person[0] is not None:
            people.append(Participant(*person))
    return found


async def save_all(db: Connection, boards: Sequence[tuple[Game, BoardRow]]) -> None:
    await db.run_for_each(
        """INSERT INTO shared_boards (id, server_id, language, moved_at, undone, take_turns)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET moved_at = excluded.moved_at, undone = excluded.undone,
            take_turns = excluded.take_turns""",
        [(game.id, game.server_id, *board) for game, board in boards],
    )


async def save_participants(db: Connection, people: Sequence[tuple[Game, Participant]]) -> None:
    await db.run_for_each(
        f"""INSERT OR REPLACE INTO participants (game_id, {", ".join(_STORED)})
        VALUES (?{", ?" * len(_STORED)})""",
        [(game.id, *person[: len(_STORED)]) for game, person in people],
    )


async def best_before(db: Connection, game: Game) -> int | None:
    """The id of the channel's best earlier game under the same rules."""
    return await db.value(
        f"""SELECT id FROM games g WHERE player_id = ? AND server_id = ? AND variant = ? AND id < ?
        AND outcome IS NOT NULL ORDER BY {MERIT} DESC, id LIMIT 1""",
        (game.player_id, game.server_id, game.variant, game.id),
    )
