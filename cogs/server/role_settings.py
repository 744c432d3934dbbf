"""The settings of roles: the one that posts mention, and the rewards."""

from contextlib import suppress
from typing import Literal

import discord

from bot.sentences import Refusal, marked
from bot.services.server.configuration import Overview
from bot.services.streaks import LONG_STREAK
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, Component, Screen, button, flow, link, picker
from bot.ui.words import say
from cogs.server import problems, rewards
from cogs.server.settings import Setting, change, open_topic, save, setting

TOO_MANY_ROLES = 30005

Reward = Literal["champion", "streak"]


@setting("ping")
def _mention(request: Request, found: Overview) -> Setting:
    role = _role_here(request, found.server.ping_role_id)
    off = set_role.id("ping", 0)
    controls = [[picker(say("Role for posts to mention"), "role", off, role)]]
    if role:
        controls.append([button(say("No role"), off)])
    line = say("**Posts mention:** {role}", role=role.mention if role else say("No role"))
    return Setting(line, controls, is_listed=bool(role))


@setting("champion")
def _champion(request: Request, found: Overview) -> Setting:
    message = marked("**Season's champion:** {role}")
    return _reward(request, found, "champion", message, found.server.champion_role_id)


@setting("streak")
def _streak(request: Request, found: Overview) -> Setting:
    message = marked("**Streaks of {days} days:** {role}")
    return _reward(request, found, "streak", message, found.server.streak_role_id)


def _reward(
    request: Request, found: Overview, reward: Reward, message: str, role_id: int | None
) -> Setting:
    role, off = _role_here(request, role_id), set_role.id(reward, 0)
    line = say(message, role=role.mention if role else say("No role"), days=LONG_STREAK)
    # With no default, a role can be picked again after its question was left unanswered.
    choice = [picker(say("Or use a role that exists"), "role", off, None)]
    create = button(say("Create a new role"), create_role.id(reward), style=BLUE)
    if not role:
        note = say("A new role has no powers. You can rename and recolour it in Discord.")
        return Setting(line, [[create], choice], note, is_listed=False)
    if role.id in found.server.confirmed_role_ids:
        return Setting(line, [[button(say("No role"), off)], choice])
    check = button(say("Confirm the role"), set_role.id(reward, role.id))
    return Setting(
        f"{line} · {say('⚠️ paused until confirmed')}",
        flow(create, check, button(say("No role"), off)),
        say("I can no longer check a role's powers in every channel, so nobody new gets it."),
        needs_attention=True,
    )


@route("role")
async def set_role(request: Request, purpose: Literal["ping", Reward], role_id: int) -> None:
    """Choose the role for that purpose, or with role 0 turn it off. A reward asks first."""
    permissions.require(request)
    if purpose == "ping":
        if role_id:
            _check_mention(request, role_id)
        await change(request, "ping", ping_role_id=role_id or None)
    elif not role_id:
        await _set_reward(request, purpose, None)
    else:
        question = say(
            "## Is {role} safe to hand out?\nI can't see what it may do in channels that are "
            "hidden from me. Whoever earns it gets all of that. Check that it opens no private "
            "channel, and has no moderation powers in any.",
            role=_check_reward(request, role_id).mention,
        )
        yes = button(say("I checked: use it"), confirm_role.id(purpose, role_id))
        rows = flow(button(say("Cancel"), open_topic.id(purpose)), yes)
        await request.update(Screen(content=question, rows=rows))


@route("role!")
async def confirm_role(request: Request, reward: Reward, role_id: int) -> None:
    permissions.require(request)
    await _set_reward(request, reward, _check_reward(request, role_id).id)


@route("role-new")
async def create_role(request: Request, reward: Reward) -> None:
    server = (await save(request)).server
    role_id = server.champion_role_id if reward == "champion" else server.streak_role_id
    if role_id in server.confirmed_role_ids and _role_here(request, role_id):
        await change(request, reward)  # an older copy of the page must not make a second
    else:
        await _set_reward(request, reward, (await _create(request, reward)).id)


async def _set_reward(request: Request, reward: Reward, role_id: int | None) -> None:
    if reward == "champion":
        await change(request, reward, champion_role_id=role_id, champion_role_confirmed=True)
    else:
        await change(request, reward, streak_role_id=role_id, streak_role_confirmed=True)


def _check_mention(request: Request, role_id: int) -> None:
    role = _find(request, role_id)
    can_notify = role.mentionable or (
        role.guild.me.guild_permissions.mention_everyone
        and permissions.holds(request, "mention_everyone")
    )
    if role.is_default() or not can_notify:
        raise Refusal(
            "Choose a role that anyone may mention: that is a switch in the role's own settings. "
            "Nothing was changed."
        )


def _check_reward(request: Request, role_id: int) -> discord.Role:
    """The role, unless the member should not give it or the bot can see a reason not to."""
    role, member = _find(request, role_id), request.interaction.user
    if role.is_default() or role.managed:
        raise Refusal("{role} is not a role that can be given.", role=role.mention)
    assert isinstance(member, discord.Member)
    is_owner = member.id == role.guild.owner_id
    if not (is_owner or (permissions.holds(request, "manage_roles") and member.top_role > role)):
        raise Refusal(
            "You could not give {role} yourself: that needs Manage Roles and a higher role.",
            role=role.mention,
        )
    if problem := rewards.obstacle(role):
        mend = [_allow_link(request)] if problem.cause == "role-lacking" else []
        raise Refusal(f"{problems.describe(problem)} {say('Nothing was changed.')}", *mend)
    return role


async def _create(request: Request, reward: Reward) -> discord.Role:
    """Make a role that has no permissions, and that no channel knows of."""
    server = problems.require_bot_user(request)
    if not permissions.holds(request, "manage_roles"):
        raise Refusal("To have a role created, you need the Manage Roles permission.")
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
        if error.code == rewards.NEEDS_TWO_FACTORS:
            raise Refusal(problems.NEEDS_TWO_FACTORS) from None
        raise
    if not server.get_role(role.id):  # until the gateway tells of it, it would pass for deleted
        with suppress(TimeoutError):
            await request.interaction.client.wait_for(
                "guild_role_create", check=lambda it: it.id == role.id, timeout=10
            )
    return role


def _role_here(request: Request, role_id: int | None) -> discord.Role | None:
    """The server's role with that id, unless it has been deleted."""
    return request.guild.get_role(role_id) if request.guild and role_id else None


def _find(request: Request, role_id: int) -> discord.Role:
    if role := problems.require_bot_user(request).get_role(role_id):
        return role
    raise Refusal("I can't find that role here. Nothing was changed.")


def _allow_link(request: Request) -> Component:
    return link(say("Allow Manage Roles"), permissions.invite_link(request, manage_roles=True))
