"""Reward roles: which may be chosen, and giving and taking them."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord

from bot.sentences import Refusal
from bot.services.context import Context
from bot.services.server import roles
from bot.storage.sending.grants import Grant, Holding, State
from bot.storage.sending.outbox import Item
from bot.storage.servers import Problem
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.screen import Component, link
from bot.ui.words import say
from cogs.server import problems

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
NEEDS_TWO_FACTORS, TOO_MANY_ROLES = 60003, 30005

Reward = Literal["champion", "streak"]


def obstacle(role: discord.Role) -> Problem | None:
    """Why the bot will not give this role, as far as it can see. Checked at each giving too."""
    server = role.guild
    in_channels = (channel.overwrites_for(role).pair()[0] for channel in server.channels)
    if any(allowed.value & POWERS.value for allowed in (role.permissions, *in_channels)):
        return Problem("role-power", role.id)
    return _out_of_reach(role)


def check_choice(request: Request, role_id: int) -> discord.Role:
    """The role, unless the member should not give it or the bot can see a reason not to."""
    role, member = find(request, role_id), request.interaction.user
    if role.is_default() or role.managed:
        raise Refusal("{role} is not a role that can be given.", role=role.mention)
    assert isinstance(member, discord.Member)
    is_owner = member.id == role.guild.owner_id
    if not (is_owner or (permissions.holds(request, "manage_roles") and member.top_role > role)):
        raise Refusal(
            "You could not give {role} yourself: that needs Manage Roles and a higher role.",
            role=role.mention,
        )
    if problem := obstacle(role):
        mend = [_allow_link(request)] if problem.cause == "role-lacking" else []
        raise Refusal(f"{problems.describe(problem)} {say('Nothing was changed.')}", *mend)
    return role


async def create(request: Request, reward: Reward) -> discord.Role:
    """Make a role that has no permissions, and that no channel knows of."""
    server = problems.require_bot_user(request)
    if not permissions.holds(request, "manage_roles"):
        raise Refusal("Creating a role needs the Manage Roles permission.")
    if not server.me.guild_permissions.manage_roles:
        raise Refusal(
            "To create and give a role, I need the **Manage Roles** permission.",
            _allow_link(request),
        )
    async with request.for_everyone():
        name = say("Aces Up champion") if reward == "champion" else say("Aces Up streak")
    try:
        role = await server.create_role(name=name, permissions=discord.Permissions.none())
    except discord.HTTPException as error:
        if error.code == TOO_MANY_ROLES:
            raise Refusal("This server has as many roles as Discord allows.") from None
        if error.code == NEEDS_TWO_FACTORS:
            raise Refusal(problems.NEEDS_TWO_FACTORS) from None
        raise
    if not server.get_role(role.id):  # until the gateway tells of it, it would pass for deleted
        with suppress(TimeoutError):
            await request.interaction.client.wait_for(
                "guild_role_create", check=lambda it: it.id == role.id, timeout=10
            )
    return role


def role_here(request: Request, role_id: int | None) -> discord.Role | None:
    """The server's role with that id, unless it has been deleted."""
    return request.guild.get_role(role_id) if request.guild and role_id else None


def find(request: Request, role_id: int) -> discord.Role:
    if role := problems.require_bot_user(request).get_role(role_id):
        return role
    raise Refusal("I can't find that role here. Nothing was changed.")


def _allow_link(request: Request) -> Component:
    return link(say("Allow Manage Roles"), permissions.invite_link(request, manage_roles=True))


async def review(client: discord.Client, ctx: Context, item: Item) -> None:
    """Give and take the server's reward roles. Each step is safe to repeat after a crash."""
    server, problem = client.get_guild(item.server_id), None
    if server and not server.unavailable:
        for role_id in (await roles.pending_changes(ctx, server.id)).role_ids:
            if role := server.get_role(role_id):
                problem = await _review_role(ctx, role) or problem
            else:
                await roles.forget_deleted(ctx, server.id, role_id)
    await roles.record_sync(ctx, item, problem)


def _out_of_reach(role: discord.Role) -> Problem | None:
    if not role.guild.me.guild_permissions.manage_roles:
        return Problem("role-lacking", role.id)
    return None if role.guild.me.top_role > role else Problem("role-order", role.id)


async def _review_role(ctx: Context, role: discord.Role) -> Problem | None:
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
    if not (member := await find_member(ctx, role.guild, holding[0])):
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
    member = await find_member(ctx, role.guild, holding[0]) if is_ours else None
    if member and member.get_role(role.id):
        # First, or after a crash the role would look removed by hand, and never be given again.
        await roles.record(ctx, role.guild.id, holding, Grant("giving"))
        await ctx.throttle()
        await member.remove_roles(role)
    await roles.record(ctx, role.guild.id, holding, None)


async def find_member(ctx: Context, server: discord.Guild, player_id: int) -> discord.Member | None:
    await ctx.throttle()
    try:
        return await server.fetch_member(player_id)
    except discord.NotFound:  # they have left
        return None
