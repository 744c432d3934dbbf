"""/duel and the buttons on a challenge."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Annotated

import discord

from bot.engine.variants import Variant
from bot.sentences import Refusal
from bot.services import duels
from bot.services.duels import DuelInProgress
from bot.storage.contests import Contest
from bot.ui.request import Request
from bot.ui.routes import one_of, route
from bot.ui.screen import button
from bot.ui.words import say
from cogs import guests, live, routes
from cogs.contests import entering
from cogs.duels import duel_screen
from cogs.play import moves

DEALS = (1, 3)
Deals = Annotated[int, lambda word: int(one_of([str(n) for n in DEALS])(word))]


async def command(
    request: Request, opponent: discord.abc.User | None, deals: int, variant: Variant
) -> None:
    request.require_company()
    if opponent and opponent.bot:
        raise Refusal("Bots don't duel. Name a person, or leave the challenge open to anyone.")
    if opponent and request.interaction.guild_id and not isinstance(opponent, discord.Member):
        raise Refusal("They are not in this server. Name someone who is.")
    guest_id = opponent.id if opponent else 0
    if not (news := await duels.news_for(request.ctx, request.player)):
        await challenge.handle(request, guest_id, deals, variant)
        return
    screen = await entering.own_screen(request, news)
    sentence = say("First, the result of your last duel.")
    if news.is_live:
        sentence = say("First, this challenge is waiting for you.")
    onward = [button(say("Send my challenge"), challenge.id(guest_id, deals, variant))]
    is_answer = news.is_live and news.host_id == guest_id
    rows = screen.rows if is_answer else [*screen.rows, onward]
    await request.send(screen._replace(content=sentence, rows=rows))


@route("challenge")
async def challenge(request: Request, guest_id: int, deals: Deals, variant: Variant) -> None:
    """Challenge the guest or, if `guest_id` is 0, anyone in the channel."""
    request.require_company()
    await request.require_posting()
    await _offer(
        request, duels.challenge(request.ctx, request.player, guest_id or None, deals, variant)
    )


@routes.rematch.handler
async def rematch(request: Request, duel_id: int) -> None:
    await _rematch(request, duel_id, None)


@routes.longer_rematch.handler
async def longer_rematch(request: Request, duel_id: int) -> None:
    await _rematch(request, duel_id, max(DEALS))


@routes.rematch_by_rules.handler
async def rematch_by_rules(request: Request, duel_id: int, variant: Variant) -> None:
    await _rematch(request, duel_id, None, variant)


@routes.accept_duel.handler
async def accept(request: Request, duel_id: int) -> None:
    before = await _find(request, duel_id)
    async with _redrawing_if_refused(request, duel_id):
        state = await duels.accept(request.ctx, request.player, duel_id)
    duel = await _redraw(request, duel_id)
    if before.state == "invited":
        await duel_screen.post_for_the_bot(request, duel, "accepted")
        await guests.tell_what_is_stored(request)
    await moves.show_game(request, state, request.send)


@routes.decline_duel.handler
async def decline(request: Request, duel_id: int) -> None:
    await _find(request, duel_id)
    async with _redrawing_if_refused(request, duel_id):
        await duels.decline(request.ctx, request.player, duel_id)
    await _redraw(request, duel_id)


@routes.refresh_duel.handler
async def refresh(request: Request, duel_id: int) -> None:
    await _redraw(request, duel_id)


@routes.play_duel.handler
async def play(request: Request, duel_id: int) -> None:
    if (await _redraw(request, duel_id)).state == "open":
        await routes.enter_contest.handle(request, duel_id)


async def _find(request: Request, duel_id: int) -> Contest:
    return duels.require_here(await entering.find(request, duel_id), request.player)


async def _rematch(
    request: Request, duel_id: int, deals: int | None, variant: Variant | None = None
) -> None:
    await _find(request, duel_id)
    await request.require_posting()
    await _offer(request, duels.rematch(request.ctx, request.player, duel_id, deals, variant))


async def _offer(request: Request, making: Awaitable[Contest]) -> None:
    try:
        duel = await making
    except DuelInProgress as conflict:
        screen = await entering.own_screen(request, conflict.duel)
        sentence = say("You already have this duel to settle.")
        if conflict.duel.state == "invited" and conflict.duel.host_id == request.player.id:
            sentence = say("Your last challenge is still open. Withdraw it to make another.")
            if conflict.duel.guest_id:
                sentence = say(
                    "Your challenge to {guest} is still open. Withdraw it to make another.",
                    guest=f"<@{conflict.duel.guest_id}>",
                )
        await request.send(screen._replace(content=sentence))
    else:
        await entering.announce(request, duel)


@asynccontextmanager
async def _redrawing_if_refused(request: Request, duel_id: int) -> AsyncIterator[None]:
    """Redraw the duel on a refusal where the bot cannot edit it by itself."""
    try:
        yield
    except Refusal:
        if not live.can_post(request):
            await _redraw(request, duel_id)
        raise


async def _redraw(request: Request, duel_id: int) -> Contest:
    request.wake_scheduler()  # the press may have been on a private copy
    duel = await _find(request, duel_id)
    if request.on_private_message:
        await request.update(await entering.own_screen(request, duel))
    else:
        await live.refresh(request, live.here(request, "announcement", contest_id=duel.id))
        await duels.mark_seen(request.ctx, duel, request.player.id)
    return duel
