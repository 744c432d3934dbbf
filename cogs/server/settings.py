"""/server and /preferences."""

import discord

from bot.parsing import zones
from bot.refusals import Refusal
from bot.services.context import Player
from bot.services.play import starting
from bot.services.server import configuration
from bot.services.server.configuration import Changes, Overview
from bot.ui import permissions, text
from bot.ui.request import Request
from bot.ui.screen import FELT, Screen, button

MOST_HIDDEN_NAMED = 20


async def configure(
    request: Request, channel: discord.TextChannel | None, changes: Changes
) -> None:
    _require_manager(request)
    if channel:
        if lacking := permissions.missing(channel.permissions_for(channel.guild.me), channel):
            raise Refusal(
                f"I can't post in {channel.mention} without {lacking}. "
                "Allow that and try again. Nothing was changed."
            )
        changes = changes._replace(channel_id=channel.id)
    if changes.zone is not None:
        changes = changes._replace(zone=zones.resolve(changes.zone))
    await request.send(
        _overview(await configuration.configure(request.ctx, request.player.server_id, changes))
    )
    request.wake_scheduler()


async def stop_posts(request: Request) -> None:
    _require_manager(request)
    changed = await configuration.configure(
        request.ctx, request.player.server_id, Changes(stop_posts=True)
    )
    await request.update(_overview(changed))


async def set_hidden(request: Request, user: discord.abc.User, hidden: bool) -> None:
    permissions.require(request, manage_guild="Manage Server", moderate_members="Timeout Members")
    await configuration.set_hidden(
        request.ctx, Player(user.id, request.player.server_id, user.display_name), hidden
    )
    request.wake_scheduler()
    effect = "hidden from this server's boards. They can still play" if hidden else "on the boards"
    await request.tell(f"{text.plain(user.display_name)} is now {effect}.")


async def preferences(
    request: Request, auto_discard: bool | None, plain_board: bool | None
) -> None:
    await request.send(await _preferences(request, auto_discard, plain_board))


async def toggle(request: Request, which: str, wanted: int) -> None:
    auto_discard, plain_board = (bool(wanted) if which == n else None for n in ("auto", "plain"))
    await request.update(await _preferences(request, auto_discard, plain_board))


async def _preferences(
    request: Request, auto_discard: bool | None, plain_board: bool | None
) -> Screen:
    auto, plain = await starting.preferences(
        request.ctx, request.player.id, auto_discard, plain_board
    )
    content = (
        f"**Auto-discard is {'on' if auto else 'off'}.** When on, each press also takes every "
        "discard that it opens, and the board says which.\n\n"
        f"**The text board is {'on' if plain else 'off'}.** When on, boards use Unicode and "
        "spell out each column, for screen readers."
    )
    row = [
        button(f"Turn {label} {'off' if now else 'on'}", "prefer", which, int(not now))
        for label, which, now in (("auto-discard", "auto", auto), ("text board", "plain", plain))
    ]
    return Screen(content=content, rows=[row])


def _overview(overview: Overview) -> Screen:
    server, today, hidden = overview
    posts = "off. Choose a `channel` to turn them on"
    if server.channel_id:
        paused = (
            "" if server.post_due_at is not None else ", **paused**. Set `channel` again to resume"
        )
        posts = f"<#{server.channel_id}>{paused}"
    lines = [
        f"**Daily posts:** {posts}",
        f"**Time zone:** `{zones.label(server.zone)}`",
        f"**New day at:** {server.hour:02}:00. The next begins {text.moment(today.ends_at, 'f')}",
        f"**Difficulty:** {server.difficulty or 'easy on Monday, rising to hard on Sunday'}",
        f"**Weekly league:** {'on' if server.league else 'off'}",
    ]
    if hidden:
        names = [text.plain(name) for name in hidden[:MOST_HIDDEN_NAMED]]
        names += [f"{len(hidden) - len(names)} more"] * (len(hidden) > len(names))
        lines.append(f"**Hidden players:** {text.listed(names)}")
    if server.post_problem:
        lines.append(f"\n⚠️ {server.post_problem}")
    embed = discord.Embed(title="Server settings", description="\n".join(lines), colour=FELT)
    embed.set_footer(text="A change never swaps today's deal or cuts today short.")
    return Screen([embed], [[button("Turn posts off", "mute")] if server.channel_id else []])


def _require_manager(request: Request) -> None:
    permissions.require(request, manage_guild="Manage Server")
