"""Queries that export or delete everything about a player or a server."""

from bot.storage.database import Connection

_EXPORTS = {
    "members": (
        "server_id name hidden streak best_streak gold silver bronze"
        " duels_won duels_drawn duels_lost",
        "members WHERE player_id = ?1",
    ),
    "entries": ("contest_id score wins finished place", "entries WHERE player_id = ?1"),
    "spent_entries": ("contest_id", "spent_entries WHERE player_id = ?1"),
    "duels": ("id server_id state starts_at", "contests WHERE host_id = ?1 OR guest_id = ?1"),
    "reviews": ("game_id findings", "games JOIN reviews ON game_id = id WHERE player_id = ?1"),
}


async def export(db: Connection, player_id: int) -> dict[str, list[dict[str, object]]]:
    """The player's rows outside their games, by title and column name."""
    found = {}
    for title, (columns, rows) in _EXPORTS.items():
        names = columns.split()
        sql = f"SELECT {', '.join(names)} FROM {rows}"
        found[title] = [dict(zip(names, r, strict=True)) for r in await db.run(sql, (player_id,))]
    return found


async def erase_player(db: Connection, player_id: int) -> list[int]:
    """Delete the player everywhere. Returns the live duels that they leave."""
    await db.run(
        """INSERT OR IGNORE INTO spent_entries SELECT contest_id, player_id
        FROM entries JOIN contests ON id = contest_id WHERE player_id = ? AND state = 'open'""",
        (player_id,),
    )
    duels = await db.run(
        """UPDATE contests SET host_id = nullif(host_id, ?1), guest_id = nullif(guest_id, ?1)
        WHERE host_id = ?1 OR guest_id = ?1 RETURNING id, state IN ('open', 'invited')""",
        (player_id,),
    )
    for table in ("games", "entries", "tallies", "score_counts", "members"):
        await db.run(f"DELETE FROM {table} WHERE player_id = ?", (player_id,))
    await db.run("DELETE FROM players WHERE id = ?", (player_id,))
    return [duel_id for duel_id, live in duels if live]


async def erase_some_of_server(db: Connection, server_id: int) -> bool:
    """Delete one member's share of a server, or at last the server. True once it is gone."""
    member = await db.row(
        """DELETE FROM members WHERE server_id = ?1
        AND player_id = (SELECT min(player_id) FROM members WHERE server_id = ?1)
        RETURNING player_id, server_id""",
        (server_id,),
    )
    if member is None:
        await db.run("DELETE FROM servers WHERE id = ?", (server_id,))
        return True
    for table in ("games", "tallies", "score_counts"):
        await db.run(f"DELETE FROM {table} WHERE player_id = ? AND server_id = ?", member)
    await db.run(
        """DELETE FROM entries WHERE player_id = ?
        AND (SELECT server_id FROM contests WHERE id = contest_id) = ?""",
        member,
    )
    return False
