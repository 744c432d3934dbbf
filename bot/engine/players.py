"""Quick players who cannot see the stock. Grades and reviews rest on their games."""

from collections.abc import Callable

from bot.engine.judgement import promise
from bot.engine.reach import blind
from bot.engine.table import TOP, Row, Table, count, deal, lift, settle

Player = Callable[[Table, int], Table]
"""Given a table with a gap and no discard, and the deals to come, returns the table to leave."""


def play_out(table: Table, rows: list[Row], player: Player) -> list[Table]:
    """Deal each row in turn. Returns the table that the player leaves after each."""
    stops = []
    for dealt, row in enumerate(rows, start=1):
        table = settle(deal(table, row))
        if 0 in table:
            table = player(table, len(rows) - dealt)
        stops.append(table)
    return stops


def gap_filler(choose: Callable[[list[int]], int]) -> Player:
    """Fills each gap without thought, from whichever column that can spare a card is chosen."""

    def player(table: Table, _deals_left: int) -> Table:
        while 0 in table and (sources := [i for i, column in enumerate(table) if column > TOP]):
            table = settle(lift(table, choose(sources), table.index(0)))
        return table

    return player


def sensible(table: Table, deals_left: int) -> Table:

    return max(blind(table), key=lambda t: promise(t, 0) if deals_left else -count(t))
