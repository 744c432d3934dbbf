"""Every Firing Squad table that a player who cannot see the stock could leave for the next deal."""

from collections.abc import Iterator

from bot.engine.rules import COLUMNS, Move, Release, Shift, Store
from bot.engine.search.table import ACES, TOP, Table, count, lift, settle

Squad = tuple[Table, int]
"""The columns, and the card in the reserve or 0."""

_SHIFTS = [[Shift(source, gap) for gap in COLUMNS] for source in COLUMNS]
_STORES = [Store(source) for source in COLUMNS]
_RELEASES = [Release(gap) for gap in COLUMNS]


def cards_left(squad: Squad) -> int:
    table, reserve = squad
    return count(table) + bool(reserve)


def is_finished(squad: Squad) -> bool:
    """Whether a settled table ends the game once the stock is gone."""
    table, reserve = squad
    return bool(reserve and 0 not in table) or cards_left(squad) == len(ACES)


def tidy(table: Table, reserve: int) -> Squad:
    """Take every discard and sort the columns, whose order means nothing to a blind player."""
    a, b, c, d = sorted(settle(table))
    return (a, b, c, d), reserve


def steps(squad: Squad) -> Iterator[tuple[Move, Squad]]:
    """Each move worth making on a settled table, with the tidy table that it leads to."""
    table, reserve = squad
    if 0 in table:
        gap = table.index(0)
        for source in COLUMNS:
            if table[source] > TOP:
                yield _SHIFTS[source][gap], tidy(lift(table, source, gap), reserve)
        if reserve:
            a, b, c, d = (reserve if i == gap else table[i] for i in COLUMNS)
            yield _RELEASES[gap], tidy((a, b, c, d), 0)
    if not reserve:
        for source in COLUMNS:
            if table[source]:
                yield _STORES[source], tidy(lift(table, source), table[source] & TOP)


def routes(start: Squad, most: int) -> dict[Squad, tuple[Move, ...]]:
    """Up to `most` tidy tables, nearest first, each with the fewest moves that lead to it.

    Only a route's first move names the columns of `start`. Later ones name those of tidy tables.
    """
    found: dict[Squad, tuple[Move, ...]] = {tidy(*start): ()}
    queue: list[tuple[Squad, tuple[Move, ...]]] = [(start, ())]
    for before, route in queue:
        for move, after in steps(before):
            if after not in found:
                found[after] = (*route, move)
                if len(found) == most:
                    return found
                queue.append((after, found[after]))
    return found
