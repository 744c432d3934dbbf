"""The role that the daily post and tournament starts mention."""

import discord

from bot.services.context import Context
from bot.services.server import roles


async def role_to_mention(client: discord.Client, ctx: Context, server_id: int) -> int | None:
    role_id, server = await roles.to_mention(ctx, server_id), client.get_guild(server_id)
    if role_id and server and not server.unavailable and not server.get_role(role_id):
        await roles.forget_deleted(ctx, server_id, role_id)
        return None
    return role_id
