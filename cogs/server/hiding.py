"""/server hide and /server unhide."""

import discord

from bot.sentences import Refusal, marked, moment
from bot.services.context import Player
from bot.services.server import moderation
from bot.storage import members
from bot.ui import permissions, text
from bot.ui.request import Request
from bot.ui.words import listed, say

MOST_NAMED = 15


async def set_hidden(request: Request, user: discord.abc.User, hidden: bool) -> None:
    permissions.require(request, "moderate_members")
    if hidden and user.bot:
        raise Refusal("{name} is a bot, and is on no leaderboard.", name=text.plain(user.name))
    member = Player(user.id, request.player.server_id, user.display_name)
    was_hidden = await moderation.is_hidden(request.ctx, member)
    is_leader = hidden and await moderation.leads_season(request.ctx, member)
    await moderation.set_hidden(request.ctx, request.player, member, hidden)
    request.wake_scheduler()
    lines = [marked("{name} is now on the leaderboards.")]
    if hidden:
        lines = [
            marked(
                "{name} is now hidden from this server's leaderboards and posts. "
                "They can still play, and can see that they are hidden."
            ),
            marked("Answers already posted, such as a leaderboard, may still show the name."),
            marked(
                "⚠️ A daily, tournament or season that closes meanwhile gives them no place, "
                "season points, medal or title. Unhiding can't restore those."
            ),
        ]
    elif was_hidden:
        lines.append(
            marked(
                "Any daily, tournament or season that closed while they were hidden stays as it "
                "is: they get no place, season points, medal or title from it."
            )
        )
    if is_leader:
        lines.append(
            marked(
                "👑 **{name} leads this month's season.** Unless you unhide them before it ends, "
                "they lose the title for good."
            )
        )
    said = [say(line, name=text.plain(member.name)) for line in lines]
    await request.tell("\n".join([*said, await hidden_line(request)]))


async def hidden_line(request: Request) -> str:
    hidden = await members.hidden(request.ctx.db.reader, request.player.server_id)
    if not hidden:
        return say("**Hidden players:** none")
    names, room = [], 700
    for hide in hidden[:MOST_NAMED]:
        names.append(_described(hide))
        if (room := room - text.length(names[-1])) < 0:
            break
    line = say("**Hidden players:** {names}", names=listed(names, len(hidden) - len(names)))
    return f"{line} · {request.mention('server unhide')}"


def _described(hide: members.Hide) -> str:
    name = text.plain(hide.name) if hide.name else f"<@{hide.player_id}>"
    if not hide.made_at:
        return name
    moderator, when = text.plain(hide.moderator or ""), moment(hide.made_at, "d")
    return say("{name} (by {moderator}, {when})", name=name, moderator=moderator, when=when)
