"""Playing a puzzle. It has its own row, so it never disturbs a game in progress."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.engine import puzzles, rules
from bot.engine.puzzles import LEVELS, Outlook
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import Move, Position
from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.services.context import Context, Player
from bot.services.play import finished
from bot.services.play.presses import MOST_MOVES, Steps, follow
from bot.services.play.refusals import PlayReason
from bot.services.turns import NotYourGame
from bot.storage import members, puzzle_rows
from bot.storage.members import Member, Preferences
from bot.storage.puzzle_rows import Try

IN_A_ROW = 2  # solved cleanly, or not, to change level


class PuzzleState(NamedTuple):
    row: Try
    position: Position
    last: Steps
    member: Member
    preferences: Preferences


class OutdatedPuzzle(Exception):
    """The press was made on a board that no longer shows the puzzle."""

    def __init__(self, state: PuzzleState) -> None:
        self.state = state


async def current(ctx: Context, player: Player) -> PuzzleState:
    """The player's open puzzle, or a new one at their level."""
    earlier = await puzzle_rows.latest(ctx.db.reader, player.server_id, player.id, IN_A_ROW)
    if earlier and not earlier[0].outcome:
        return await _state(ctx, earlier[0])
    ctx.rate_limit.spend(player.id, rate_limits.HINT)
    level = next_level(earlier)
    library_id, record = await ctx.library.untried(player.id, level)
    async with ctx.db.transaction() as tx:
        await members.remember(tx, player.server_id, player.id, player.name)
        newest = await puzzle_rows.latest(tx, player.server_id, player.id, 1)
        if newest and not newest[0].outcome:  # a second request got there first
            row = newest[0]
        else:
            new = Try(0, player.server_id, player.id, library_id, level, record)
            row = await puzzle_rows.create(tx, new)
    return await _state(ctx, row)


async def from_game(ctx: Context, player: Player, game_id: int) -> PuzzleState:
    """The ending of a lost game, from where it could still have been won."""
    game = finished.analysable(await finished.revealed(ctx, player, game_id))
    ctx.rate_limit.spend(player.id, rate_limits.HINT)
    job = partial(puzzles.from_game, game.seed, parse_moves(game.moves))
    if not (puzzle := await ctx.worker.run(Priority.HINT, job)):
        raise Refusal(PlayReason.NO_PUZZLE_THERE)
    async with ctx.db.transaction() as tx:
        await members.remember(tx, player.server_id, player.id, player.name)
        row = await puzzle_rows.open_on(tx, player.server_id, player.id, puzzle.record)
        new = Try(0, player.server_id, player.id, None, puzzle.level, puzzle.record)
        row = row or await puzzle_rows.create(tx, new)
    return await _state(ctx, row)


def next_level(latest: Sequence[Try]) -> int:
    """Up after two clean solves at a level, and down after two there that needed help."""
    if not latest:
        return LEVELS[0]
    level = latest[0].level
    if len(latest) == IN_A_ROW and len({(row.level, row.helped) for row in latest}) == 1:
        level += -1 if latest[0].helped else 1
    return min(max(level, LEVELS[0]), LEVELS[-1])


async def look(ctx: Context, player_id: int, try_id: int, turn: int | None) -> PuzzleState:
    """With a turn, the puzzle must be open and at that turn."""
    if not (row := await puzzle_rows.find(ctx.db.reader, try_id)):
        raise Refusal(PlayReason.GAME_GONE)
    if row.player_id != player_id:
        raise NotYourGame
    state = await _state(ctx, row)
    if turn is not None and (row.outcome or row.turn != turn):
        raise OutdatedPuzzle(state)
    return state


async def move(
    ctx: Context, state: PuzzleState, choose: Callable[[Position], list[Move]]
) -> PuzzleState:
    """Any winning line counts. Losing the last one spends the first try."""
    row, moves = state.row, choose(state.position)
    try:
        position, _ = follow(state.position, moves)
    except rules.IllegalMoveError as error:
        raise Refusal(PlayReason.ILLEGAL_MOVE, why=error.why) from None
    if state.preferences.auto_discard and row.counts:  # a game's ending may need a discard kept
        swept, taken = rules.discard_all(position)
        # So may a hint, once the player has strayed from the solution.
        spoils = row.helped and taken and await _is_lost(ctx, swept)
        if not spoils or await _is_lost(ctx, position):
            position, moves = swept, moves + taken
    if len(row.presses.split()) + row.presses.count(",") >= MOST_MOVES:
        raise Refusal(PlayReason.TOO_MANY_MOVES, most=MOST_MOVES)
    row = row._replace(presses=f"{row.presses},{format_moves(moves)}".lstrip(","))
    if position.is_won:
        return await _save(ctx, state, row._replace(outcome="solved"))
    stuck = await _is_lost(ctx, position)
    return await _save(ctx, state, row._replace(stuck=stuck, helped=row.helped or stuck))


async def undo(ctx: Context, state: PuzzleState, *, everything: bool = False) -> PuzzleState:
    if not state.row.presses:
        raise Refusal(PlayReason.NOTHING_TO_UNDO)
    row = state.row._replace(presses="" if everything else state.row.presses.rpartition(",")[0])
    stuck = await _is_lost(ctx, lay_out(row)[0])
    return await _save(ctx, state, row._replace(stuck=stuck, helped=True))


async def hint(ctx: Context, state: PuzzleState) -> tuple[PuzzleState, Outlook]:
    ctx.rate_limit.spend(state.row.player_id, rate_limits.HINT)
    found = await outlook(ctx, state.position)
    return await _save(ctx, state, state.row._replace(helped=True)) if found.line else state, found


async def give_up(ctx: Context, state: PuzzleState) -> PuzzleState:
    row = state.row._replace(helped=True, outcome="shown")
    return await _save(ctx, state, row)


async def outlook(ctx: Context, position: Position) -> Outlook:
    return await ctx.worker.run(Priority.HINT, partial(puzzles.outlook, position))


def start_of(row: Try) -> Position:
    seed, _, moves = row.record.partition(" ")
    return replay(seed, parse_moves(moves))


def lay_out(row: Try) -> tuple[Position, Steps]:
    """Where its presses lead, and what the last of them did."""
    earlier, _, last = row.presses.rpartition(",")
    position, _ = follow(start_of(row), parse_moves(earlier.replace(",", " ")))
    return follow(position, parse_moves(last))


async def _is_lost(ctx: Context, position: Position) -> bool:
    try:
        return position.is_over or (await outlook(ctx, position)).status == "no-win"
    except Refusal:  # the worker is full, so nothing is proved
        return False


async def _save(ctx: Context, before: PuzzleState, row: Try) -> PuzzleState:
    row = row._replace(turn=row.turn + 1)
    async with ctx.db.transaction() as tx:
        is_saved = await puzzle_rows.save(tx, row)
        if is_saved and row.counts and not before.row.helped and (row.helped or row.outcome):
            await puzzle_rows.extend_run(tx, row.server_id, row.player_id, broken=row.helped)
    if not is_saved:
        raise OutdatedPuzzle(await look(ctx, row.player_id, row.id, None))
    return await _state(ctx, row)


async def _state(ctx: Context, row: Try) -> PuzzleState:
    member = await members.find(ctx.db.reader, row.server_id, row.player_id)
    preferences = await members.preferences(ctx.db.reader, row.player_id)
    return PuzzleState(row, *lay_out(row), member, preferences)
