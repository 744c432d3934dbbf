"""/server and /preferences."""

import discord

from bot.services import games, servers, zones
from bot.services.context import Player
from bot.services.errors import Refusal
from bot.services.servers import Changes, Overview
from bot.ui import permissions, text
from bot.ui.exchange import Exchange
from bot.ui.screen import FELT, Screen, button

MOST_HIDDEN_NAMED = 20


async def configure(ex: Exchange, channel: discord.TextChannel | None, changes: Changes) -> None:
    _require_manager(ex)
    if channel:
        if lacking := permissions.missing(channel.permissions_for(channel.guild.me), channel):
            raise Refusal(
                f"I can't post in {channel.mention} without {lacking}. "
                "Allow that and try again. Nothing was changed."
            )
        changes = changes._replace(channel_id=channel.id)
    if changes.zone is not None:
        changes = changes._replace(zone=zones.resolve(changes.zone))
    await ex.send(_overview(await servers.configure(ex.ctx, ex.player.server_id, changes)))
    ex.wake_scheduler()


async def stop_posts(ex: Exchange) -> None:
    _require_manager(ex)
    changed = await servers.configure(ex.ctx, ex.player.server_id, Changes(stop_posts=True))
    await ex.update(_overview(changed))


async def set_hidden(ex: Exchange, user: discord.abc.User, hidden: bool) -> None:
    permissions.require(ex, manage_guild="Manage Server", moderate_members="Timeout Members")
    await servers.set_hidden(
        ex.ctx, Player(user.id, ex.player.server_id, user.display_name), hidden
    )
    ex.wake_scheduler()
    effect = "hidden from this server's boards. They can still play" if hidden else "on the boards"
    await ex.tell(f"{text.plain(user.display_name)} is now {effect}.")


async def preferences(ex: Exchange, auto_discard: bool | None, plain_board: bool | None) -> None:
    await ex.send(await _preferences(ex, auto_discard, plain_board))


async def toggle(ex: Exchange, which: str, wanted: int) -> None:
    auto_discard, plain_board = (bool(wanted) if which == n else None for n in ("auto", "plain"))
    await ex.update(await _preferences(ex, auto_discard, plain_board))


async def _preferences(ex: Exchange, auto_discard: bool | None, plain_board: bool | None) -> Screen:
    auto, plain = await games.preferences(ex.ctx, ex.player.id, auto_discard, plain_board)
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


def _require_manager(ex: Exchange) -> None:
    permissions.require(ex, manage_guild="Manage Server")
