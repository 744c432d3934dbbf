"""The last moment at which a game could still have been won, by someone who knew the stock."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.engine.grading import quick_win
from bot.engine.records import positions_of
from bot.engine.rules import DEALS, Move, Position
from bot.engine.search.depth_first import OutOfBudgetError, WinSearch
from bot.engine.search.lines import line_from
from bot.engine.search.table import encode, pack, rows_of
from bot.engine.seeds import deck_for
from bot.engine.solver import REVIEW_BUDGET

# No one position may use up the first pass, since an earlier one may be far easier to win.
_BUDGET_DIVISOR = 3


@dataclass(frozen=True, slots=True)
class Hindsight:
    """Whether a game was winnable. If so, `line` wins after its first `index` moves.

    `proved` says that what the player did next left no win, where otherwise the budget ran out.
    `no-win` is always proved: the deal was impossible from the start.
    """

    status: Literal["won", "no-win", "unknown"]
    index: int = 0
    line: tuple[Move, ...] = ()
    proved: bool = False


def last_chance(seed: str, moves: Sequence[Move], *, budget: int = REVIEW_BUDGET) -> Hindsight:
    """Find the latest point at which a game could be won, within `budget` positions.

    Raises `IllegalMoveError` if the moves are not a game.
    """
    positions = positions_of(seed, moves)
    if positions[-1].is_won:
        return Hindsight("won", len(moves), proved=True)
    rows = rows_of(encode(deck_for(seed)))
    best = _skip_shared_moves(moves, 0, line) if (line := quick_win(seed)) else None
    quick = WinSearch(rows, max(budget, 0), holds_back=False)
    best = _search_back(quick, positions, moves, best)

    # A position that can be won follows only from others that can, so one proof settles the rest.
    thorough = WinSearch(rows, 0, holds_back=True)
    while (index := best.index + 1 if best else 0) < len(positions):
        try:
            line = _winning_line(quick, positions[index])
            if not line:
                thorough.budget = quick.budget
                line = _winning_line(thorough, positions[index])
                quick.budget = thorough.budget
        except OutOfBudgetError:
            return best or Hindsight("unknown")
        if not line:
            break
        best = _skip_shared_moves(moves, index, line)
    return (
        Hindsight("won", best.index, best.line, True) if best else Hindsight("no-win", proved=True)
    )


def _search_back(
    search: WinSearch, positions: list[Position], moves: Sequence[Move], known: Hindsight | None
) -> Hindsight | None:
    """Work back to the latest win that is quick to find. Each failure shortens the next search."""
    too_hard = -1
    for index in reversed(range(known.index + 1 if known else 0, len(positions))):
        if positions[index].deals_left == too_hard:
            continue
        saved = search.budget - search.budget // _BUDGET_DIVISOR
        search.budget -= saved
        try:
            if line := _winning_line(search, positions[index]):
                return _skip_shared_moves(moves, index, line)
        except OutOfBudgetError:
            too_hard = positions[index].deals_left
        finally:
            search.budget = saved + max(search.budget, 0)
    return known


def _winning_line(search: WinSearch, position: Position) -> tuple[Move, ...]:
    path = search.win_from(pack(position.columns), DEALS - position.deals_left)
    return line_from(position, path)


def _skip_shared_moves(moves: Sequence[Move], index: int, line: tuple[Move, ...]) -> Hindsight:
    """Move a win on for as long as the player kept to its line."""
    while index < len(moves) and moves[index] == line[0]:
        index, line = index + 1, line[1:]
    return Hindsight("won", index, line)
