"""Hints and reviews, worked out in the worker process."""

import json
from functools import partial
from typing import NamedTuple

from bot.engine import coach
from bot.engine.cards import CARDS
from bot.engine.records import format_moves, parse_moves
from bot.engine.review import MissedDiscards, Mistake, Review, review
from bot.engine.solver import Solution
from bot.kinds import Aid
from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.services import jobs
from bot.services.context import Context
from bot.services.play.presses import GameState
from bot.services.play.refusals import PlayReason
from bot.storage import games
from bot.storage.games import Game


class Findings(NamedTuple):
    """Skill, judged on what the player could see; and luck, judged knowing the stock."""

    skill: Review
    luck: Solution


async def hint(ctx: Context, state: GameState) -> coach.Hint:
    if state.game.traits.hints is not Aid.FREE:
        raise Refusal(PlayReason.NO_HINTS)
    ctx.rate_limit.spend(state.game.player_id, rate_limits.HINT)
    columns, stock, _ = state.position
    return await ctx.worker.run(Priority.HINT, partial(coach.hint, columns, frozenset(stock)))


async def findings(ctx: Context, asker_id: int, game: Game) -> Findings:
    """Worked out once for a game, then stored."""
    assert not game.sealed
    if stored := await games.stored_review(ctx.db.reader, game.id):
        return _decode(stored)
    ctx.rate_limit.spend(asker_id, rate_limits.REVIEW)
    moves = parse_moves(game.moves)
    skill = await ctx.worker.run(Priority.REVIEW, partial(review, game.seed, moves))
    if game.outcome == "won":
        luck = Solution("won", moves)
    else:
        luck = await ctx.worker.run(Priority.REVIEW, partial(jobs.find_win, game.seed))
    found = Findings(skill, luck)
    async with ctx.db.exclusive() as db:
        await games.store_review(db, game.id, _encode(found))
    return found


def _encode(found: Findings) -> str:
    return json.dumps(
        {
            "mistakes": [[m.index, format_moves([m.better]), m.gain] for m in found.skill.mistakes],
            "missed": [[m.index, [str(card) for card in m.cards]] for m in found.skill.missed],
            "status": found.luck.status,
            "line": format_moves(found.luck.moves),
        }
    )


def _decode(text: str) -> Findings:
    stored = json.loads(text)
    mistakes = tuple(
        # The reason follows from the position and the move. Format 1 also stored it, in English.
        Mistake(index, parse_moves(better)[0], gain, "")
        for index, better, gain, *_ in stored["mistakes"]
    )
    missed = tuple(
        MissedDiscards(index, tuple(CARDS[name] for name in names))
        for index, names in stored["missed"]
    )
    luck = Solution(stored["status"], parse_moves(stored["line"]))
    return Findings(Review(mistakes, missed), luck)
