"""Every Firing Squad table that a player who cannot see the stock could leave for the next deal."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count as numbers
from itertools import takewhile
from typing import NamedTuple

from bot.engine.rules import COLUMNS, Move, Position, Release, Shift, Store
from bot.engine.search.table import ACES, CODES, TOP, Table, count, in_order, lift, pack, settle

_Queued = tuple[int, int, int, Table, int, tuple[Move, ...]]
"""Uses, number of moves and arrival, which give the order; then the table, reserve and moves."""


class SquadRoute(NamedTuple):
    """A table, and the way to it from where a search began."""

    table: Table
    reserve: int
    """The card in the reserve, or 0."""
    uses: int = 0
    moves: tuple[Move, ...] = ()
    """Without the discards, which are all taken before and after each move."""

    @property
    def cards_left(self) -> int:
        return count(self.table) + (1 if self.reserve else 0)

    @property
    def is_won(self) -> bool:
        """Whether only four cards are left, which wins once the stock is gone."""
        return self.cards_left == len(ACES)

    @property
    def ends_game(self) -> bool:
        """Whether no move would be left once the stock is gone."""
        return bool(self.reserve and 0 not in self.table) or self.is_won


def packed(position: Position) -> SquadRoute:
    """A position as a route of no moves."""
    return SquadRoute(pack(position.columns), CODES[position.reserve] if position.reserve else 0)


def routes(table: Table, reserve: int) -> Iterator[SquadRoute]:
    """The cheapest route to each table within reach: fewest uses first, then fewest moves.

    Tables that differ only in the order of their columns count as one. Lazy, since a tall table
    can lead to thousands.
    """
    seen = set()
    arrival = numbers()
    queue: list[_Queued] = [(0, 0, next(arrival), table, reserve, ())]
    while queue:
        uses, made, _, table, reserve, moves = heappop(queue)
        table = settle(table)
        if (key := (in_order(table), reserve)) not in seen:
            seen.add(key)
            yield SquadRoute(table, reserve, uses, moves)
            for move, after, held in _steps(table, reserve):
                used = uses + 1 if held and not reserve else uses
                heappush(queue, (used, made + 1, next(arrival), after, held, (*moves, move)))


def leaves_free_discard(route: SquadRoute) -> bool:
    """Whether another card could be cleared from the route's table without a use."""
    if 0 not in route.table:
        return settle(route.table) != route.table
    free = takewhile(lambda onward: not onward.uses, routes(route.table, route.reserve))
    return any(onward.cards_left < route.cards_left for onward in free)


def _steps(table: Table, reserve: int) -> Iterator[tuple[Move, Table, int]]:
    """Each move worth making, with the table and the reserve just after it."""
    if 0 in table:
        gap = table.index(0)
        for source in COLUMNS:
            if table[source] > TOP:
                yield Shift(source, gap), lift(table, source, gap), reserve
        if reserve:
            a, b, c, d = (reserve if i == gap else table[i] for i in COLUMNS)
            yield Release(gap), (a, b, c, d), 0
    if not reserve:
        for source in COLUMNS:
            if table[source]:
                yield Store(source), lift(table, source), table[source] & TOP
