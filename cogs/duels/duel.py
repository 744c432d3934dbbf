"""/duel and the buttons on a challenge."""

from collections.abc import Awaitable
from contextlib import nullcontext
from typing import Annotated

import discord

from bot.engine.rules import Variant
from bot.engine.variants import variant_named
from bot.services import duels
from bot.services.contests import lifecycle
from bot.services.duels import DuelInProgress, NewsFirst
from bot.storage.contests import Contest
from bot.ui.request import Declined, Request
from bot.ui.routes import one_of, route
from bot.ui.screen import button
from bot.ui.words import say
from cogs import routes
from cogs.contests import entering
from cogs.play import moves

DEALS = (1, 3)
Deals = Annotated[int, lambda word: int(one_of([str(n) for n in DEALS])(word))]


async def command(
    request: Request, opponent: discord.abc.User | None, deals: int, variant: Variant
) -> None:
    request.require_server()
    if opponent and opponent.bot:
        raise Declined(
            say("Bots don't duel. Name a person, or leave the challenge open to anyone.")
        )
    guest_id = opponent.id if opponent else 0
    try:
        await duels.check_news(request.ctx, request.player)
    except NewsFirst as news:
        screen = await entering.screen_of(request.ctx, news.duel, 0, request.player.id)
        sentence = say("First, the result of your last duel.")
        if news.duel.is_live:
            sentence = say("First, this challenge is waiting for you.")
        onward = [button(say("Send my challenge"), challenge.id(guest_id, deals, variant))]
        is_answer = news.duel.is_live and news.duel.host_id == guest_id
        rows = screen.rows if is_answer else [*screen.rows, onward]
        await request.send(screen._replace(content=sentence, rows=rows))
    else:
        await challenge.handle(request, guest_id, deals, variant)


@route("challenge", irreversible=True)
async def challenge(
    request: Request, guest_id: int, deals: Deals, variant: Annotated[Variant, variant_named]
) -> None:
    """Guest 0 is anyone in the channel."""
    request.require_server()
    await request.require_posting()
    channel_id = request.interaction.channel_id
    await _offer(
        request,
        duels.challenge(request.ctx, request.player, guest_id or None, deals, channel_id, variant),
    )


@routes.duels.rematch.handler
async def rematch(request: Request, duel_id: int) -> None:
    await _rematch(request, duel_id, None)


@routes.duels.longer_rematch.handler
async def longer_rematch(request: Request, duel_id: int) -> None:
    await _rematch(request, duel_id, max(DEALS))


@routes.duels.rematch_by_rules.handler
async def rematch_by_rules(request: Request, duel_id: int, variant: Variant) -> None:
    await _rematch(request, duel_id, None, variant)


@routes.duels.accept.handler
async def accept(request: Request, duel_id: int) -> None:
    state = await duels.accept(request.ctx, request.player, duel_id)
    await _redraw(request, duel_id)
    await moves.show_game(request, state, request.send)


@routes.duels.decline.handler
async def decline(request: Request, duel_id: int) -> None:
    await duels.decline(request.ctx, request.player, duel_id)
    await _redraw(request, duel_id)


async def _rematch(
    request: Request, duel_id: int, deals: int | None, variant: Variant | None = None
) -> None:
    await request.require_posting()
    channel_id = request.interaction.channel_id
    await _offer(
        request, duels.rematch(request.ctx, request.player, duel_id, channel_id, deals, variant)
    )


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
    async with nullcontext() if request.on_private_message else request.for_everyone():
        screen = await entering.screen_of(request.ctx, duel)
    await request.update(screen)
