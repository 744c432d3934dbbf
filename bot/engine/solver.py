"""Find a win for someone who knows the order of the stock, or show that there is none."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.records import replay
from bot.engine.rules import Move
from bot.engine.search.depth_first import OutOfBudgetError, find_win
from bot.engine.search.lines import line_from
from bot.engine.search.table import BARE, encode, rows_of
from bot.engine.seeds import deck_for

DEFAULT_BUDGET = 2_000_000
REVIEW_BUDGET = 150_000
"""Small enough that a player can wait for a thorough search."""


@dataclass(frozen=True, slots=True)
class Solution:
    """A search's result. `moves` win if `status` is "won"; "unknown" is out of budget."""

    status: Literal["won", "no-win", "unknown"]
    moves: tuple[Move, ...] = ()


def solve(seed: str, *, thorough: bool = False, budget: int = DEFAULT_BUDGET) -> Solution:
    """Look at up to `budget` positions for a winning line.

    Only a thorough search holds discards back, so only its "no-win" proves a deal impossible.
    """
    rows = rows_of(encode(deck_for(seed)))
    try:
        path = find_win(BARE, rows, thorough=thorough, budget=budget)
    except OutOfBudgetError:
        return Solution("unknown")
    return Solution("won", line_from(replay(seed), path)) if path else Solution("no-win")
