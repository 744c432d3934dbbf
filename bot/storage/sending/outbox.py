"""Queries on the outbox: the messages, edits and role changes that wait to go to Discord."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from bot.storage.database import Connection

ItemKind = Literal[
    "day",
    "resting",
    "finale",
    "announcement",
    "podium",
    "start",
    "accepted",
    "decided",
    "reminder",
    "roles",
    "edit",
]

URGENCY: dict[ItemKind, int] = {
    "day": 0,
    "announcement": 0,
    "podium": 0,
    "start": 0,
    "accepted": 0,
    "decided": 0,
    "finale": 1,
    "resting": 1,
    "reminder": 1,
    "roles": 2,
    "edit": 2,
}
LIVE_COUNTS = 3  # the urgency of edits that thousands of servers can want at once
MORNING_SECONDS = 600  # after which a server whose post is stuck holds up nothing
_LEVELS = ", ".join(map(str, range(LIVE_COUNTS + 1)))  # listed, so that the index serves


class Item(NamedTuple):
    """A row of the outbox: one post, edit or sync of roles that waits to go to Discord."""

    id: int
    kind: ItemKind
    server_id: int
    channel_id: int
    contest_id: int
    message_id: int
    detail: str | None
    asked: int
    attempts: int
    first_tried_at: float


async def add(
    db: Connection,
    kind: ItemKind,
    server_id: int,
    channel_id: int,
    now: float,
    *,
    contest_id: int | None = None,
    detail: str | None = None,
    due_at: float | None = None,
) -> int:
    return await db.number(
        """INSERT INTO outbox (kind, server_id, channel_id, contest_id, detail, urgency, due_at)
        VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (kind, server_id, channel_id, contest_id, detail, URGENCY[kind], due_at or now),
    )


async def queue_role_sync(db: Connection, server_id: int, due_at: float) -> None:
    """Have the server's reward roles put right by then, if it has any."""
    await db.run(
        """INSERT INTO outbox (kind, server_id, channel_id, urgency, due_at)
        SELECT 'roles', id, id, ?2, ?3 FROM servers WHERE id = ?1
        AND (champion_role_id OR streak_role_id
            OR EXISTS (SELECT 1 FROM role_grants WHERE server_id = ?1))
        ON CONFLICT (server_id) WHERE kind = 'roles' DO UPDATE
        SET due_at = min(due_at, excluded.due_at), asked = asked + 1, attempts = 0""",
        (server_id, URGENCY["roles"], due_at),
    )


async def withdraw(db: Connection, server_id: int, kind: ItemKind) -> list[str | None]:
    """Drop the server's items of that kind, and return their details."""
    sql = "DELETE FROM outbox WHERE server_id = ? AND kind = ? RETURNING detail"
    return await db.column(sql, (server_id, kind))


async def withdraw_announcement(db: Connection, contest_id: int) -> None:
    """Drop a contest's queued announcement, unless it shows another's podium too."""
    sql = "DELETE FROM outbox WHERE contest_id = ? AND kind = 'announcement' AND detail IS NULL"
    await db.run(sql, (contest_id,))


async def mark_outdated(db: Connection, player_id: int, server_id: int | None) -> None:
    """Flag the posts being sent to the player's servers, to be redrawn once they arrive."""
    await db.run(
        """UPDATE outbox SET asked = asked + 1 WHERE attempts AND kind NOT IN ('edit', 'roles')
        AND server_id IN (SELECT server_id FROM members
            WHERE player_id = ?1 AND coalesce(server_id = ?2, 1))""",
        (player_id, server_id),
    )


async def posted(db: Connection, item: Item) -> bool:
    """Drop a post that has arrived. Returns whether it was marked as outdated on its way."""
    return any(await db.column("DELETE FROM outbox WHERE id = ? RETURNING asked > 1", (item.id,)))


async def due(db: Connection, now: float, busy: Collection[int], limit: int) -> list[int]:
    """The most urgent items that are due: one to a channel, and none for the busy channels.

    Live counts wait while morning posts are still being queued, which they would slow down.
    """
    rows = await db.run(
        f"""SELECT channel_id, id FROM outbox WHERE urgency IN ({_LEVELS}) AND due_at <= ?1
        AND urgency <= {LIVE_COUNTS} - EXISTS (SELECT 1 FROM servers
            WHERE post_due_at BETWEEN ?1 - {MORNING_SECONDS} AND ?1 AND removed_at IS NULL)
        AND channel_id NOT IN (SELECT value FROM json_each(?2))
        ORDER BY urgency, due_at, id LIMIT ?3""",
        (now, json.dumps(list(busy)), limit),
    )
    return list(dict(reversed(rows)).values())


async def claim(db: Connection, ids: list[int], now: float, retry_seconds: float) -> list[Item]:
    """Record an attempt before it is made. Unless `done` follows, they fall due again, later."""
    rows = await db.run(
        f"""UPDATE outbox SET attempts = attempts + 1, due_at = ?1 + ?2 * (1 << min(attempts, 6)),
            first_tried_at = coalesce(first_tried_at, ?1)
        WHERE id IN (SELECT value FROM json_each(?3)) RETURNING {", ".join(Item._fields)}""",
        (now, retry_seconds, json.dumps(ids)),
    )
    return sorted(Item._make(row) for row in rows)


async def postpone(db: Connection, item: Item, due_at: float) -> None:
    """Put an item off until then, without counting the attempt."""
    sql = "UPDATE outbox SET attempts = attempts - 1, due_at = ? WHERE id = ? AND asked = ?"
    await db.run(sql, (due_at, item.id, item.asked))


async def done(db: Connection, item: Item) -> None:
    """Delete a delivered item, unless it was asked for again since it was claimed."""
    await db.run("DELETE FROM outbox WHERE id = ? AND asked = ?", (item.id, item.asked))
