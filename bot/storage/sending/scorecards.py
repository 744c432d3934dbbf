"""Queries on scorecards: posted games that others play from, and their first attempts."""

from typing import Literal, NamedTuple

from bot.storage.database import Connection
from bot.storage.games import MERIT
from bot.storage.sending.messages import Message

CardKind = Literal["daily", "beat", "share"]
"""A daily to join where no server has the bot, Beat my score, or a daily's result in a server."""


class Scorecard(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    player_id: int
    game_id: int
    kind: CardKind


class Aids(NamedTuple):
    """What made a score easier to get."""

    helped: bool  # by a hint, or by taking back a deal
    replayed: bool  # its player had played the shuffle before, or began it from a position


class Attempt(NamedTuple):
    name: str
    score: int | None  # None while it is being played
    uses: int
    merit: int
    stopped: bool
    aids: Aids


async def find(db: Connection, card_id: int, server_id: int, channel_id: int) -> Scorecard | None:
    """That channel's scorecard. After a database is lost, an old button may hold another's id."""
    sql = f"""SELECT {", ".join(Scorecard._fields)} FROM scorecards
        WHERE id = ? AND server_id = ? AND channel_id = ?"""
    return await db.row_as(Scorecard, sql, (card_id, server_id, channel_id))


async def create(db: Connection, card: Scorecard, now: float) -> Scorecard | None:
    """Store a scorecard under a new id. None if its channel has the same one already."""
    row = await db.row(
        """INSERT OR IGNORE INTO scorecards
        (server_id, channel_id, player_id, game_id, kind, posted_at)
        VALUES (?, ?, ?, ?, ?, ?) RETURNING id""",
        (*card[1:], now),
    )
    return card._replace(id=row[0]) if row else None


async def note_message(db: Connection, message: Message, _now: float) -> None:
    sql = "UPDATE scorecards SET message_id = :id WHERE id = :detail AND channel_id = :channel_id"
    await db.run(sql, message._asdict())


async def delete(db: Connection, card_id: int) -> None:
    await db.run("DELETE FROM scorecards WHERE id = ?", (card_id,))


async def delete_some_before(db: Connection, before: float, limit: int) -> bool:
    """Delete some old scorecards. True if there were any."""
    sql = """DELETE FROM scorecards
        WHERE id IN (SELECT id FROM scorecards WHERE posted_at < ? LIMIT ?) RETURNING 1"""
    return await db.exists(sql, (before, limit))


async def join(db: Connection, card_id: int, player_id: int, game_id: int) -> None:
    """Record a game as an attempt, if it is the player's first and the card is not theirs."""
    await db.run(
        """INSERT OR IGNORE INTO attempts (scorecard_id, player_id, game_id)
        SELECT id, ?2, ?3 FROM scorecards WHERE id = ?1 AND player_id != ?2""",
        (card_id, player_id, game_id),
    )


async def attempts(db: Connection, card: Scorecard, limit: int) -> tuple[list[Attempt], int]:
    """The best few of players who are not hidden, and how many there are in all."""
    rows = await db.run(
        f"""SELECT m.name, g.score, g.uses, {MERIT} AS merit, g.outcome NOT IN ('won', 'over'),
            g.id, count(*) OVER ()
        FROM attempts a JOIN games g ON g.id = game_id
        JOIN members m ON m.server_id = ? AND m.player_id = a.player_id
        WHERE scorecard_id = ? AND NOT m.hidden ORDER BY merit DESC, g.id LIMIT ?""",
        (card.server_id, card.id, limit),
    )
    found = [Attempt._make([*figures, await aids(db, it)]) for *figures, it, _ in rows]
    return found, rows[0][-1] if rows else 0


async def aids(db: Connection, game_id: int) -> Aids:
    """What made a game easier. A ranked game and the practice it became count as one."""
    row = await db.row(
        """SELECT helped, begun_after IS NOT NULL OR EXISTS (SELECT 1 FROM games
            WHERE player_id = g.player_id AND server_id = g.server_id AND +seed = g.seed
            AND +id < g.id AND outcome != 'switched') FROM games g WHERE id = ?""",
        (game_id,),
    )
    return Aids._make(map(bool, row or (0, 0)))


async def target_of(db: Connection, game_id: int) -> int | None:
    """The posted game that this one is a first attempt to beat."""
    sql = """SELECT s.game_id FROM attempts a JOIN scorecards s ON s.id = scorecard_id
        WHERE a.game_id = ? AND kind = 'beat' ORDER BY s.id DESC LIMIT 1"""
    return await db.value(sql, (game_id,))


async def shows(db: Connection, game_id: int) -> bool:
    """Whether the game's result stands on a scorecard."""
    return await db.exists(
        """SELECT 1 FROM attempts WHERE game_id = ?1
            UNION ALL SELECT 1 FROM scorecards WHERE game_id = ?1""",
        (game_id,),
    )
