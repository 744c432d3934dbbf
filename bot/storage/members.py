"""Queries on players: their preferences, and their standing in one server."""

from typing import NamedTuple

from bot.storage.database import Connection


class Preferences(NamedTuple):
    auto_discard: bool = False
    plain_board: bool = False
    language: str | None = None  # None follows Discord
    auto_discard_answered: bool = False  # with a yes or a no, so that endings no longer ask


class Member(NamedTuple):
    name: str = ""
    hidden: bool = False
    best_streak: int = 0
    gold: int = 0
    silver: int = 0
    bronze: int = 0
    duels_won: int = 0
    duels_drawn: int = 0
    duels_lost: int = 0
    puzzle_run: int = 0
    best_puzzle_run: int = 0


async def preferences(db: Connection, player_id: int) -> Preferences:
    sql = f"SELECT {', '.join(Preferences._fields)} FROM players WHERE id = ?"
    row = await db.row(sql, (player_id,))
    return Preferences(bool(row[0]), bool(row[1]), row[2], bool(row[3])) if row else Preferences()


async def save_preferences(db: Connection, player_id: int, chosen: Preferences) -> None:
    await db.run(
        """INSERT OR REPLACE INTO players
        (id, auto_discard, plain_board, language, auto_discard_answered) VALUES (?, ?, ?, ?, ?)""",
        (player_id, *chosen),
    )


async def chosen_languages(db: Connection) -> dict[int, str]:
    return dict(await db.run("SELECT id, language FROM players WHERE language IS NOT NULL"))


async def find(db: Connection, server_id: int, player_id: int) -> Member:
    """The member, or a blank one if they have never played here."""
    sql = f"SELECT {', '.join(Member._fields)} FROM members WHERE server_id = ? AND player_id = ?"
    return await db.row_as(Member, sql, (server_id, player_id)) or Member()


async def remember_server(db: Connection, server_id: int) -> None:
    await db.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))


async def remember(db: Connection, server_id: int, player_id: int, name: str) -> None:
    """Add the player as a member of the server, or update their name."""
    is_known = "SELECT 1 FROM members WHERE server_id = ? AND player_id = ? AND name = ?"
    if await db.exists(is_known, member := (server_id, player_id, name)):
        return
    await remember_server(db, server_id)
    await db.run(
        """INSERT INTO members (server_id, player_id, name) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET name = excluded.name""",
        member,
    )


async def knows_daily_command(db: Connection, server_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM members WHERE server_id = ? AND player_id = ? AND knows_daily_command"
    return await db.exists(sql, (server_id, player_id))


async def learn_daily_command(db: Connection, server_id: int, player_id: int) -> None:
    sql = "UPDATE members SET knows_daily_command = 1 WHERE server_id = ? AND player_id = ?"
    await db.run(sql, (server_id, player_id))


async def hide(db: Connection, server_id: int, player_id: int, by_id: int, now: float) -> None:
    sql = """UPDATE members SET hidden = 1, hidden_by = ?, hidden_at = ?
        WHERE server_id = ? AND player_id = ?"""
    await db.run(sql, (by_id, now, server_id, player_id))


async def unhide(db: Connection, server_id: int, player_id: int) -> None:
    sql = """UPDATE members SET hidden = 0, hidden_by = NULL, hidden_at = NULL
        WHERE server_id = ? AND player_id = ?"""
    await db.run(sql, (server_id, player_id))


class Hide(NamedTuple):
    player_id: int
    name: str  # empty if they deleted their data
    moderator: str | None  # unless that is not known
    made_at: float | None


async def hidden(db: Connection, server_id: int) -> list[Hide]:
    """The server's hides, by name."""
    return await db.rows_as(
        Hide,
        """SELECT m.player_id, m.name, mod.name, m.hidden_at FROM members m
        LEFT JOIN members mod ON mod.server_id = ?1 AND mod.player_id = m.hidden_by
        WHERE m.server_id = ?1 AND m.hidden ORDER BY m.name""",
        (server_id,),
    )


async def forget_if_nameless(db: Connection, server_id: int, player_id: int) -> None:
    sql = "DELETE FROM members WHERE server_id = ? AND player_id = ? AND name = ''"
    await db.run(sql, (server_id, player_id))
