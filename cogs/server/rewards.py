"""Reward roles: which are safe to give, and giving and taking them."""

from functools import partial

import discord

from bot.services.context import Context
from bot.services.server import roles
from bot.storage.sending.grants import Grant, Holding, State
from bot.storage.sending.outbox import Item
from bot.storage.servers import Problem

POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    view_audit_log=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
)
NEEDS_TWO_FACTORS = 60003


def obstacle(role: discord.Role) -> Problem | None:
    """Why the bot will not give this role, as far as it can see. Checked at each giving too."""
    server = role.guild
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in server.channels)
    if any(allowed.value & POWERS.value for allowed in (role.permissions, *in_channels)):
        return Problem("role-power", role.id)
    return _out_of_reach(role)


async def sync(client: discord.Client, ctx: Context, item: Item) -> None:
    """Give and take the server's reward roles. Each step is safe to repeat after a crash."""
    server, problem = client.get_guild(item.server_id), None
    if server and not server.unavailable:
        for role_id in (await roles.pending_changes(ctx, server.id)).role_ids:
            if role := server.get_role(role_id):
                problem = await _sync_role(ctx, role) or problem
            else:
                await roles.forget_deleted(ctx, server.id, role_id)
    await roles.record_sync(ctx, item, problem)


def _out_of_reach(role: discord.Role) -> Problem | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return Problem("role-lacking", role.id)
    return None if role.guild.me.top_role > role else Problem("role-order", role.id)


async def _sync_role(ctx: Context, role: discord.Role) -> Problem | None:
    """Give and take one role. If it has gained powers, it is only taken."""
    changes = await roles.pending_changes(ctx, role.guild.id)
    if problem := _out_of_reach(role):
        return problem
    problem = obstacle(role)
    try:
        for holding, state in changes.to_take.items():
            if holding[1] == role.id:
                await _take(ctx, role, holding, state)
        for holding, known in changes.to_give.items():
            if holding[1] == role.id and not problem:
                await _give(ctx, role, holding, known, changes.today)
    except discord.Forbidden as error:
        return Problem("role-2fa" if error.code == NEEDS_TWO_FACTORS else "role-lacking", role.id)
    return problem


async def _give(
    ctx: Context, role: discord.Role, holding: Holding, known: Grant | None, today: int
) -> None:
    """Give the role. A past holder who lacks it gets it again only if they have rejoined."""
    record = partial(roles.record, ctx, role.guild.id, holding)
    if not (member := await _find_member(ctx, role.guild, holding[0])):
        if known:
            await record(Grant(known.state, 0, today))
        return
    joined_at = int(member.joined_at.timestamp()) if member.joined_at else None
    state: State = "given"
    if member.get_role(role.id):
        state = "given" if known and known.state != "theirs" else "theirs"
    elif known and known.state != "giving" and known.joined_at in (None, joined_at):
        state = "removed"
    else:
        await record(Grant("giving"))  # first, or a crash would lose it
        await ctx.throttle()
        await member.add_roles(role)
    await record(Grant(state, joined_at, today))


async def _take(ctx: Context, role: discord.Role, holding: Holding, state: State) -> None:
    is_ours = state in ("giving", "given")
    member = await _find_member(ctx, role.guild, holding[0]) if is_ours else None
    if member and member.get_role(role.id):
        # First, or after a crash the role would look removed by hand, and never be given again.
        await roles.record(ctx, role.guild.id, holding, Grant("giving"))
        await ctx.throttle()
        await member.remove_roles(role)
    await roles.record(ctx, role.guild.id, holding, None)


async def _find_member(
    ctx: Context, server: discord.Guild, player_id: int
) -> discord.Member | None:
    await ctx.throttle()
    try:
        return await server.fetch_member(player_id)
    except discord.NotFound:  # they have left
        return None
