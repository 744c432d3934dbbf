"""Queries on the bot's own messages that are kept up to date."""

from typing import NamedTuple

from bot.storage.database import Connection
from bot.storage.outbox import URGENCY, ItemKind


class Message(NamedTuple):
    id: int
    contest_id: int
    kind: ItemKind
    channel_id: int
    detail: str | None = None


_COLUMNS = ", ".join(Message._fields)


async def find(db: Connection, message_id: int) -> Message | None:
    row = await db.row(f"SELECT {_COLUMNS} FROM messages WHERE id = ?", (message_id,))
    return Message._make(row) if row else None


async def announcement(db: Connection, contest_id: int) -> Message | None:
    sql = f"SELECT {_COLUMNS} FROM messages WHERE contest_id = ? AND kind = 'announcement'"
    row = await db.row(sql, (contest_id,))
    return Message._make(row) if row else None


async def remember(db: Connection, message: Message) -> None:
    """It takes the place of the contest's earlier message of its kind."""
    await forget_all(db, message.contest_id, message.kind)
    # Through a SELECT, as the contest may have been deleted while the message was on its way.
    await db.run(
        f"""INSERT OR REPLACE INTO messages ({_COLUMNS})
        SELECT ?1, id, ?3, ?4, ?5 FROM contests WHERE id = ?2""",
        message,
    )


async def forget(db: Connection, message_id: int) -> None:
    await db.run("DELETE FROM messages WHERE id = ?", (message_id,))


async def forget_all(db: Connection, contest_id: int, kind: ItemKind) -> None:
    await db.run("DELETE FROM messages WHERE contest_id = ? AND kind = ?", (contest_id, kind))


async def note_edit(db: Connection, message_id: int, now: float) -> None:
    await db.run("UPDATE messages SET edited_at = ? WHERE id = ?", (now, message_id))


async def redraw(
    db: Connection, contest_id: int, kind: ItemKind, now: float, rest_seconds: float = 0
) -> None:
    """Have the contest's message of that kind edited, no sooner than so long after its last."""
    where = "m.contest_id = :contest AND m.kind = :kind"
    await _redraw(db, where, now, rest_seconds, contest=contest_id, kind=kind)


async def redraw_naming(db: Connection, player_id: int, server_id: int | None, now: float) -> None:
    """Have every message edited that could name the player, in one server or in all."""
    where = """m.contest_id IN (SELECT contest_id FROM entries WHERE player_id = :player)
        AND (:server IS NULL OR c.server_id = :server)"""
    await _redraw(db, where, now, 0, player=player_id, server=server_id)


async def _redraw(db: Connection, where: str, now: float, rest: float, **values: object) -> None:
    await db.run(
        f"""INSERT INTO outbox (kind, server_id, channel_id, contest_id, message_id, urgency,
            due_at, touched_at)
        SELECT 'edit', c.server_id, m.channel_id, c.id, m.id, :urgency,
            max(:now, min(m.edited_at, :now) + :rest), :now
        FROM messages m CROSS JOIN contests c ON c.id = m.contest_id WHERE {where}
        ON CONFLICT (message_id) WHERE message_id IS NOT NULL DO UPDATE
        SET due_at = min(due_at, excluded.due_at), asked = asked + 1, attempts = 0""",
        {**values, "now": now, "rest": rest, "urgency": URGENCY["edit"]},
    )
