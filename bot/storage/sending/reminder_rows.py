"""Queries on who wants a reminder of the daily."""

import json
from collections.abc import Sequence
from typing import Literal

from bot.storage.database import Connection
from bot.storage.sending.messages import Message

Notice = Literal["moved", "stopped"]

_HAS_NOT_FINISHED = """NOT EXISTS (SELECT 1 FROM members m
        WHERE m.server_id = r.server_id AND m.player_id = r.player_id AND m.hidden)
    AND NOT EXISTS (SELECT 1 FROM contests c
        WHERE c.server_id = r.server_id AND c.day_number = :day
        AND (EXISTS (SELECT 1 FROM entries
                WHERE contest_id = c.id AND player_id = r.player_id AND finished)
            OR EXISTS (SELECT 1 FROM spent_entries
                WHERE contest_id = c.id AND player_id = r.player_id)))"""
_ONE = "server_id = ? AND player_id = ?"


async def is_on(db: Connection, server_id: int, player_id: int) -> bool:
    sql = f"SELECT 1 FROM reminders WHERE {_ONE} AND channel_id"
    return await db.exists(sql, (server_id, player_id))


async def turn_on(
    db: Connection, server_id: int, player_id: int, channel_id: int, parent_id: int | None
) -> None:
    await db.run(
        """INSERT INTO reminders (server_id, player_id, channel_id, parent_id) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, unheeded = 0,
            parent_id = excluded.parent_id, notice = NULL""",
        (server_id, player_id, channel_id, parent_id),
    )


async def leave_channel(db: Connection, server_id: int, channel_id: int) -> None:
    """Move a thread's reminders to its parent. Others stop, as channel 0."""
    await db.run(
        """UPDATE reminders SET channel_id = coalesce(parent_id, 0), parent_id = NULL,
            notice = iif(parent_id, 'moved', 'stopped'), day_number = 0
        WHERE server_id = ? AND channel_id = ?""",
        (server_id, channel_id),
    )


async def notice(db: Connection, server_id: int, player_id: int) -> tuple[Notice, int] | None:
    """What the player has yet to be told, and their channel."""
    sql = f"SELECT notice, channel_id FROM reminders WHERE {_ONE} AND notice IS NOT NULL"
    return await db.row(sql, (server_id, player_id))


async def clear_notice(db: Connection, server_id: int, player_id: int) -> None:
    await db.run(f"UPDATE reminders SET notice = NULL WHERE {_ONE}", (server_id, player_id))
    await db.run(f"DELETE FROM reminders WHERE {_ONE} AND NOT channel_id", (server_id, player_id))


async def turn_off(db: Connection, server_id: int, player_id: int) -> None:
    await db.run(f"DELETE FROM reminders WHERE {_ONE}", (server_id, player_id))


async def reset_ignored_count(db: Connection, server_id: int, player_id: int) -> None:
    sql = f"UPDATE reminders SET unheeded = 0 WHERE {_ONE} AND unheeded"
    await db.run(sql, (server_id, player_id))


async def drop_ignored(db: Connection, server_id: int, most: int) -> bool:
    """Turn off reminders ignored `most` times. Returns whether the server has any left."""
    await db.run("DELETE FROM reminders WHERE server_id = ? AND unheeded >= ?", (server_id, most))
    return await db.exists("SELECT 1 FROM reminders WHERE server_id = ? LIMIT 1", (server_id,))


async def players_to_remind(
    db: Connection, server_id: int, day_number: int
) -> list[tuple[int, int]]:
    """Channel and player, for those who have neither finished that daily nor been reminded."""
    return await db.run(
        f"""SELECT channel_id, player_id FROM reminders r
        WHERE server_id = :server AND channel_id AND day_number != :day AND {_HAS_NOT_FINISHED}
        ORDER BY 1, 2""",
        {"server": server_id, "day": day_number},
    )


async def assign(
    db: Connection, server_id: int, player_ids: Sequence[int], day_number: int, item_id: int
) -> None:
    """Record that this outbox item carries these players' reminders for that day."""
    await db.run("UPDATE outbox SET detail = id WHERE id = ?", (item_id,))
    await db.run(
        """UPDATE reminders SET day_number = ?, item_id = ?
        WHERE server_id = ? AND player_id IN (SELECT value FROM json_each(?))""",
        (day_number, item_id, server_id, json.dumps(player_ids)),
    )


async def count_sent(db: Connection, message: Message, _now: float) -> None:
    """Count a delivered reminder as ignored, until its player starts a daily."""
    mentioned = _HAS_NOT_FINISHED.replace(":day", "r.day_number")
    await db.run(
        f"""UPDATE reminders AS r SET unheeded = unheeded + 1
        WHERE server_id = ? AND item_id = ? AND {mentioned}""",
        (message.server_id, message.detail),
    )


async def still_to_remind(db: Connection, message: Message, day_number: int) -> dict[int, int]:
    """The players whom that message must still remind, each with how many they have ignored."""
    rows = await db.run(
        f"""SELECT player_id, unheeded FROM reminders r WHERE server_id = :server
        AND item_id = :item AND day_number = :day AND {_HAS_NOT_FINISHED}""",
        {"server": message.server_id, "item": message.detail, "day": day_number},
    )
    return dict(rows)
