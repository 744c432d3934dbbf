"""Luck and skill in finished games: worked out in the worker, once, and then stored."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial

from bot.engine.seeds import is_secret
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services import jobs
from bot.services.context import Context
from bot.services.play.presses import DAMAGED
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.errors import StorageError
from bot.storage.games import Game
from bot.storage.results import accounts
from bot.storage.results.accounts import Figures

STEP = 20

_log = logging.getLogger(__name__)


async def of_games(ctx: Context, finished: Sequence[Game]) -> dict[int, Figures]:
    """The figures of each game, by id. Left out if it is damaged or the worker is full."""
    found = await accounts.find_all(ctx.db.reader, [game.id for game in finished])
    missing = [game for game in finished if game.id not in found]
    fresh = await asyncio.gather(*(try_compute(ctx, game) for game in missing))
    return found | {game.id: it for game, it in zip(missing, fresh, strict=True) if it}


async def of_game(ctx: Context, game: Game) -> Figures:
    """A finished game's figures, stored or computed now. Refuses if the worker is full."""
    if figures := await stored(ctx, game) or await _compute(ctx, game):
        return figures
    raise Refusal(DAMAGED)


async def field_average(ctx: Context, game: Game) -> float | None:
    """The others' average score on this contest game's cards, unless scores are secret."""
    if not game.contest_id or game.traits.secret_scores:
        return None
    return await accounts.field_average(ctx.db.reader, game)


async def stored(ctx: Context, game: Game) -> Figures | None:
    return (await accounts.find_all(ctx.db.reader, [game.id])).get(game.id)


async def try_compute(ctx: Context, game: Game) -> Figures | None:
    """Compute and store a game's figures. None if it has none, or the worker is full."""
    if not game.rules.has_account:
        return None
    try:
        return await _compute(ctx, game)
    except Refusal:
        return None


async def _compute(ctx: Context, game: Game) -> Figures | None:
    with_coach = await _is_shared_or_graded(ctx, game)
    job = partial(jobs.figures, game.seed, game.moves, game.begun_after or 0, with_coach)
    found = await ctx.worker.run(Priority.ACCOUNT, job)
    figures = Figures._make(found) if found and game.outcome != "damaged" else None
    try:
        await ctx.batches.submit(_store, game.id, (game, figures))
    except StorageError as error:  # it can be shown now, and worked out again when next wanted
        _log.warning("The account of game %d was not stored. %s", game.id, error)
    return figures


async def _is_shared_or_graded(ctx: Context, game: Game) -> bool:
    """Whether the cards may have been chosen for being winnable, so that luck means nothing."""
    if game.traits.ranked:
        return bool(game.contest_id)
    return is_secret(game.seed) or await accounts.is_on_a_scorecard(ctx.db.reader, game.id)


async def compute_pending(ctx: Context) -> None:
    """Compute the figures of finished contest games, as their ties are ordered by accuracy."""
    while pending := await accounts.pending(ctx.db.reader, STEP):
        await of_games(ctx, list((await games.find_all(ctx.db.reader, pending)).values()))
        if await accounts.pending(ctx.db.reader, STEP) == pending:
            return  # the worker is full


async def _store(
    db: Connection, batch: Sequence[tuple[Game, Figures | None]]
) -> list[Exception | None]:
    is_one_statement = len(batch) == 1 and not batch[0][0].contest_id
    async with nullcontext() if is_one_statement else db.atomic():
        for game, figures in batch:
            await (accounts.store(db, game, figures) if figures else accounts.delete(db, game.id))
    return [None] * len(batch)
