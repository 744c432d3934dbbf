"""Queries on players: their preferences, and their standing in one server."""

from typing import NamedTuple

from bot.storage.database import Connection


class Preferences(NamedTuple):
    auto_discard: bool = False
    plain_board: bool = False


class Member(NamedTuple):
    name: str = ""
    hidden: bool = False
    streak: int = 0
    streak_day: int = 0
    best_streak: int = 0
    gold: int = 0
    silver: int = 0
    bronze: int = 0
    duels_won: int = 0
    duels_drawn: int = 0
    duels_lost: int = 0

    def streak_on(self, day_number: int) -> int:
        """Yesterday's streak is alive until today ends."""
        return self.streak if self.streak_day >= day_number - 1 else 0


async def preferences(db: Connection, player_id: int) -> Preferences:
    row = await db.row("SELECT auto_discard, plain_board FROM players WHERE id = ?", (player_id,))
    return Preferences(*map(bool, row or ()))


async def save_preferences(db: Connection, player_id: int, chosen: Preferences) -> None:
    await db.run(
        "INSERT OR REPLACE INTO players (id, auto_discard, plain_board) VALUES (?, ?, ?)",
        (player_id, *chosen),
    )


async def find(db: Connection, server_id: int, player_id: int) -> Member:
    """The member, or a blank one if they have never played here."""
    row = await db.row(
        f"SELECT {', '.join(Member._fields)} FROM members WHERE server_id = ? AND player_id = ?",
        (server_id, player_id),
    )
    return Member(*row or ())


async def remember(db: Connection, server_id: int, player_id: int, name: str) -> None:
    await db.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))
    await db.run(
        """INSERT INTO members (server_id, player_id, name) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        (server_id, player_id, name),
    )


async def set_hidden(db: Connection, server_id: int, player_id: int, hidden: bool) -> None:
    await db.run(
        "UPDATE members SET hidden = ? WHERE server_id = ? AND player_id = ?",
        (hidden, server_id, player_id),
    )


async def hidden_names(db: Connection, server_id: int) -> list[str]:
    sql = "SELECT name FROM members WHERE server_id = ? AND hidden ORDER BY name"
    return await db.column(sql, (server_id,))


async def days_completed(db: Connection, server_id: int, player_id: int) -> list[int]:
    """The numbers of the days whose daily the player played to its end, in order."""
    return await db.column(
        """SELECT c.day_number FROM contests c
        CROSS JOIN games g ON g.contest_id = c.id AND g.player_id = ?
        WHERE c.server_id = ? AND c.day_number IS NOT NULL AND g.outcome IN ('won', 'over')
        ORDER BY c.day_number""",
        (player_id, server_id),
    )


async def save_streak(
    db: Connection, server_id: int, player_id: int, *, streak: int, day_number: int, best: int
) -> None:
    await db.run(
        """UPDATE members SET streak = ?, streak_day = ?, best_streak = ?
        WHERE server_id = ? AND player_id = ?""",
        (streak, day_number, best, server_id, player_id),
    )
