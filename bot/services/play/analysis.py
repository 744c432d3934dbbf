"""Hints, and the analysis of finished games, worked out in the worker process."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial

from bot.engine import coach, coaches
from bot.engine.analysis import Analysis, analyse
from bot.engine.hindsight import Hindsight, last_chance
from bot.engine.records import format_moves, parse_moves
from bot.engine.seeds import is_secret
from bot.engine.squad_review import TurnReview, review_turns
from bot.kinds import Aid
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services import jobs
from bot.services.context import Context
from bot.services.play.presses import DAMAGED, GameState
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.errors import StorageError
from bot.storage.games import Game
from bot.storage.results import analyses
from bot.storage.results.analyses import AnalysisSummary

STEP = 20
ENDING_SECONDS = 1.0  # that an ending waits for the worker, well before its answer is deferred

_log = logging.getLogger(__name__)


async def of_games(ctx: Context, finished: Sequence[Game]) -> dict[int, AnalysisSummary]:
    """The summary of each game, by id. Left out if it is damaged or the worker is full."""
    found = await analyses.find_all(ctx.db.reader, [game.id for game in finished])
    missing = [game for game in finished if game.id not in found]
    fresh = await asyncio.gather(*(_try_compute(ctx, game) for game in missing))
    return found | {game.id: it for game, it in zip(missing, fresh, strict=True) if it}


async def of_game(ctx: Context, game: Game) -> AnalysisSummary:
    """A finished game's summary, stored or computed now. Refuses if the worker is full."""
    if summary := await _stored(ctx, game) or await _compute(ctx, game):
        return summary
    raise Refusal(DAMAGED)


@asynccontextmanager
async def for_ending(
    ctx: Context, game: Game, *, just_ended: bool
) -> AsyncIterator[AnalysisSummary | None]:
    """The game's summary, unless the worker is too slow. It is then computed when next wanted.

    A new one is stored after the block, so that its player does not wait for the disk twice.
    """
    summary = None if just_ended else await _stored(ctx, game)
    is_new = False
    if not summary and game.rules.has_analysis:
        with suppress(Refusal, TimeoutError):
            summary, is_new = await _summarize(ctx, game, ENDING_SECONDS), True
    yield summary
    if is_new:
        await _keep(ctx, game, summary)


async def _stored(ctx: Context, game: Game) -> AnalysisSummary | None:
    return (await analyses.find_all(ctx.db.reader, [game.id])).get(game.id)


async def _try_compute(ctx: Context, game: Game) -> AnalysisSummary | None:
    """Compute and store a game's summary. None if it has none, or the worker is full."""
    try:
        return await _compute(ctx, game) if game.rules.has_analysis else None
    except Refusal:
        return None


async def _compute(ctx: Context, game: Game) -> AnalysisSummary | None:
    summary = await _summarize(ctx, game)
    await _keep(ctx, game, summary)
    return summary


async def _summarize(
    ctx: Context, game: Game, seconds: float | None = None
) -> AnalysisSummary | None:
    with_coach = await _is_shared_or_graded(ctx, game)
    job = partial(jobs.summarize, game.seed, game.moves, game.begun_after or 0, with_coach)
    async with asyncio.timeout(seconds):
        found = await ctx.worker.run(Priority.ANALYSIS, job)
    return AnalysisSummary._make(found) if found and game.outcome != "damaged" else None


async def _keep(ctx: Context, game: Game, summary: AnalysisSummary | None) -> None:
    try:
        await ctx.batches.submit(_store, game.id, (game, summary))
    except StorageError as error:  # it can be shown now, and worked out again when next wanted
        _log.warning("The analysis of game %d was not stored. %s", game.id, error)


async def _is_shared_or_graded(ctx: Context, game: Game) -> bool:
    """Whether the cards may have been chosen for being winnable, so that luck means nothing."""
    if game.traits.ranked:
        return bool(game.contest_id)
    return is_secret(game.seed) or await analyses.is_on_a_scorecard(ctx.db.reader, game.id)


async def compute_pending(ctx: Context) -> None:
    """Analyse finished contest games, as their ties are ordered by accuracy."""
    while pending := await analyses.pending(ctx.db.reader, STEP):
        await of_games(ctx, list((await games.find_all(ctx.db.reader, pending)).values()))
        if await analyses.pending(ctx.db.reader, STEP) == pending:
            return  # the worker is full


async def _store(
    db: Connection, batch: Sequence[tuple[Game, AnalysisSummary | None]]
) -> list[Exception | None]:
    is_one_statement = len(batch) == 1 and not batch[0][0].contest_id
    async with nullcontext() if is_one_statement else db.atomic():
        for game, summary in batch:
            await (analyses.store(db, game, summary) if summary else analyses.delete(db, game.id))
    return [None] * len(batch)


async def hint(ctx: Context, asker_id: int, state: GameState) -> coach.Hint:
    if state.game.traits.aids is not Aid.FREE:
        raise Refusal("Hints are for practice games.")
    ctx.rate_limit.spend(asker_id, rate_limits.HINT)
    position = state.position
    in_view = position.columns, position.reserve, frozenset(position.stock)
    job = partial(coaches.hint, state.game.rules, *in_view)
    found = await ctx.worker.run(Priority.HINT, job)
    if not state.game.helped:
        async with ctx.db.exclusive() as db:
            await games.mark_helped(db, state.game.id)
    return found


async def by_deal(ctx: Context, asker_id: int, game: Game) -> Analysis:
    """The game's analysis, deal by deal. It holds nothing that its player has not seen."""
    ctx.rate_limit.spend(asker_id, rate_limits.HINT)
    job = partial(analyse, game.seed, parse_moves(game.moves))
    return await ctx.worker.run(Priority.ANALYSIS, job)


async def missed_turns(ctx: Context, asker_id: int, game: Game) -> TurnReview:
    """The turns of a game played against par that could have gone better, on what was in view."""
    ctx.rate_limit.spend(asker_id, rate_limits.HINT)
    job = partial(review_turns, game.seed, parse_moves(game.moves), game.begun_after or 0)
    return await ctx.worker.run(Priority.ANALYSIS, job)


async def hindsight(ctx: Context, asker_id: int, game: Game) -> Hindsight | None:
    """What knowing the stock would have changed. Worked out once for a game, then stored.

    None if there is no room to search now.
    """
    assert not game.sealed
    stored = json.loads(await games.stored_review(ctx.db.reader, game.id) or "{}")
    known = Hindsight(
        stored.get("status", "unknown"),
        stored.get("index", 0),  # format 1 searched only from the opening
        parse_moves(stored.get("line", "")),
        stored.get("proved", False),
    )
    if "index" in stored:
        return known
    try:
        ctx.rate_limit.spend(asker_id, rate_limits.REVIEW)
        job = partial(last_chance, game.seed, parse_moves(game.moves))
        found = await ctx.worker.run(Priority.REVIEW, job)
    except Refusal:  # the rest of a review is still worth showing, and this can be tried again
        return None if known.status == "unknown" else known
    findings = {
        "status": found.status,
        "index": found.index,
        "line": format_moves(found.line),
        "proved": found.proved,
    }
    async with ctx.db.exclusive() as db:
        await games.store_review(db, game, json.dumps(findings))
    return found
