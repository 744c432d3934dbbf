"""Queries on the reward roles that members hold, and whether the bot gave them."""

from typing import Literal

from bot.storage.database import Connection

State = Literal["giving", "given", "theirs"]
Holding = tuple[int, int]
"""A player and a role."""


async def of_server(db: Connection, server_id: int) -> dict[Holding, State]:
    sql = "SELECT player_id, role_id, state FROM role_grants WHERE server_id = ?"
    return {row[:2]: row[2] for row in await db.run(sql, (server_id,))}


async def servers_of(db: Connection, player_id: int) -> list[int]:
    sql = "SELECT DISTINCT server_id FROM role_grants WHERE player_id = ?"
    return await db.column(sql, (player_id,))


async def record(db: Connection, server_id: int, holding: Holding, state: State | None) -> None:
    """No state forgets it."""
    if state:
        await db.run(
            """INSERT OR REPLACE INTO role_grants (server_id, player_id, role_id, state)
            VALUES (?, ?, ?, ?)""",
            (server_id, *holding, state),
        )
    else:
        sql = "DELETE FROM role_grants WHERE server_id = ? AND player_id = ? AND role_id = ?"
        await db.run(sql, (server_id, *holding))


async def forget_role(db: Connection, server_id: int, role_id: int) -> None:
    sql = "DELETE FROM role_grants WHERE server_id = ? AND role_id = ?"
    await db.run(sql, (server_id, role_id))
