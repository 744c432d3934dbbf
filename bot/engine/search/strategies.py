"""Quick players who cannot see the stock. Grades and season points rest on their games."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.cards import ACE
from bot.engine.rules import COLUMNS
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import BITS, RANK, TOP, Row, Table, bits_of, count, deal, lift, settle

Strategy = Callable[[Table, int], Table]
"""Takes a settled table with a gap, and the set of cards to come. Returns the table to leave."""


def play_out(table: Table, rows: list[Row], player: Strategy) -> list[Table]:
    """The given table, then the one that the player leaves after each row is dealt."""
    to_come = bits_of(card for row in rows for card in row)
    path = [table]
    for row in rows:
        w, x, y, z = row
        to_come ^= 1 << w | 1 << x | 1 << y | 1 << z
        table = settle(deal(table, row))
        if 0 in table:
            table = player(table, to_come)
        path.append(table)
    return path


@dataclass(frozen=True, slots=True)
class TableWeights:
    """A quick way to rate a table: what each of these is worth, counted in discards."""

    ace_at_foot: float
    king_at_foot: float
    """Lower cards count for less, falling away quickly."""
    gap: float

    def rate(self, table: Table) -> float:
        """Higher is better. Each card on the table counts as -1."""
        total = 0.0
        for column in table:
            if column:
                above_foot = (column.bit_length() - 1) // BITS
                rank = column >> BITS * above_foot & RANK
                foot = self.ace_at_foot if rank == ACE else self.king_at_foot * (rank / 13) ** 3
                total += foot - above_foot - 1
            else:
                total += self.gap
        return total


def planner(rate: Callable[[Table, int], float]) -> Strategy:
    """Looks at every way to use the gaps. `rate` is given each table and the cards to come."""

    def player(table: Table, to_come: int) -> Table:
        if not to_come:
            return min(reachable_tables(table), key=count)
        return max(reachable_tables(table), key=lambda option: rate(option, to_come))

    return player


def gap_filler(rate: Callable[[int, Table], float]) -> Strategy:
    """Fills every gap, one move at a time, with the first of the moves that they rate highest.

    `rate` is given the card moved and the table that results.
    """

    def player(table: Table, _to_come: int) -> Table:
        while 0 in table and max(table) > TOP:
            gap = table.index(0)
            sources = [i for i in COLUMNS if table[i] > TOP]
            moves = [(table[i] & TOP, settle(lift(table, i, gap))) for i in sources]
            _, table = max(moves, key=lambda move: rate(*move))
        return table

    return player


LEFTMOST_FILLER = gap_filler(lambda _card, _after: 0)
"""Fills each gap from the leftmost column that can spare a card."""
