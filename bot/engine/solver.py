"""Find a win for someone who knows the order of the stock, or show that there is none."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from bot.engine.rules import Move
from bot.engine.search.dead_ends import DeadEnds
from bot.engine.search.lines import line_through
from bot.engine.search.reachable import holding_discards, taking_discards
from bot.engine.search.table import (
    ACES,
    BARE,
    BITS,
    TOP,
    Row,
    Table,
    count,
    deal,
    encode,
    rows_of,
    settle,
)
from bot.engine.seeds import deck_for

DEFAULT_BUDGET = 2_000_000
REVIEW_BUDGET = 150_000
"""Small enough that a player can wait for a thorough search."""


@dataclass(frozen=True, slots=True)
class Solution:
    status: Literal["won", "no-win", "unknown"]
    moves: tuple[Move, ...] = ()


class OutOfBudgetError(Exception):
    """The search has looked at as many positions as it may."""


def solve(seed: str, *, thorough: bool = False, budget: int = DEFAULT_BUDGET) -> Solution:
    """Look at up to `budget` positions for a winning line.

    Only a thorough search holds discards back, so only its "no-win" proves a deal impossible.
    """
    rows = rows_of(encode(deck_for(seed)))
    try:
        stops = find_win(BARE, rows, thorough=thorough, budget=budget)
    except OutOfBudgetError:
        return Solution("unknown")
    return Solution("won", line_through(seed, stops)) if stops else Solution("no-win")


def find_win(table: Table, rows: list[Row], *, thorough: bool, budget: int) -> list[Table]:
    """The table to leave after each row is dealt, or nothing if every way loses."""
    search = _Search(rows, max(budget, 0), holds_back=False)
    search.explore(table, 0)
    if thorough and not search.win:
        search = _Search(rows, search.budget, holds_back=True)
        search.explore(table, 0)
    return search.win


class _Search:
    """Depth first from deal to deal, trying the emptiest tables first."""

    def __init__(self, rows: list[Row], budget: int, *, holds_back: bool) -> None:
        self.rows = rows
        self.budget = budget
        self.holds_back = holds_back
        self.win: list[Table] = []
        self.dead_ends = [DeadEnds() for _ in rows]
        # Tables that differ only in cards that go at once share a fate, but not a dead end.
        self.settled_floors: list[dict[Table, Table]] = [{} for _ in rows]

    def explore(self, table: Table, turn: int) -> Table:
        """Deal row `turn` and play on. Fills in `win`, or returns the floor of the failure."""
        dealt = deal(table, self.rows[turn])
        # With no deal to come, a discard held back would only have to be taken later.
        if self.holds_back and turn + 1 < len(self.rows):
            stops = sorted(islice(holding_discards(dealt), self.budget + 1), key=count)
            floor = self._try(stops, turn + 1)
        else:
            settled = settle(dealt)
            known = self.settled_floors[turn]
            if settled not in known:
                known[settled] = self._try(taking_discards(settled), turn + 1)
            floor = known[settled]
        self.dead_ends[turn].add(table, floor)
        return floor

    def _try(self, stops: list[Table], turn: int) -> Table:
        self.budget -= len(stops)
        if self.budget < 0:
            raise OutOfBudgetError
        floors = self._play_on(stops, turn) if turn < len(self.rows) else self._finish(stops)
        a, b, c, d = map(min, zip(*stops, *floors, strict=True))
        return a, b, c, d

    def _play_on(self, stops: list[Table], turn: int) -> list[Table]:
        dead_ends = self.dead_ends[turn]
        floors = []
        for stop in stops:
            floors.append(dead_ends.floor(stop) or self.explore(stop, turn))
            if self.win:
                self.win.insert(0, stop)
                break
            if dead_ends.all_lost:
                # The rows to come lose on any table, so no earlier choice can matter either.
                self.dead_ends[turn - 1].all_lost = True
                break
        return floors

    def _finish(self, stops: list[Table]) -> list[Table]:
        floors = []
        for a, b, c, d in stops:
            if {a & TOP, b & TOP, c & TOP, d & TOP} == ACES:
                if max(a, b, c, d) <= TOP:
                    self.win = [(a, b, c, d)]
                    break
                # Telling this from a win took a look under the aces.
                floors.append((a >> BITS, b >> BITS, c >> BITS, d >> BITS))
        return floors
