"""What keeps the bot from posting or from giving a role, in words, and what would mend it."""

import discord

from bot.sentences import Refusal, marked
from bot.storage.servers import Problem, Server
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.words import say

NEEDS_TWO_FACTORS = marked(
    "I can't manage roles: this server requires two-factor authentication, and the account that "
    "owns this bot lacks it."
)


def no_bot_user() -> str:
    return say(
        "This server has only my commands. Games work, but posts and roles need my bot user."
    )


def require_bot_user(request: Request) -> discord.Guild:
    if server := request.guild:
        return server
    raise Refusal(no_bot_user(), permissions.add_bot_link(request))


def of_server(server: Server) -> list[str]:
    stored = filter(None, (server.post_problem, server.role_problem))
    return [f"⚠️ {describe(Problem.read(each))}" for each in stored]


def describe(found: Problem | str) -> str:
    """The sentence on why a post or a role failed."""
    if isinstance(found, str):
        return found
    message = {
        "gone": marked("A post to {channel} failed: the channel no longer exists."),
        "absent": marked("A post to {channel} failed: my bot user is not in this server."),
        "unseen": marked("A post to {channel} failed: I can't see the channel."),
        "forbidden": marked("A post to {channel} failed: I lack a permission there."),
        "lacking": marked("A post to {channel} failed: I lack {detail}."),
        "refused": marked("A post to {channel} failed: Discord refused it (code {detail})."),
        "tries": marked("A post to {channel} failed: Discord did not take it after many tries."),
        "role-gone": marked("A role that I used was deleted, so that setting is off."),
        "role-power": marked("{role} has moderation powers, so I give it to nobody."),
        "role-order": marked("To give {role}, my own role must be above it in the server's list."),
        "role-lacking": marked("To give {role}, I need the **Manage Roles** permission."),
        "role-2fa": NEEDS_TWO_FACTORS,
    }[found.cause]
    detail = (
        permissions.names(found.detail.split(",")) if found.cause == "lacking" else found.detail
    )
    return say(message, channel=f"<#{found.place_id}>", role=f"<@&{found.place_id}>", detail=detail)
