"""Hints and reviews, worked out in the worker process."""

import json
from functools import partial

from bot.engine import coach, coaches
from bot.engine.account import Account, account
from bot.engine.hindsight import Hindsight, last_chance
from bot.engine.records import format_moves, parse_moves
from bot.engine.squad_review import TurnReview, review_turns
from bot.kinds import Aid
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services.context import Context
from bot.services.play.presses import GameState
from bot.storage import games
from bot.storage.games import Game


async def hint(ctx: Context, asker_id: int, state: GameState) -> coach.Hint:
    if state.game.traits.hints is not Aid.FREE:
        raise Refusal("Hints are for practice games.")
    ctx.rate_limit.spend(asker_id, rate_limits.HINT)
    position = state.position
    in_view = position.columns, position.reserve, frozenset(position.stock)
    job = partial(coaches.hint, state.game.rules.coach, *in_view)
    found = await ctx.worker.run(Priority.HINT, job)
    if not state.game.helped:
        async with ctx.db.exclusive() as db:
            await games.mark_helped(db, state.game.id)
    return found


async def choices(ctx: Context, asker_id: int, game: Game) -> Account:
    """The game's account, deal by deal. It holds nothing that its player has not seen."""
    ctx.rate_limit.spend(asker_id, rate_limits.HINT)
    job = partial(account, game.seed, parse_moves(game.moves))
    return await ctx.worker.run(Priority.ACCOUNT, job)


async def missed_turns(ctx: Context, asker_id: int, game: Game) -> TurnReview:
    """The turns of a game played against par that could have gone better, on what was in view."""
    ctx.rate_limit.spend(asker_id, rate_limits.HINT)
    job = partial(review_turns, game.seed, parse_moves(game.moves), game.begun_after or 0)
    return await ctx.worker.run(Priority.ACCOUNT, job)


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
