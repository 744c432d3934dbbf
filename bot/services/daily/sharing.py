"""Showing a daily's result to the channel: once, and never for a hidden player."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.refusals import Refusal
from bot.services.contests.refusals import ContestReason
from bot.services.context import Context, Player
from bot.services.play import finished
from bot.storage import entries
from bot.storage.games import Game


@asynccontextmanager
async def sharing(ctx: Context, player: Player, game_id: int) -> AsyncIterator[Game]:
    """If the message is not sent, the daily can be shared again."""
    game = finished.replayable(await finished.find(ctx, player, game_id))
    if game.player_id != player.id or not game.traits.is_daily:
        raise Refusal(ContestReason.NOT_YOUR_GAME)
    if game.hidden:
        raise Refusal(ContestReason.HIDDEN_CANNOT_SHARE)
    async with ctx.db.exclusive() as db:
        if not await entries.set_shared(db, game.contest_id, player.id, True):
            raise Refusal(ContestReason.ALREADY_SHARED)
    try:
        yield game
    except Exception:
        async with ctx.db.exclusive() as db:
            await entries.set_shared(db, game.contest_id, player.id, False)
        raise
