"""A player's costliest habit, worked out in the worker from their records. Nothing is stored."""

import asyncio
from functools import partial

from bot.engine.habits import Habit, costliest_habit
from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.services.context import Context, Player
from bot.storage import games

LATEST_GAMES = 40
MOST_SECONDS = 1.0  # to wait for the worker, as the rest of /stats is ready


async def costliest(ctx: Context, asker: Player, player_id: int) -> Habit | None:
    """The player's costliest habit, over their latest ranked games played to the end.

    None if no mistake keeps coming back, or if the worker has no time for it now.
    """
    latest = await games.latest_ranked(ctx.db.reader, asker.server_id, player_id, LATEST_GAMES)
    records = [(game.seed, game.moves) for game in latest if game.was_completed]
    if not records:
        return None
    try:
        ctx.rate_limit.spend(asker.id, rate_limits.HINT)
        async with asyncio.timeout(MOST_SECONDS):
            return await ctx.worker.run(Priority.ACCOUNT, partial(costliest_habit, records))
    except (Refusal, TimeoutError):
        return None
