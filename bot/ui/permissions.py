"""The permissions that the bot needs, and those that it asks of members."""

from collections.abc import Iterable

import discord

from bot.refusals import Refusal
from bot.ui import text
from bot.ui.request import Request

# Answers to commands and buttons need none. History shows whether a post was sent before a crash.
TO_EDIT = ("view_channel", "embed_links")
TO_POST = ("view_channel", "send_messages", "embed_links", "read_message_history")
INVITE = discord.Permissions(**dict.fromkeys((*TO_POST, "send_messages_in_threads"), True))


def missing(held: discord.Permissions, channel: object, needs: Iterable[str] = TO_POST) -> str:
    """The names of those that are lacking, or an empty string."""
    if isinstance(channel, discord.Thread):
        needs = [need.replace("send_messages", "send_messages_in_threads") for need in needs]
    names = [f"**{need.replace('_', ' ').title()}**" for need in needs if not getattr(held, need)]
    return text.listed(names) if names and not held.administrator else ""


def require(request: Request, **any_of: str) -> None:
    """The member must hold one of these, given with their names in Discord's settings.

    Checked here because a command's default permissions can be overridden.
    """
    request.require_server()
    held = request.interaction.permissions
    if not held.administrator and not any(getattr(held, name) for name in any_of):
        raise Refusal(f"That needs the {' or '.join(any_of.values())} permission.")
