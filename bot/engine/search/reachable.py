"""Every table that a player could leave for the next deal."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import permutations, product
from operator import itemgetter

from bot.engine.rules import COLUMNS
from bot.engine.search.table import BITS, RANK, TOP, Table, count, discards, lift, settle, shifts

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
_DISCARDS = (BITS, 0, 0, 0), (0, BITS, 0, 0), (0, 0, BITS, 0), (0, 0, 0, BITS)


def reachable_tables(table: Table, *, any_gap: bool = False) -> list[Table]:
    """Take every discard, and move only cards that cover others. The first has nothing moved.

    Moving a lone card, or choosing among the gaps, helps only one who sees the stock. So cards go
    to the leftmost gap, unless `any_gap`.
    """
    found = [settle(table)]
    seen = set(found)
    for before in found:
        if 0 in before:
            for gap in [i for i in COLUMNS if not before[i]] if any_gap else [before.index(0)]:
                for source in COLUMNS:
                    if before[source] > TOP:
                        after = settle(lift(before, source, gap))
                        if after not in seen:
                            seen.add(after)
                            found.append(after)
    return found


def tables_taking_discards(table: Table) -> list[Table]:
    """The tables that any moves reach if every discard is taken, the emptiest first."""
    if 0 not in table:
        return [table]
    ends = []
    with_gap = [table]
    for before in with_gap:
        a, b, c, d = before
        reorders = _REORDERS[a <= TOP, b <= TOP, c <= TOP, d <= TOP]
        ends.append((before, reorders))
        gap = before.index(0)
        for source in COLUMNS:
            if before[source] > TOP:
                after = settle(lift(before, source, gap))
                if 0 not in after:
                    ends.append((after, reorders))
                elif after not in with_gap:
                    with_gap.append(after)
    ends.sort(key=lambda end: count(end[0]))
    return list({reorder(end): None for end, reorders in ends for reorder in reorders})


def tables_holding_discards(table: Table) -> Iterator[Table]:
    """Make any moves and discards, but never keep a two that could go: it clears nothing.

    Lazy, since one tall table can lead to more of these than a search may look at.
    """
    found = [table]
    seen = {table}
    for before in found:
        a, b, c, d = before
        leaving, is_two = useful_discards(a & TOP, b & TOP, c & TOP, d & TOP)
        steps = [(a >> i, b >> j, c >> k, d >> m) for i, j, k, m in leaving]
        if not is_two:
            yield before
            if 0 in before:
                steps += [lift(before, source, gap) for source, gap in shifts(before)]
        for after in steps:
            if after not in seen:
                seen.add(after)
                found.append(after)


# A search meets the same top cards over and over.
@lru_cache(maxsize=256)
def useful_discards(w: int, x: int, y: int, z: int) -> tuple[list[Table], bool]:
    """The discards worth trying under these top cards, and whether that is just a two.

    Each is given as the number of bits by which to shift each column.
    """
    tops = w, x, y, z
    leaving = discards(tops)
    twos = [i for i in leaving if tops[i] & RANK == 2]
    return [_DISCARDS[i] for i in twos[:1] or leaving], bool(twos)
