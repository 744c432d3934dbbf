"""The search for a win by someone who knows the order of the stock."""

from itertools import islice

from bot.engine.search.dead_ends import DeadEnds
from bot.engine.search.reachable import tables_holding_discards, tables_taking_discards
from bot.engine.search.table import ACES, BITS, TOP, Row, Table, count, deal, settle


class OutOfBudgetError(Exception):
    """The search has looked at as many positions as it may."""


class WinSearch:
    """Depth first from deal to deal, trying the emptiest tables first.

    What it learns of these rows holds for later searches, even if its budget ran out.
    """

    def __init__(self, rows: list[Row], budget: int, *, holds_back: bool) -> None:
        self.rows = rows
        self.budget = budget
        self.holds_back = holds_back
        self.win: list[Table] = []
        self.dead_ends = [DeadEnds() for _ in rows]
        # Tables that differ only in cards that go at once share a fate, but not a dead end.
        self.settled_floors: list[dict[Table, Table]] = [{} for _ in rows]

    def win_from(self, table: Table, turn: int) -> list[Table]:
        """The tables to leave from here to a win, or nothing. Row `turn` is the last one dealt."""
        self.win = []
        self._choose(table, turn)
        return self.win

    def explore(self, table: Table, turn: int) -> Table:
        """Deal row `turn` and play on. Fills in `win`, or returns a floor for `DeadEnds`."""
        floor = self._choose(deal(table, self.rows[turn]), turn)
        if not self.win:
            self.dead_ends[turn].add(table, floor)
        return floor

    def _choose(self, dealt: Table, turn: int) -> Table:
        """Try every table that could be left once row `turn` is dealt. Returns as `explore`."""
        # With no deal to come, a discard held back would only have to be taken later.
        if self.holds_back and turn + 1 < len(self.rows):
            options = sorted(islice(tables_holding_discards(dealt), self.budget + 1), key=count)
            return self._try(options, turn + 1)
        settled = settle(dealt)
        known = self.settled_floors[turn]
        if settled in known:
            return known[settled]
        floor = self._try(tables_taking_discards(settled), turn + 1)
        if not self.win:
            known[settled] = floor
        return floor

    def _try(self, options: list[Table], turn: int) -> Table:
        self.budget -= len(options)
        if self.budget < 0:
            raise OutOfBudgetError
        floors = self._play_on(options, turn) if turn < len(self.rows) else self._finish(options)
        a, b, c, d = map(min, zip(*options, *floors, strict=True))
        return a, b, c, d

    def _play_on(self, options: list[Table], turn: int) -> list[Table]:
        dead_ends = self.dead_ends[turn]
        floors = []
        for option in options:
            floors.append(dead_ends.floor(option) or self.explore(option, turn))
            if self.win:
                self.win.insert(0, option)
                break
            if dead_ends.all_lost:
                # The rows to come lose on any table, so no earlier choice can matter either.
                self.dead_ends[turn - 1].all_lost = True
                break
        return floors

    def _finish(self, options: list[Table]) -> list[Table]:
        floors = []
        for a, b, c, d in options:
            if {a & TOP, b & TOP, c & TOP, d & TOP} == ACES:
                if max(a, b, c, d) <= TOP:
                    self.win = [(a, b, c, d)]
                    break
                # Telling this from a win took a look under the aces.
                floors.append((a >> BITS, b >> BITS, c >> BITS, d >> BITS))
        return floors


def find_win(table: Table, rows: list[Row], *, thorough: bool, budget: int) -> list[Table]:
    """The table to leave after each row is dealt, or nothing if every way loses."""
    search = WinSearch(rows, max(budget, 0), holds_back=False)
    search.explore(table, 0)
    if thorough and not search.win:
        search = WinSearch(rows, search.budget, holds_back=True)
        search.explore(table, 0)
    return search.win
