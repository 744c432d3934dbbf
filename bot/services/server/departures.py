"""Deleting the data of servers that have stopped using the bot."""

from bot.services.context import Context
from bot.storage import player_data, servers

# Both count only the time for which the bot was connected, and start again at each use.
KEPT_DAYS = 30  # for a server that has removed the bot user
KEPT_DAYS_WITHOUT_BOT_USER = 365  # for one that never had it, and so cannot be seen to leave


async def erase_departed(ctx: Context) -> None:
    await ctx.presence.store(ctx.db, ctx.now())
    limits = KEPT_DAYS * 86400, KEPT_DAYS_WITHOUT_BOT_USER * 86400
    for server_id in await servers.unused_for(ctx.db.reader, *limits):
        finished = False
        while not finished:
            async with ctx.db.transaction() as tx:
                finished = await player_data.erase_some_of_server(tx, server_id)
