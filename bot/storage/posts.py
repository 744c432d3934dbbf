"""Queries on the messages that are owed to channels."""

from typing import Literal, NamedTuple

from bot.storage.database import Connection

PostKind = Literal["day", "announcement", "podium"]


class Post(NamedTuple):
    id: int
    contest_id: int
    kind: PostKind
    channel_id: int
    since: str | None
    attempts: int
    first_tried_at: float


async def add(
    db: Connection,
    contest_id: int,
    kind: PostKind,
    channel_id: int,
    now: float,
    since: str | None = None,
) -> None:
    await db.run(
        "INSERT INTO posts (contest_id, kind, channel_id, since, due_at) VALUES (?, ?, ?, ?, ?)",
        (contest_id, kind, channel_id, since, now),
    )


async def drop_day_posts(db: Connection, server_id: int) -> list[str | None]:
    """Withdraw the server's unsent day posts, and return the dates that they reported from."""
    return await db.column(
        """DELETE FROM posts WHERE kind = 'day'
        AND (SELECT server_id FROM contests WHERE id = contest_id) = ? RETURNING since""",
        (server_id,),
    )


async def claim(db: Connection, now: float, retry_seconds: float, limit: int) -> list[Post]:
    """Record an attempt at the posts that are due, before any is sent. Retries back off."""
    rows = await db.run(
        f"""UPDATE posts SET attempts = attempts + 1, due_at = ?1 + ?2 * (1 << min(attempts, 6)),
            first_tried_at = coalesce(first_tried_at, ?1)
        WHERE id IN (SELECT id FROM posts WHERE due_at <= ?1 ORDER BY due_at, id LIMIT ?3)
        RETURNING {", ".join(Post._fields)}""",
        (now, retry_seconds, limit),
    )
    return sorted(Post._make(row) for row in rows)


async def remove(db: Connection, post_id: int) -> None:
    await db.run("DELETE FROM posts WHERE id = ?", (post_id,))


async def any_due(db: Connection, now: float) -> bool:
    return await db.row("SELECT 1 FROM posts WHERE due_at <= ? LIMIT 1", (now,)) is not None
