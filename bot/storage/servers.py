"""Queries on servers: their settings and due times."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast

from bot.engine.variants import DEFAULT, Variant
from bot.storage.database import Connection

PERSONAL = 0  # the "server" of games in DMs and through user installs
IDLE_DAYS_TO_REST = 3


Cause = Literal[
    "gone",
    "absent",
    "unseen",
    "forbidden",
    "lacking",
    "refused",
    "tries",
    "role-gone",
    "role-power",
    "role-order",
    "role-lacking",
    "role-2fa",
]


class Problem(NamedTuple):
    """Why a post could not be delivered, or a role given. It is stored as its `str`."""

    cause: Cause
    place_id: int
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.cause}:{self.place_id}:{self.detail}"

    @staticmethod
    def read(stored: str) -> "Problem | str":
        """Parse a stored problem. Format 1 stored a sentence, which is returned as it is."""
        if " " in stored:
            return stored
        cause, place_id, detail = stored.split(":")
        return Problem(cast("Cause", cause), int(place_id), detail)


class Server(NamedTuple):
    """A row of `servers`: one server's settings, calendar and due times."""

    id: int
    zone: str = "UTC"
    hour: int = 0
    difficulty: str | None = None
    anchor_date: str | None = None
    anchor_number: int = 0
    anchor_starts_at: float = 0
    anchor_ends_at: float = 0
    anchor_first_end: float = 0  # when that day was to end before any change
    anchor_next_date: str = ""
    channel_id: int | None = None
    post_due_at: float | None = None
    posted_date: str | None = None
    post_problem: str | None = None
    league: bool = False
    league_due_at: float = 0
    league_first_end: float = 0  # when the running league was to end as it began
    removed_at: float | None = None  # when the bot user was first found not to be a member
    seen_at: float = 0
    forgiving_from: int = 0
    remind_due_at: float | None = None
    confined: bool = False
    ping_role_id: int | None = None
    champion_role_id: int | None = None
    streak_role_id: int | None = None
    role_problem: str | None = None
    language: str | None = None  # of its posts; None until its first interaction is stored
    weekday_variant: Variant = DEFAULT  # the rules of its daily, from Monday to Friday
    weekend_variant: Variant = DEFAULT
    league_variant: Variant = DEFAULT
    idle_days: int = 0  # days of posts in a row on which nobody played
    played_since_post: bool = False
    champion_role_confirmed: bool = False  # a manager vouched for it, or the bot made it
    streak_role_confirmed: bool = False
    welcomed: bool = False
    declined_posts: bool = False

    @property
    def confirmed_role_ids(self) -> set[int | None]:
        """The reward roles that may be given. The bot cannot see every channel's permissions."""
        champion = self.champion_role_id if self.champion_role_confirmed else None
        streak = self.streak_role_id if self.streak_role_confirmed else None
        return {champion, streak} - {None}

    @property
    def posts_channel_id(self) -> int | None:
        """The channel of its daily posts, or None while they are off or paused."""
        return self.channel_id if self.post_due_at is not None else None

    @property
    def is_resting(self) -> bool:
        """Whether its daily posts and its league are waiting for somebody to play."""
        return bool(self.posts_channel_id) and self.idle_days >= IDLE_DAYS_TO_REST


_COLUMNS = ", ".join(Server._fields)


async def find(db: Connection, server_id: int) -> Server:
    """The server, with the default settings if it has none stored."""
    row = await db.row(f"SELECT {_COLUMNS} FROM servers WHERE id = ?", (server_id,))
    return Server._make(row) if row else Server(server_id)


async def save(db: Connection, server: Server) -> None:
    values = ", ".join("?" * len(server))
    changes = ", ".join(f"{name} = excluded.{name}" for name in Server._fields[1:])
    await db.run(
        f"INSERT INTO servers ({_COLUMNS}) VALUES ({values}) ON CONFLICT DO UPDATE SET {changes}",
        server,
    )


async def with_post_due(db: Connection, now: float) -> list[int]:
    sql = "SELECT id FROM servers WHERE post_due_at <= ? AND removed_at IS NULL"
    return await db.column(sql, (now,))


async def with_reminders_due(db: Connection, now: float) -> list[int]:
    return await db.column("SELECT id FROM servers WHERE remind_due_at <= ?", (now,))


async def page(db: Connection, after_id: int, limit: int) -> list[Server]:
    sql = f"SELECT {_COLUMNS} FROM servers WHERE id > ? ORDER BY id LIMIT ?"
    return await db.rows_as(Server, sql, (after_id, limit))


# A server without the bot user has its league for as long as it plays. Its use is noted once an
# hour, so the note can be that much older than the removal.
_LEAGUE_DUE = """league AND league_due_at <= ?1
    AND (removed_at IS NULL OR seen_at > max(removed_at - 3600, ?1 - 7 * 86400))"""


async def with_league_due(db: Connection, now: float) -> list[int]:
    return await db.column(f"SELECT id FROM servers WHERE {_LEAGUE_DUE}", (now,))


async def leagues_due(db: Connection, moment: float) -> list[tuple[Variant, int]]:
    """How many leagues of each variant are to start by then."""
    sql = f"SELECT league_variant, count(*) FROM servers WHERE {_LEAGUE_DUE} GROUP BY 1"
    return await db.run(sql, (moment,))


_DAILY_SETTINGS = ("zone", "hour", "difficulty", "weekday_variant", "weekend_variant")


def _with_daily_settings(values: Sequence[Any]) -> Server:
    return Server(0)._replace(**dict(zip(_DAILY_SETTINGS, values, strict=True)))


async def posts_ahead(db: Connection) -> list[tuple[Server, float, int]]:
    """The settings and due times of the coming day posts, with how many servers share them."""
    shared = f"{', '.join(_DAILY_SETTINGS)}, post_due_at"
    rows = await db.run(
        f"""SELECT {shared}, count(*) FROM servers
        WHERE post_due_at IS NOT NULL AND removed_at IS NULL GROUP BY {shared}"""
    )
    return [(_with_daily_settings(row[:-2]), row[-2], row[-1]) for row in rows]


async def playing_unposted(
    db: Connection, since: float, now: float
) -> list[tuple[Server, bool, int]]:
    """The servers that play but get no posts, grouped by their daily's settings.

    For each group: the settings, whether today's daily is dealt yet, and the number of servers.
    """
    shared = ", ".join(_DAILY_SETTINGS)
    rows = await db.run(
        f"""SELECT {shared}, EXISTS (SELECT 1 FROM contests
            WHERE server_id = s.id AND kind = 'daily' AND ends_at > ?2) AS is_dealt, count(*)
        FROM servers s WHERE seen_at > ?1 AND (post_due_at IS NULL OR removed_at IS NOT NULL)
        GROUP BY {shared}, is_dealt""",
        (since, now),
    )
    return [(_with_daily_settings(row[:-2]), row[-2], row[-1]) for row in rows]


async def mark_seen(db: Connection, languages: Mapping[int, str], now: float) -> None:
    """Note that these servers are in use. A new one takes its language from Discord."""
    await db.run(
        """INSERT INTO servers (id, seen_at, language)
        SELECT CAST(key AS INTEGER), ?, value FROM json_each(?) WHERE true ON CONFLICT DO UPDATE
        SET seen_at = excluded.seen_at, unused_seconds = 0,
            language = coalesce(language, excluded.language)""",
        (now, json.dumps(languages)),
    )


async def mark_played(db: Connection, server_ids: Collection[int]) -> None:
    sql = """UPDATE servers SET played_since_post = 1
        WHERE id IN (SELECT value FROM json_each(?)) AND NOT played_since_post"""
    await db.run(sql, (json.dumps(list(server_ids)),))


async def count_unused(db: Connection, since: float, now: float) -> None:
    """Count this span of being connected as unused, for each server that lacks the bot user."""
    sql = """UPDATE servers
        SET unused_seconds = unused_seconds + max(0, ?2 - max(?1, seen_at, removed_at))
        WHERE removed_at IS NOT NULL"""
    await db.run(sql, (since, now))


async def unused_for(db: Connection, after_removal: float, without_bot_user: float) -> list[int]:
    """The servers that have had neither the bot user nor an interaction for that many seconds."""
    sql = """SELECT id FROM servers
        WHERE removed_at IS NOT NULL AND unused_seconds >= iif(had_bot_user, ?, ?)"""
    return await db.column(sql, (after_removal, without_bot_user))


async def mark_membership(
    db: Connection, present: Collection[int], just_left: Collection[int], now: float
) -> None:
    """Mark the `present` servers as having the bot user, and all others as lacking it."""
    await db.run(
        """UPDATE servers SET had_bot_user = 1
        WHERE id IN (SELECT value FROM json_each(?)) AND NOT had_bot_user""",
        (json.dumps([*present, *just_left]),),
    )
    await db.run(
        """UPDATE servers SET removed_at = iif(removed_at IS NULL, ?, NULL), unused_seconds = 0
        WHERE id != ? AND (removed_at IS NULL) != (id IN (SELECT value FROM json_each(?)))""",
        (now, PERSONAL, json.dumps(list(present))),
    )


async def clear_problem(db: Connection, server_id: int) -> None:
    sql = "UPDATE servers SET post_problem = NULL WHERE id = ? AND post_problem IS NOT NULL"
    await db.run(sql, (server_id,))
