"""/duel and the buttons on a challenge."""

from collections.abc import Awaitable

import discord

from bot.services.contests import duels, lifecycle
from bot.services.contests.duels import DuelInProgress
from bot.storage.contests import Contest
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.words import say
from cogs.contests import entering
from cogs.play import moves


async def challenge(request: Request, opponent: discord.abc.User | None, deals: int) -> None:
    request.require_server()
    if opponent and opponent.bot:
        raise Declined(
            say("Bots don't duel. Name a person, or leave the challenge open to anyone.")
        )
    guest_id = opponent.id if opponent else None
    await _offer(
        request,
        duels.challenge(
            request.ctx, request.player, guest_id, deals, request.interaction.channel_id
        ),
    )


@route("rematch")
async def rematch(request: Request, duel_id: int) -> None:
    await _offer(
        request, duels.rematch(request.ctx, request.player, duel_id, request.interaction.channel_id)
    )


@route("accept")
async def accept(request: Request, duel_id: int) -> None:
    state = await duels.accept(request.ctx, request.player, duel_id)
    await _redraw(request, duel_id)
    await request.send(await moves.first_screen(request, state))


@route("decline")
async def decline(request: Request, duel_id: int) -> None:
    await duels.decline(request.ctx, request.player, duel_id)
    await _redraw(request, duel_id)


async def _offer(request: Request, making: Awaitable[Contest]) -> None:
    try:
        duel = await making
    except DuelInProgress as conflict:
        screen = await entering.screen_of(request.ctx, conflict.duel)
        sentence = say("You already have this duel to settle.")
        if conflict.duel.state == "invited" and conflict.duel.host_id == request.player.id:
            sentence = say("Your last challenge is still open. Its grey button calls it off.")
        await request.send(screen._replace(content=sentence))
    else:
        await entering.announce(request, duel, ping=duel.guest_id)


async def _redraw(request: Request, duel_id: int) -> None:
    request.wake_scheduler()  # the press may have been on a private copy
    duel = await lifecycle.current(request.ctx, request.player.server_id, duel_id)
    await request.update(await entering.screen_of(request.ctx, duel))
