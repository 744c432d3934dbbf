"""/duel and the buttons on a challenge."""

from collections.abc import Awaitable

import discord

from bot.services import contests as mechanism
from bot.services import duels
from bot.services.duels import DuelInProgress
from bot.services.errors import Refusal
from bot.storage.contests import Contest
from bot.ui import contests, play
from bot.ui.exchange import Exchange


async def challenge(ex: Exchange, opponent: discord.abc.User | None, deals: int) -> None:
    ex.require_server()
    if opponent and opponent.bot:
        raise Refusal("Bots don't duel. Name a person, or leave the challenge open to anyone.")
    guest_id = opponent.id if opponent else None
    await _offer(ex, duels.challenge(ex.ctx, ex.player, guest_id, deals, ex.interaction.channel_id))


async def rematch(ex: Exchange, duel_id: int) -> None:
    await _offer(ex, duels.rematch(ex.ctx, ex.player, duel_id, ex.interaction.channel_id))


async def accept(ex: Exchange, duel_id: int) -> None:
    table = await duels.accept(ex.ctx, ex.player, duel_id)
    await _redraw(ex, duel_id)
    await ex.send(await play.first_screen(ex, table))


async def decline(ex: Exchange, duel_id: int) -> None:
    await duels.decline(ex.ctx, ex.player, duel_id)
    await _redraw(ex, duel_id)


async def _offer(ex: Exchange, making: Awaitable[Contest]) -> None:
    try:
        duel = await making
    except DuelInProgress as conflict:
        screen = await contests.screen_of(ex.ctx, conflict.duel)
        sentence = "You already have this duel to settle."
        if conflict.duel.state == "invited" and conflict.duel.host_id == ex.player.id:
            sentence = "Your last challenge is still open. Its grey button calls it off."
        await ex.send(screen._replace(content=sentence))
    else:
        await contests.announce(ex, duel, ping=duel.guest_id)


async def _redraw(ex: Exchange, duel_id: int) -> None:
    ex.wake_scheduler()  # the press may have been on a private copy
    duel = await mechanism.current(ex.ctx, ex.player.server_id, duel_id)
    await ex.update(await contests.screen_of(ex.ctx, duel))
