"""Deleting the data of servers that have stopped using the bot."""

from collections import Counter
from collections.abc import Collection

from bot.services.context import Context
from bot.storage import player_data, servers

KEPT_DAYS = 30  # after the bot user has gone, and after the last interaction
CONFIRMING_ROUNDS = 7  # an hour's worth, so that a clock that is briefly ahead deletes nothing


async def record_membership(ctx: Context, present: Collection[int]) -> None:
    """Record which servers the bot user has left or come back to."""
    async with ctx.db.exclusive() as db:
        await servers.mark_membership(db, present, ctx.now())


async def erase_departed(ctx: Context, overdue: Counter[int]) -> None:
    """Delete servers that are long gone. `overdue` counts the calls that found each so."""
    await ctx.presence.store(ctx.db, ctx.now())
    gone = await servers.gone_since(ctx.db.reader, ctx.now() - KEPT_DAYS * 86400)
    for server_id in overdue.keys() - set(gone):
        del overdue[server_id]
    overdue.update(gone)
    for server_id in gone:
        finished = overdue[server_id] < CONFIRMING_ROUNDS
        while not finished:
            async with ctx.db.transaction() as tx:
                finished = await player_data.erase_some_of_server(tx, server_id)
