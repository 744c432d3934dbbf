"""Every table that a player could leave for the next deal."""

from collections.abc import Callable
from itertools import permutations, product
from operator import itemgetter

from bot.engine.rules import COLUMNS
from bot.engine.table import RANK, TOP, Table, discards, lift, settle

_Reorder = Callable[[Table], Table]


def _reorders(free: tuple[bool, ...]) -> list[_Reorder]:
    return [
        itemgetter(*order)
        for order in permutations(COLUMNS)
        if all(free[i] or order[i] == i for i in COLUMNS)
    ]


# Given one gap, lone cards can trade columns at will. Listing the orders outright is far cheaper
# than finding them a move at a time.
_REORDERS = {free: _reorders(free) for free in product((False, True), repeat=4)}


def _lone_card_orders(table: Table) -> list[_Reorder]:
    a, b, c, d = table
    return _REORDERS[a <= TOP, b <= TOP, c <= TOP, d <= TOP]


def blind(table: Table) -> list[Table]:
    """Take every discard and never move a lone card, which cannot help without the stock's order.

    The first table is the one with nothing moved.
    """
    found = [settle(table)]
    for before in found:
        if 0 in before:
            gap = before.index(0)
            for source in COLUMNS:
                if before[source] > TOP:
                    after = settle(lift(before, source, gap))
                    if after not in found:
                        found.append(after)
    return found


def taking_discards(table: Table) -> list[Table]:
    """Take every discard, and make any moves."""
    table = settle(table)
    if 0 not in table:
        return [table]
    found: dict[Table, None] = {}
    open_tables = [table]
    for before in open_tables:
        orders = _lone_card_orders(before)
        ends = [before]
        gap = before.index(0)
        for source in COLUMNS:
            if before[source] > TOP:
                after = settle(lift(before, source, gap))
                if 0 not in after:
                    ends.append(after)
                elif after not in open_tables:
                    open_tables.append(after)
        found.update({reorder(end): None for end in ends for reorder in orders})
    return list(found)


def holding_discards(table: Table) -> list[Table]:
    """Make any moves and discards, but never keep a two that could go: it clears nothing."""
    found = {table: None}
    queue = [table]
    stops = []
    for before in queue:
        leaving = discards(before)
        if twos := [i for i in leaving if before[i] & RANK == 2]:
            steps = [lift(before, twos[0])]
        else:
            stops.append(before)
            steps = [lift(before, i) for i in leaving]
            if 0 in before:
                steps += [
                    lift(before, source, gap)
                    for gap in COLUMNS
                    if not before[gap]
                    for source in COLUMNS
                    if before[source]
                ]
        for after in steps:
            if after not in found:
                found[after] = None
                queue.append(after)
    return stops
