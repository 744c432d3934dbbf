"""A player's own data: exporting it and deleting it."""

import json
from collections.abc import AsyncIterator

from bot.services import duels
from bot.services.context import Context
from bot.storage import contests, player_data
from bot.storage.sending import grants, messages, outbox


async def export(ctx: Context, player_id: int) -> AsyncIterator[str]:
    """Everything stored about the player, in every server, as one JSON document in small pieces."""
    yield f'{{"format": 1, "player_id": {player_id}'
    for table in sorted(player_data.PLAYER_TABLES, key=lambda table: not table.one_row):
        yield f',\n"{table.title}": '
        pages = player_data.export(ctx.db.reader, table, player_id)
        if table.one_row:
            found = [row async for rows in pages for row in rows]
            yield json.dumps(found[0] if found else table.format_row({}))
            continue
        yield "["
        comma = ""
        async for rows in pages:
            yield comma + ",".join(f"\n {json.dumps(row, ensure_ascii=False)}" for row in rows)
            comma = ","
        yield "]"
    yield "}\n"


async def erase(ctx: Context, player_id: int) -> None:
    """Delete the player everywhere. Nobody else's score, place or medal changes."""
    async with ctx.requests.alone(player_id), ctx.db.transaction() as tx:
        now = ctx.now()
        await messages.redraw_naming(tx, player_id, None, now)
        live = await contests.live_duels(tx, None, player_id)
        await player_data.erase(tx, player_id)
        for server_id in await grants.servers_of(tx, player_id):
            await outbox.queue_role_sync(tx, server_id, now)
        for duel in live:
            await duels.carry_on_without(tx, duel, now)
    ctx.names_removed += 1
    ctx.languages.pop(player_id, None)
