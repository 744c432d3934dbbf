"""Playing a puzzle. It has its own row, so it never disturbs a game in progress."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from bot.engine import puzzles, rules
from bot.engine.puzzles import Outlook
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import Move, Position
from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.play.presses import MOST_MOVES, Steps, follow
from bot.services.play.refusals import PlayReason
from bot.services.puzzles import levels
from bot.services.turns import NotYourGame
from bot.storage import contests, daily_puzzles, members, puzzle_rows
from bot.storage.contests import Contest
from bot.storage.members import Member, Preferences
from bot.storage.puzzle_rows import PuzzleAttempt


class PuzzleState(NamedTuple):
    """An attempt, replayed, with all that its screens show."""

    row: PuzzleAttempt
    position: Position
    last: Steps
    member: Member
    preferences: Preferences
    knows_trick: bool
    is_new: bool
    next_level: int
    daily: Contest | None = None  # of the day whose puzzle it is
    is_sealed: bool = False  # that day is still open
    previous_daily_id: int = 0  # if the day before had a puzzle
    dead_end: Position | None = None  # where play leads once no win is left
    lost_run: int = 0  # the run that the latest press ended


class OutdatedPuzzle(Exception):
    """The press was made on a board that no longer shows the puzzle."""

    def __init__(self, state: PuzzleState) -> None:
        self.state = state


async def load(ctx: Context, row: PuzzleAttempt, is_new: bool = False) -> PuzzleState:
    db, level = ctx.db.reader, row.level
    if row.on_ladder and row.outcome:
        latest = await puzzle_rows.latest(db, row.server_id, row.player_id, levels.IN_A_ROW)
        level = levels.next_level(latest) if latest and latest[0].id == row.id else level
    member = await members.find(db, row.server_id, row.player_id)
    preferences = await members.preferences(db, row.player_id)
    knows_trick = await puzzle_rows.knows_trick(db, row)
    state = PuzzleState(row, *replay_attempt(row), member, preferences, knows_trick, is_new, level)
    if row.contest_id and (daily := await contests.find(db, row.contest_id)):
        previous = await daily_puzzles.previous_id(db, daily)
        is_sealed = _is_open(ctx, daily)
        state = state._replace(daily=daily, is_sealed=is_sealed, previous_daily_id=previous)
    if row.stuck and not row.outcome:
        with suppress(Refusal):  # the worker is full, so the board goes without the reason
            end = await ctx.worker.run(Priority.HINT, partial(puzzles.play_out, state.position))
            state = state._replace(dead_end=end)
    return state


async def look(ctx: Context, player_id: int, attempt_id: int, turn: int | None) -> PuzzleState:
    """Load the player's attempt. If a turn is given, it must be open and at that turn."""
    if not (row := await puzzle_rows.find(ctx.db.reader, attempt_id)):
        raise Refusal(PlayReason.GAME_GONE)
    if row.player_id != player_id:
        raise NotYourGame
    state = await load(ctx, row)
    if turn is not None and (row.outcome or row.turn != turn):
        raise OutdatedPuzzle(state)
    return state


async def move(
    ctx: Context, state: PuzzleState, choose: Callable[[Position], list[Move]]
) -> PuzzleState:
    """Make the chosen moves. Any win solves the puzzle, and losing the last ends the first try."""
    row, moves = state.row, choose(state.position)
    try:
        position, _ = follow(state.position, moves)
    except rules.IllegalMoveError as error:
        raise Refusal(PlayReason.ILLEGAL_MOVE, why=error.why) from None
    # A game's ending may need a discard kept.
    if state.preferences.auto_discard and (row.on_ladder or state.daily):
        swept, taken = rules.discard_all(position)
        # So may a hint, once the player has strayed from the solution.
        spoils = row.helped and taken and await _is_lost(ctx, swept)
        if not spoils or await _is_lost(ctx, position):
            position, moves = swept, moves + taken
    if len(row.presses.split()) + row.presses.count(",") >= MOST_MOVES:
        raise Refusal(PlayReason.TOO_MANY_MOVES, most=MOST_MOVES)
    stuck = await _is_lost(ctx, position)
    row = row._replace(
        presses=f"{row.presses},{format_moves(moves)}".lstrip(","),
        stuck=stuck,
        helped=row.helped or stuck,
        outcome="solved" if position.is_won else None,
    )
    return await _save(ctx, state, row)


async def undo(ctx: Context, state: PuzzleState, *, everything: bool = False) -> PuzzleState:
    if not state.row.presses:
        raise Refusal(PlayReason.NOTHING_TO_UNDO)
    row = state.row._replace(presses="" if everything else state.row.presses.rpartition(",")[0])
    stuck = await _is_lost(ctx, replay_attempt(row)[0])
    return await _save(ctx, state, row._replace(stuck=stuck, helped=True))


async def hint(ctx: Context, state: PuzzleState) -> tuple[PuzzleState, Outlook]:
    _require_closed(ctx, state.daily)
    ctx.rate_limit.spend(state.row.player_id, rate_limits.HINT)
    found = await _outlook(ctx, state.position)
    return await _save(ctx, state, state.row._replace(helped=True)) if found.line else state, found


async def give_up(ctx: Context, state: PuzzleState) -> PuzzleState:
    _require_closed(ctx, state.daily)
    return await _save(ctx, state, state.row._replace(helped=True, outcome="shown"))


async def solution(ctx: Context, record: str, daily: Contest | None) -> tuple[Position, Outlook]:
    """A puzzle's first position and its win. A day's puzzle is refused until that day closes."""
    _require_closed(ctx, daily)
    start = _start_of(record)
    return start, await _outlook(ctx, start)


async def record_of_day(ctx: Context, server_id: int, daily_id: int) -> tuple[Contest, str]:
    """One of the server's dailies, and the record of that day's puzzle."""
    daily = await lifecycle.find(ctx.db.reader, server_id, daily_id)
    if not (record := await daily_puzzles.record_of(ctx.db.reader, daily_id)):
        raise Refusal(PlayReason.GAME_GONE)
    return daily, record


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
    return daily.is_live and ctx.now() < daily.ends_at


def _require_closed(ctx: Context, daily: Contest | None) -> None:
    if daily and _is_open(ctx, daily):
        raise Refusal(PlayReason.SEALED, closes=daily.ends_at)


async def _outlook(ctx: Context, position: Position) -> Outlook:
    return await ctx.worker.run(Priority.HINT, partial(puzzles.outlook, position))


async def _is_lost(ctx: Context, position: Position) -> bool:
    if position.is_over:
        return not position.is_won
    try:
        return (await _outlook(ctx, position)).status == "no-win"
    except Refusal:  # the worker is full, so nothing is proved
        return False


async def _save(ctx: Context, before: PuzzleState, row: PuzzleAttempt) -> PuzzleState:
    """Store the attempt's next turn, and settle the run if this ends its first try."""
    is_late = bool(before.daily) and not before.is_sealed
    row = row._replace(turn=row.turn + 1, helped=row.helped or is_late)
    settles_run = row.on_ladder and not before.row.helped and (row.helped or row.outcome)
    async with ctx.db.transaction() if settles_run else ctx.db.exclusive() as tx:
        is_saved = await puzzle_rows.save(tx, row)
        if is_saved and settles_run:
            await puzzle_rows.update_run(tx, row.server_id, row.player_id, broken=row.helped)
    if not is_saved:
        raise OutdatedPuzzle(await look(ctx, row.player_id, row.id, None))
    if not (settles_run or row.outcome or row.stuck):  # nothing else has changed
        position, last = replay_attempt(row)
        return before._replace(row=row, position=position, last=last, dead_end=None)
    lost_run = before.member.puzzle_run if settles_run and row.helped else 0
    return (await load(ctx, row))._replace(lost_run=lost_run)
