"""Scorecards: a daily shared among friends in DMs, and Beat my score."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.refusals import Refusal
from bot.services.contests import lifecycle
from bot.services.contests.refusals import ContestReason
from bot.services.context import Context, Player
from bot.services.play import finished
from bot.services.play.presses import GameState
from bot.storage import games, members
from bot.storage.games import Game
from bot.storage.sending import messages, scorecards
from bot.storage.sending.scorecards import Attempt, CardKind, Scorecard

LISTED = 12


class Sheet(NamedTuple):
    card: Scorecard
    game: Game
    owner: str | None  # None for a hidden player
    attempts: list[Attempt]
    players: int


@asynccontextmanager
async def posting(
    ctx: Context, player: Player, game_id: int, kind: CardKind, channel_id: int
) -> AsyncIterator[Scorecard]:
    """A game is posted once in a channel. If the message is not sent, it can be posted again."""
    look = finished.revealed if kind == "beat" else finished.find
    game = finished.replayable(await look(ctx, player, game_id))
    is_daily_here = game.traits.is_daily and game.server_id == player.server_id
    if game.player_id != player.id or (kind == "daily" and not is_daily_here):
        raise Refusal(ContestReason.NOT_YOUR_GAME)
    async with ctx.db.transaction() as tx:
        if (await members.find(tx, player.server_id, player.id)).hidden:
            raise Refusal(ContestReason.HIDDEN_CANNOT_SHARE)
        await members.remember(tx, player.server_id, player.id, player.name)
        new = Scorecard(0, player.server_id, player.id, game.id, kind)
        if not (card := await scorecards.create(tx, new, channel_id)):
            raise Refusal(ContestReason.ALREADY_SHARED)
    try:
        yield card
    except Exception:
        async with ctx.db.exclusive() as db:
            await scorecards.delete(db, card.id)
        raise


async def keep_up_to_date(ctx: Context, card: Scorecard, channel_id: int, message_id: int) -> None:
    async with ctx.db.transaction() as tx:
        await messages.remember_scorecard(tx, card.id, card.server_id, channel_id, message_id)


async def sheet(ctx: Context, server_id: int, card_id: int) -> Sheet | None:
    """None once the one who posted it has deleted their data."""
    db = ctx.db.reader
    card = await scorecards.find(db, card_id)
    game = await games.find(db, card.game_id) if card and card.server_id == server_id else None
    if not (card and game):
        return None
    owner = await members.find(db, server_id, card.player_id)
    attempts, players = await scorecards.attempts(db, card, LISTED)
    return Sheet(card, game, None if owner.hidden else owner.name, attempts, players)


async def join_daily(ctx: Context, player: Player, shared: Sheet) -> GameState:
    async with ctx.db.transaction() as tx:
        daily = await lifecycle.find(tx, player.server_id, shared.game.contest_id)
        state = await lifecycle.enter(tx, player, daily, ctx.now())
        await scorecards.join(tx, shared.card.id, player.id, state.game.id)
        return state
