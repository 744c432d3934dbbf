"""Queries on the reward roles that members hold, and whether the bot gave them."""

from typing import Literal, NamedTuple

from bot.storage.database import Connection

State = Literal["giving", "given", "theirs", "removed"]
"""`giving` while the bot gives it or takes it back, so that either may have happened.

`theirs` if they had it already, and `removed` once somebody has taken it away by hand.
"""
Holding = tuple[int, int]
"""A player and a role."""


class Grant(NamedTuple):
    state: State
    joined_at: int | None = None  # the server, as Discord last said; 0 if they had left
    checked_on: int | None = None  # the number of the day on which it said so


async def of_server(db: Connection, server_id: int) -> dict[Holding, Grant]:
    sql = """SELECT player_id, role_id, state, joined_at, checked_on FROM role_grants
        WHERE server_id = ?"""
    return {row[:2]: Grant._make(row[2:]) for row in await db.run(sql, (server_id,))}


async def servers_of(db: Connection, player_id: int) -> list[int]:
    sql = "SELECT DISTINCT server_id FROM role_grants WHERE player_id = ?"
    return await db.column(sql, (player_id,))


async def record(db: Connection, server_id: int, holding: Holding, grant: Grant | None) -> None:
    """Store whether a player holds a role, or with no grant delete that row."""
    if grant:
        await db.run(
            """INSERT OR REPLACE INTO role_grants
            (server_id, player_id, role_id, state, joined_at, checked_on)
            VALUES (?, ?, ?, ?, ?, ?)""",
            (server_id, *holding, *grant),
        )
    else:
        sql = "DELETE FROM role_grants WHERE server_id = ? AND player_id = ? AND role_id = ?"
        await db.run(sql, (server_id, *holding))


async def forget_role(db: Connection, server_id: int, role_id: int) -> None:
    sql = "DELETE FROM role_grants WHERE server_id = ? AND role_id = ?"
    await db.run(sql, (server_id, role_id))
