"""The search for a win by someone who knows the order of the stock."""

from itertools import islice

from bot.engine.search.dead_ends import DeadEnds
from bot.engine.search.reachable import holding_discards, taking_discards
from bot.engine.search.table import ACES, BITS, TOP, Row, Table, count, deal, settle


class OutOfBudgetError(Exception):
    """The search has looked at as many positions as it may."""


class Search:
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
        """Deal row `turn` and play on. Fills in `win`, or returns the floor of the failure."""
        floor = self._choose(deal(table, self.rows[turn]), turn)
        if not self.win:
            self.dead_ends[turn].add(table, floor)
        return floor

    def _choose(self, dealt: Table, turn: int) -> Table:
        # With no deal to come, a discard held back would only have to be taken later.
        if self.holds_back and turn + 1 < len(self.rows):
            stops = sorted(islice(holding_discards(dealt), self.budget + 1), key=count)
            return self._try(stops, turn + 1)
        settled = settle(dealt)
        known = self.settled_floors[turn]
        if settled in known:
            return known[settled]
        floor = self._try(taking_discards(settled), turn + 1)
        if not self.win:
            known[settled] = floor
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
