"""Queries on scorecards: posted games that others play from, and their first attempts."""

from typing import Literal, NamedTuple

from bot.storage.database import Connection

CardKind = Literal["daily", "beat"]


class Scorecard(NamedTuple):
    id: int
    server_id: int
    player_id: int
    game_id: int
    kind: CardKind


class Attempt(NamedTuple):
    name: str
    score: int | None  # None while it is being played
    uses: int


async def find(db: Connection, card_id: int) -> Scorecard | None:
    row = await db.row(
        f"SELECT {', '.join(Scorecard._fields)} FROM scorecards WHERE id = ?", (card_id,)
    )
    return Scorecard._make(row) if row else None


async def create(db: Connection, card: Scorecard, channel_id: int) -> Scorecard | None:
    """Store it under a new id. None if the game has been posted so in that channel."""
    row = await db.row(
        """INSERT OR IGNORE INTO scorecards (server_id, player_id, game_id, kind, channel_id)
        VALUES (?, ?, ?, ?, ?) RETURNING id""",
        (*card[1:], channel_id),
    )
    return card._replace(id=row[0]) if row else None


async def delete(db: Connection, card_id: int) -> None:
    await db.run("DELETE FROM scorecards WHERE id = ?", (card_id,))


async def join(db: Connection, card_id: int, player_id: int, game_id: int) -> None:
    """Only a player's first attempt is kept, and none by the one who posted it."""
    await db.run(
        """INSERT OR IGNORE INTO attempts (scorecard_id, player_id, game_id)
        SELECT id, ?2, ?3 FROM scorecards WHERE id = ?1 AND player_id != ?2""",
        (card_id, player_id, game_id),
    )


async def attempts(db: Connection, card: Scorecard, limit: int) -> tuple[list[Attempt], int]:
    """The best few of players who are not hidden, and how many there are in all."""
    rows = await db.run(
        """SELECT m.name, g.score, g.uses, count(*) OVER ()
        FROM attempts a JOIN games g ON g.id = game_id
        JOIN members m ON m.server_id = ? AND m.player_id = a.player_id
        WHERE scorecard_id = ? AND NOT m.hidden ORDER BY g.score DESC, g.uses, g.id LIMIT ?""",
        (card.server_id, card.id, limit),
    )
    return [Attempt(*row[:-1]) for row in rows], rows[0][-1] if rows else 0


async def shows(db: Connection, game_id: int) -> bool:
    """Whether the game's result stands on a scorecard."""
    return bool(
        await db.row(
            """SELECT 1 FROM attempts WHERE game_id = ?1
            UNION ALL SELECT 1 FROM scorecards WHERE game_id = ?1""",
            (game_id,),
        )
    )
