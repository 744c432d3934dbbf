"""Playing a puzzle. It has its own row, so it never disturbs a game in progress."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from bot.engine import puzzles, rules
from bot.engine.puzzles import LEVELS, WARM_UP
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import Move, Position
from bot.engine.search.depth_first import OutOfBudgetError
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal, moment
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.play.presses import (
    GAME_GONE,
    MOST_MOVES,
    NOTHING_TO_UNDO,
    TOO_MANY_MOVES,
    NoChange,
    Outdated,
    Press,
    Steps,
    follow,
    moves_for,
)
from bot.storage import contests, daily_puzzles, puzzle_rows
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.puzzle_rows import PuzzleAttempt, Solver

T = TypeVar("T")

IN_A_ROW = 2  # solved at the first try, or not, to change level
QUICK_BUDGET = 200  # positions, which take a millisecond or two


class PuzzleState(NamedTuple):
    """An attempt, replayed, with all that its screens show."""

    row: PuzzleAttempt
    position: Position
    last: Steps
    solver: Solver
    is_new: bool
    next_level: int
    daily: Contest | None = None  # of the day whose puzzle it is
    is_sealed: bool = False  # that day is still open
    previous_daily_id: int = 0  # if the day before had a puzzle
    dead_end: Position | None = None  # where play leads once no win is left
    lost_run: int = 0  # the run that the latest press ended


async def load(ctx: Context, attempt_id: int, is_new: bool = False) -> PuzzleState:
    db = ctx.db.reader
    if not (found := await puzzle_rows.find(db, attempt_id)):
        raise Refusal(GAME_GONE)
    row, solver = found
    ctx.presence.recently_played.add(row.server_id)
    state = PuzzleState(row, *replay_attempt(row), solver, is_new, row.level)
    if row.on_ladder and row.outcome:
        latest = await puzzle_rows.latest(db, row.server_id, row.player_id, IN_A_ROW)
        if latest and latest[0].id == row.id:
            state = state._replace(next_level=next_level(latest))
    if row.contest_id and (daily := await contests.find(db, row.contest_id)):
        previous = await daily_puzzles.previous_id(db, daily)
        is_sealed = _is_open(ctx, daily)
        state = state._replace(daily=daily, is_sealed=is_sealed, previous_daily_id=previous)
    return await _with_dead_end(ctx, state)


async def look(ctx: Context, player_id: int, attempt_id: int, turn: int | None) -> PuzzleState:
    """Load the player's attempt. If a turn is given, it must be open and at that turn."""
    state = await load(ctx, attempt_id)
    if state.row.player_id != player_id:
        raise Refusal("That puzzle is someone else's.")
    if turn is not None and (state.row.outcome or state.row.turn != turn):
        raise Outdated(state)
    return state


async def move(ctx: Context, state: PuzzleState, press: Press) -> PuzzleState:
    """Make a press's moves. Any win solves the puzzle, and a losing move ends the first try."""
    row, moves = state.row, moves_for(state.position, press)
    position, last = follow(state.position, moves)
    # A game's ending may need a discard kept.
    if state.solver.auto_discard and (row.on_ladder or state.daily):
        swept, taken = rules.discard_all(position)
        # So may a hint, once the player has strayed from the solution.
        spoils = row.helped and taken and await _is_lost(ctx, swept)
        if not spoils or await _is_lost(ctx, position):
            moves += taken
            position, last = follow(state.position, moves)
    if len(row.presses.split()) + row.presses.count(",") >= MOST_MOVES:
        raise NoChange(TOO_MANY_MOVES, most=MOST_MOVES)
    stuck = await _is_lost(ctx, position)
    row = row._replace(
        presses=f"{row.presses},{format_moves(moves)}".lstrip(","),
        stuck=stuck,
        helped=row.helped or stuck,
        outcome="solved" if position.is_won else None,
    )
    return await _save(ctx, state._replace(position=position, last=last), row)


async def undo(ctx: Context, state: PuzzleState, *, everything: bool = False) -> PuzzleState:
    if not state.row.presses:
        raise NoChange(NOTHING_TO_UNDO)
    row = state.row._replace(presses="" if everything else state.row.presses.rpartition(",")[0])
    position, last = replay_attempt(row)
    row = row._replace(stuck=await _is_lost(ctx, position), helped=True)
    return await _save(ctx, state._replace(position=position, last=last), row)


async def hint(ctx: Context, state: PuzzleState) -> tuple[PuzzleState, tuple[Move, ...]]:
    _require_closed(ctx, state.daily)
    ctx.rate_limit.spend(state.row.player_id, rate_limits.HINT)
    line = await _winning_line(ctx, state.position)
    return await _save(ctx, state, state.row._replace(helped=True)) if line else state, line


async def give_up(ctx: Context, state: PuzzleState) -> PuzzleState:
    _require_closed(ctx, state.daily)
    return await _save(ctx, state, state.row._replace(helped=True, outcome="shown"))


async def solution(
    ctx: Context, record: str, daily: Contest | None
) -> tuple[Position, tuple[Move, ...]]:
    """A puzzle's first position and its win. A day's puzzle is refused until that day closes."""
    _require_closed(ctx, daily)
    start = _start_of(record)
    return start, await _winning_line(ctx, start)


async def record_of_day(ctx: Context, server_id: int, daily_id: int) -> tuple[Contest, str]:
    """One of the server's dailies, and the record of that day's puzzle."""
    daily = await lifecycle.find(ctx.db.reader, server_id, daily_id)
    if not (record := await daily_puzzles.record_of(ctx.db.reader, daily_id)):
        raise Refusal(GAME_GONE)
    return daily, record


def next_level(latest: Sequence[PuzzleAttempt]) -> int:
    """The next puzzle's level: up after two first-try solves, down after two with help."""
    if not latest:
        return WARM_UP
    level = latest[0].level
    if len(latest) == IN_A_ROW and len({(row.level, row.helped) for row in latest}) == 1:
        level += -1 if latest[0].helped else 1
    return min(max(level, LEVELS[0]), LEVELS[-1])


def replay_attempt(row: PuzzleAttempt) -> tuple[Position, Steps]:
    """The position that an attempt's presses lead to, and what the last of them did."""
    earlier, _, last = row.presses.rpartition(",")
    position, _ = follow(_start_of(row.record), parse_moves(earlier.replace(",", " ")))
    return follow(position, parse_moves(last))


@lru_cache(maxsize=128)  # each press would replay most of a game
def _start_of(record: str) -> Position:
    seed, _, moves = record.partition(" ")
    return replay(seed, parse_moves(moves))


def _is_open(ctx: Context, daily: Contest) -> bool:
    return daily.is_live_at(ctx.now())


def _require_closed(ctx: Context, daily: Contest | None) -> None:
    if daily and _is_open(ctx, daily):
        raise NoChange(
            "The solution opens when the day closes: {when}.", when=moment(daily.ends_at, "f")
        )


async def _winning_line(ctx: Context, position: Position) -> tuple[Move, ...]:
    return await ctx.worker.run(Priority.HINT, partial(puzzles.winning_line, position))


async def _search(ctx: Context, search: Callable[..., T], position: Position) -> T:
    """Search briefly here, which nearly always does and costs less than asking the worker."""
    try:
        return search(position, QUICK_BUDGET)
    except OutOfBudgetError:
        return await ctx.worker.run(Priority.HINT, partial(search, position))


async def _is_lost(ctx: Context, position: Position) -> bool:
    try:
        return await _search(ctx, puzzles.is_lost, position)
    except Refusal:  # the worker is full, so nothing is proved
        return False


async def _with_dead_end(ctx: Context, state: PuzzleState) -> PuzzleState:
    if state.row.stuck and not state.row.outcome:
        with suppress(Refusal):  # the worker is full, so the board goes without the reason
            return state._replace(dead_end=await _search(ctx, puzzles.play_out, state.position))
    return state


async def _save(ctx: Context, state: PuzzleState, row: PuzzleAttempt) -> PuzzleState:
    """Store `row` as the attempt's next turn, and settle the run if this ends its first try.

    `state` has the position that the row leads to, and still the row before.
    """
    is_late = bool(state.daily) and not state.is_sealed
    row = row._replace(turn=row.turn + 1, helped=row.helped or is_late)
    settles_run = row.on_ladder and not state.row.helped and bool(row.helped or row.outcome)
    if not await ctx.batches.submit(_store, row.id, (row, settles_run)):
        raise Outdated(await load(ctx, row.id))
    if not (settles_run or row.outcome):  # nothing else has changed
        return await _with_dead_end(ctx, state._replace(row=row, dead_end=None))
    lost_run = state.solver.run if settles_run and row.helped else 0
    return (await load(ctx, row.id))._replace(lost_run=lost_run)


async def _store(
    db: Connection, batch: Sequence[tuple[PuzzleAttempt, bool]]
) -> list[bool | Exception]:
    """Store the turns that queued up together, and the runs that they settle, with one commit."""
    settling = [row for row, settles_run in batch if settles_run]
    async with db.atomic() if settling else nullcontext():
        saved = await puzzle_rows.save_all(db, [row for row, _ in batch])
        for row in settling:
            if row.id in saved:
                await puzzle_rows.update_run(db, row.server_id, row.player_id, broken=row.helped)
    return [row.id in saved for row, _ in batch]
