"""Queries on the outbox: the messages, edits and role changes that wait to go to Discord."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.storage.database import Connection

EDIT, ROLES = "edit", "roles"  # any other kind of item posts a live message of that kind
# Urgencies, of which the lowest goes first. Thousands of servers can want live counts at once.
POSTS, LATER_POSTS, EDITS, LIVE_COUNTS = range(4)
MORNING_SECONDS = 600  # after which a server whose post is stuck holds up nothing
_LEVELS = ", ".join(map(str, range(LIVE_COUNTS + 1)))  # listed, so that the index serves


class Item(NamedTuple):
    """A row of the outbox: one post, edit or sync of roles that waits to go to Discord."""

    id: int
    kind: str
    server_id: int
    channel_id: int
    contest_id: int
    message_id: int
    detail: str | None
    asked: int
    attempts: int
    first_tried_at: float
    interaction_id: int | None  # whose answer was a first try at this post


async def add(
    db: Connection,
    kind: str,
    server_id: int,
    channel_id: int,
    due_at: float,
    *,
    contest_id: int | None = None,
    detail: str | None = None,
    urgency: int = POSTS,
    interaction_id: int | None = None,
) -> int:
    """Queue a post of a kind that `cogs.live` knows, and return the item's id."""
    return await db.number(
        """INSERT INTO outbox (kind, server_id, channel_id, contest_id, detail, urgency, due_at,
        interaction_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (kind, server_id, channel_id, contest_id, detail, urgency, due_at, interaction_id),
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
        (server_id, EDITS, due_at),
    )


async def withdraw(db: Connection, server_id: int, kind: str) -> list[str | None]:
    """Drop the server's items of that kind, and return their details."""
    sql = "DELETE FROM outbox WHERE server_id = ? AND kind = ? RETURNING detail"
    return await db.column(sql, (server_id, kind))


async def withdraw_of_contest(db: Connection, contest_id: int, kind: str) -> None:
    await db.run("DELETE FROM outbox WHERE contest_id = ? AND kind = ?", (contest_id, kind))


async def due(db: Connection, now: float, busy: Collection[int], limit: int) -> list[int]:
    """The most urgent items that are due: one to a channel, and none for the busy channels.

    Live counts wait while morning posts are still being queued, which they would slow down.
    """
    rows = await db.run(
        f"""SELECT channel_id, id FROM outbox WHERE urgency IN ({_LEVELS}) AND due_at <= ?1
        AND urgency <= iif(EXISTS (SELECT 1 FROM servers
            WHERE post_due_at BETWEEN ?1 - {MORNING_SECONDS} AND ?1 AND removed_at IS NULL),
            {EDITS}, {LIVE_COUNTS})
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
