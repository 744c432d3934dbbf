"""Queries on who wants a reminder of the daily."""

import json
from collections.abc import Sequence

from bot.storage.database import Connection

_HAS_NOT_PLAYED = """NOT EXISTS (SELECT 1 FROM members m
        WHERE m.server_id = r.server_id AND m.player_id = r.player_id AND m.hidden)
    AND NOT EXISTS (SELECT 1 FROM contests c
        WHERE c.server_id = r.server_id AND c.day_number = :day
        AND (EXISTS (SELECT 1 FROM entries WHERE contest_id = c.id AND player_id = r.player_id)
            OR EXISTS (SELECT 1 FROM spent_entries
                WHERE contest_id = c.id AND player_id = r.player_id)))"""
_ONE = "server_id = ? AND player_id = ?"


async def is_on(db: Connection, server_id: int, player_id: int) -> bool:
    return bool(await db.row(f"SELECT 1 FROM reminders WHERE {_ONE}", (server_id, player_id)))


async def turn_on(db: Connection, server_id: int, player_id: int, channel_id: int) -> None:
    await db.run(
        """INSERT INTO reminders (server_id, player_id, channel_id) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET channel_id = excluded.channel_id, unheeded = 0""",
        (server_id, player_id, channel_id),
    )


async def turn_off(db: Connection, server_id: int, player_id: int) -> None:
    await db.run(f"DELETE FROM reminders WHERE {_ONE}", (server_id, player_id))


async def heeded(db: Connection, server_id: int, player_id: int) -> None:
    sql = f"UPDATE reminders SET unheeded = 0 WHERE {_ONE} AND unheeded"
    await db.run(sql, (server_id, player_id))


async def drop_ignored(db: Connection, server_id: int, most: int) -> bool:
    """Returns whether anyone in the server still wants reminders."""
    await db.run("DELETE FROM reminders WHERE server_id = ? AND unheeded >= ?", (server_id, most))
    return bool(await db.row("SELECT 1 FROM reminders WHERE server_id = ? LIMIT 1", (server_id,)))


async def owed(db: Connection, server_id: int, day_number: int) -> list[tuple[int, int]]:
    """Channel and player, for those who have neither played that day nor been reminded of it."""
    return await db.run(
        f"""SELECT channel_id, player_id FROM reminders r
        WHERE server_id = :server AND day_number != :day AND {_HAS_NOT_PLAYED} ORDER BY 1, 2""",
        {"server": server_id, "day": day_number},
    )


async def assign(
    db: Connection, server_id: int, player_ids: Sequence[int], day_number: int, item_id: int
) -> None:
    await db.run(
        """UPDATE reminders SET day_number = ?, item_id = ?
        WHERE server_id = ? AND player_id IN (SELECT value FROM json_each(?))""",
        (day_number, item_id, server_id, json.dumps(player_ids)),
    )


async def count_sent(db: Connection, server_id: int, item_id: int) -> None:
    """Only a reminder that arrived can have been ignored."""
    mentioned = _HAS_NOT_PLAYED.replace(":day", "r.day_number")
    await db.run(
        f"""UPDATE reminders AS r SET unheeded = unheeded + 1
        WHERE server_id = ? AND item_id = ? AND {mentioned}""",
        (server_id, item_id),
    )


async def carried_by(db: Connection, server_id: int, item_id: int, day_number: int) -> list[int]:
    """Less those who have played, or turned it off, since the item was made."""
    return await db.column(
        f"""SELECT player_id FROM reminders r
        WHERE server_id = :server AND item_id = :item AND {_HAS_NOT_PLAYED}""",
        {"server": server_id, "item": item_id, "day": day_number},
    )
