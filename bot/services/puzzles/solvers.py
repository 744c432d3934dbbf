"""Who solved a closed day's puzzle."""

from bot.services.context import Context
from bot.storage import daily_puzzles
from bot.storage.contests import Contest


async def previous_day_id(ctx: Context, today: Contest) -> int:
    """The id of the daily before this one, which its puzzle goes by."""
    return await daily_puzzles.previous_id(ctx.db.reader, today)


async def at_first_try(
    ctx: Context, daily_id: int, most_names: int
) -> tuple[int, list[str]] | None:
    """How many solved it, and the first few names. None if nobody opened it."""
    if not await daily_puzzles.record_of(ctx.db.reader, daily_id):
        return None
    return await daily_puzzles.solvers(ctx.db.reader, daily_id, most_names)
