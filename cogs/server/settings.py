"""/server settings, hide and unhide."""

import discord

from bot.parsing import zones
from bot.services.context import Player
from bot.services.server import configuration
from bot.services.server.configuration import Changes, Overview
from bot.storage.servers import Problem
from bot.ui import permissions, text
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import FELT, Screen, button
from bot.ui.words import grade_name, listed, marked, moment, say

MOST_HIDDEN_NAMED = 20


async def configure(
    request: Request, channel: discord.TextChannel | None, changes: Changes
) -> None:
    permissions.require(request)
    if channel:
        if lacking := permissions.missing(channel.permissions_for(channel.guild.me), channel):
            raise Declined(
                say(
                    "I can't post in {channel} without {permissions}. "
                    "Allow that and try again. Nothing was changed.",
                    channel=channel.mention,
                    permissions=permissions.names(lacking),
                )
            )
        changes = changes._replace(channel_id=channel.id)
    if changes.zone is not None:
        changes = changes._replace(zone=zones.resolve(changes.zone))
    await request.send(
        _overview(await configuration.configure(request.ctx, request.player.server_id, changes))
    )
    request.wake_scheduler()


@route("mute")
async def stop_posts(request: Request) -> None:
    permissions.require(request)
    changed = await configuration.configure(
        request.ctx, request.player.server_id, Changes(stop_posts=True)
    )
    await request.update(_overview(changed))


async def set_hidden(request: Request, user: discord.abc.User, hidden: bool) -> None:
    permissions.require(request, "moderate_members")
    await configuration.set_hidden(
        request.ctx, Player(user.id, request.player.server_id, user.display_name), hidden
    )
    request.wake_scheduler()
    done = marked("{name} is now on the boards.")
    if hidden:
        done = marked("{name} is now hidden from this server's boards. They can still play.")
    await request.tell(say(done, name=text.plain(user.display_name)))


def _overview(overview: Overview) -> Screen:
    server, today, hidden = overview
    posts = marked("**Daily posts:** off. Choose a `channel` to turn them on")
    if server.channel_id and server.post_due_at is None:
        posts = marked("**Daily posts:** {channel}, **paused**. Set `channel` again to resume")
    elif server.channel_id:
        posts = marked("**Daily posts:** {channel}")
    rising = say("easy on Monday, rising to hard on Sunday")
    lines = [
        say(posts, channel=f"<#{server.channel_id}>"),
        say("**Time zone:** `{zone}`", zone=zones.label(server.zone)),
        say(
            "**New day at:** {hour}. The next begins {when}",
            hour=f"{server.hour:02}:00",
            when=moment(today.ends_at, "f"),
        ),
        say(
            "**Difficulty:** {grade}",
            grade=grade_name(server.difficulty) if server.difficulty else rising,
        ),
        say("**Weekly league:** on") if server.league else say("**Weekly league:** off"),
    ]
    if hidden:
        names = [text.plain(name) for name in hidden[:MOST_HIDDEN_NAMED]]
        names += [say("{count} more", count=len(hidden) - len(names))] * (len(hidden) > len(names))
        lines.append(say("**Hidden players:** {names}", names=listed(names)))
    if server.post_problem:
        lines += ["", f"⚠️ {_problem(Problem.read(server.post_problem))}"]
    embed = discord.Embed(title=say("Server settings"), description="\n".join(lines), colour=FELT)
    embed.set_footer(text=say("A change never swaps today's deal or cuts today short."))
    row = [button(say("Turn posts off"), stop_posts.id())] if server.channel_id else []
    return Screen([embed], [row])


def _problem(problem: Problem | str) -> str:
    if isinstance(problem, str):
        return problem
    message = {
        "gone": marked("A post to {channel} failed: the channel no longer exists."),
        "unseen": marked("A post to {channel} failed: I can't see the channel."),
        "forbidden": marked("A post to {channel} failed: I lack a permission there."),
        "lacking": marked("A post to {channel} failed: I lack {detail}."),
        "refused": marked("A post to {channel} failed: Discord refused it (code {detail})."),
        "tries": marked("A post to {channel} failed: Discord did not take it after many tries."),
    }[problem.cause]
    detail = problem.detail
    if problem.cause == "lacking":
        detail = permissions.names(detail.split(","))
    return say(message, channel=f"<#{problem.place_id}>", detail=detail)
