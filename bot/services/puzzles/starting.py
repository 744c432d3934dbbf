"""Which puzzle a player gets: the next on their ladder, the day's, or a lost game's ending."""

from datetime import date
from functools import partial

from bot.engine import puzzles
from bot.engine.puzzles import WARM_UP, Trick
from bot.engine.records import parse_moves
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services.context import Context, Player
from bot.services.play import finished
from bot.services.puzzles import solving
from bot.services.puzzles.solving import PuzzleState
from bot.storage import daily_puzzles, members, puzzle_rows
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.puzzle_rows import PuzzleAttempt

_LEVELS_FROM_MONDAY = (WARM_UP, 1, 1, 2, 2, 3, 3)

Opened = tuple[int, bool]
"""An attempt's id, and whether it was made just now."""


async def on_ladder(ctx: Context, player: Player) -> PuzzleState:
    """The player's open puzzle, or a new one at their level."""
    latest = await puzzle_rows.latest(ctx.db.reader, player.server_id, player.id, solving.IN_A_ROW)
    if latest and not latest[0].outcome:
        return await solving.load(ctx, latest[0].id)
    ctx.rate_limit.spend(player.id, rate_limits.HINT)
    level = solving.next_level(latest)

    async def work(tx: Connection) -> Opened | None:
        newest = await puzzle_rows.latest(tx, player.server_id, player.id, 1)
        if newest and not newest[0].outcome:  # a second request got there first
            return newest[0].id, False
        if not (found := await puzzle_rows.serve(tx, player.id, level)):
            return None
        return await _create(
            tx, player, _new(player, level, found[1])._replace(library_id=found[0])
        )

    return await solving.load(ctx, *await ctx.library.transact(level, work))


def level_of_day(daily: Contest) -> int:
    return _LEVELS_FROM_MONDAY[date.fromisoformat(daily.name).weekday()]


async def of_day(ctx: Context, player: Player, daily: Contest) -> PuzzleState:
    """The puzzle of that daily's day, which is chosen when its first player asks."""
    level = level_of_day(daily)

    async def work(tx: Connection) -> Opened | None:
        record = await daily_puzzles.record_of(tx, daily.id) or await _assign(tx, daily, level)
        if not record:
            return None
        earlier = await puzzle_rows.of_record(tx, player.id, record)
        if own := [it for it in earlier if it.contest_id == daily.id]:
            return own[0].id, False
        # A first try is only for cards that the player has seen nowhere.
        helped = bool(earlier) or await daily_puzzles.is_spent(tx, player.id, record)
        new = _new(player, level, record)._replace(contest_id=daily.id, helped=helped)
        return await _create(tx, player, new)

    return await solving.load(ctx, *await ctx.library.transact(level, work))


async def from_game(ctx: Context, player: Player, game_id: int) -> PuzzleState:
    """The ending of a lost game, from where it could still have been won."""
    game = finished.analysable(await finished.revealed(ctx, player, game_id))
    ctx.rate_limit.spend(player.id, rate_limits.HINT)
    job = partial(puzzles.from_game, game.seed, parse_moves(game.moves))
    if not (puzzle := await ctx.worker.run(Priority.HINT, job)):
        raise Refusal("I found no ending in that game that could have been won.")
    trick = await ctx.worker.run(Priority.HINT, partial(puzzles.trick_needed, puzzle.position))
    new = _new(player, puzzle.level, puzzle.record)._replace(trick=trick)
    async with ctx.db.transaction() as tx:
        earlier = await puzzle_rows.of_record(tx, player.id, puzzle.record)
        unfinished = [it for it in earlier if not it.outcome]
        opened = (unfinished[0].id, False) if unfinished else await _create(tx, player, new)
    return await solving.load(ctx, *opened)


async def _assign(tx: Connection, daily: Contest, level: int) -> str | None:
    """Give the day a puzzle that nobody has seen, or None if the library has none.

    No two servers share one: either could move its hour, and open the solution to the other.
    """
    if record := await puzzle_rows.take_unserved(tx, level):
        await daily_puzzles.assign(tx, daily, record)
    return record


def _new(player: Player, level: int, record: str) -> PuzzleAttempt:
    trick = Trick.DIG if level == WARM_UP else Trick.LONE
    return PuzzleAttempt(0, player.server_id, player.id, level, record, trick)


async def _create(tx: Connection, player: Player, new: PuzzleAttempt) -> Opened:
    await members.remember(tx, player.server_id, player.id, player.name)
    return await puzzle_rows.create(tx, new), True
