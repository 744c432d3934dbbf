"""The permissions that the bot needs, and those that it asks of members."""

from collections.abc import Iterable

import discord

from bot.sentences import Refusal, marked
from bot.ui.request import Request
from bot.ui.screen import Component, link
from bot.ui.words import listed, say

# Answers to commands and buttons need none. History shows whether a post was sent before a crash.
TO_POST = ("view_channel", "send_messages", "embed_links", "read_message_history")
INVITE = discord.Permissions(**dict.fromkeys((*TO_POST, "send_messages_in_threads"), True))

_NAMES = {
    "view_channel": marked("View Channel"),
    "embed_links": marked("Embed Links"),
    "send_messages": marked("Send Messages"),
    "send_messages_in_threads": marked("Send Messages in Threads"),
    "read_message_history": marked("Read Message History"),
    "manage_guild": marked("Manage Server"),
    "manage_events": marked("Manage Events"),
    "moderate_members": marked("Timeout Members"),
}


def missing(held: discord.Permissions, channel: object) -> list[str]:
    """The permissions that posting in that channel needs, and that are not held."""
    needs = list(TO_POST)
    if isinstance(channel, discord.Thread):
        needs = [need.replace("send_messages", "send_messages_in_threads") for need in needs]
    return [] if held.administrator else [need for need in needs if not getattr(held, need)]


def names(flags: Iterable[str]) -> str:
    """The permissions as a list in words, named as in Discord's settings."""
    return listed(f"**{say(_NAMES[flag])}**" for flag in flags)


def holds(request: Request, *any_of: str) -> bool:
    """Whether the member is an administrator, or has any of these permissions."""
    held = request.interaction.permissions
    return held.administrator or any(getattr(held, flag) for flag in any_of)


def require(request: Request, flag: str = "manage_guild") -> None:
    """Refuse unless the member has this permission, or Manage Server.

    Checked here because a command's default permissions can be overridden.
    """
    request.require_server()
    if holds(request, flag, "manage_guild"):
        return
    if flag == "manage_guild":
        raise Refusal("That needs the Manage Server permission.")
    name = say(_NAMES[flag])
    raise Refusal("That needs the {name} or Manage Server permission.", name=name)


def invite_link(request: Request, **more: bool) -> str:
    """A link that adds the bot user to this server, with the permissions that posts need."""
    server = discord.Object(request.player.server_id)
    return discord.utils.oauth_url(
        request.interaction.application_id,
        permissions=INVITE | discord.Permissions(**more),
        guild=server,
    )


def add_bot_link(request: Request) -> Component:
    return link(say("Add the bot"), invite_link(request))


def install_link(request: Request) -> Component:
    """A link that adds the app to the presser's own account."""
    query = f"client_id={request.interaction.application_id}&integration_type=1"
    url = f"https://discord.com/oauth2/authorize?{query}&scope=applications.commands"
    return link(say("Get the app"), url)
