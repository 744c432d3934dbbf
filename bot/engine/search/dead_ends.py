"""What the solver remembers of a failure: only the cards that it uncovered on the way.

A search that never saw below some card would have failed in the same way whatever lay there. One
entry therefore rules out every table with the same cards on top.

A *floor* says how deep a search went: for each column, the least that was ever left of it. Since
lifting a card makes a column's integer smaller, that is a plain minimum.
"""

from bot.engine.search.table import BITS, TOP, Table

# One card more than the tallest column, so that a pattern can say where a column ends.
_WIDTH = 14 * BITS
_TOPS = sum(TOP << _WIDTH * index for index in range(4))
_UNTOUCHED = 1 << _WIDTH

_Depths = tuple[int, ...]
_Patterns = dict[int, tuple[_Depths, set[int]]]


class DeadEnds:
    """Tables, all before the same deal, from which no win is left."""

    def __init__(self) -> None:
        self.all_lost = False
        # Filed by top cards first, which leaves few patterns to try against any one table.
        self._by_tops: dict[int, dict[int, _Patterns]] = {}

    def add(self, table: Table, floor: Table) -> None:
        """Remember that the search from this table failed, having gone as deep as `floor`."""
        key = mask = 0
        depths = []
        for column, least in zip(table, floor, strict=True):
            if not least:
                depth = _WIDTH - BITS
            elif least > column:
                depth = -BITS
            else:
                depth = column.bit_length() - least.bit_length()
            depths.append(depth)
            key = key << _WIDTH | column
            mask = mask << _WIDTH | (1 << depth + BITS) - 1
        if not mask:
            self.all_lost = True
        patterns = self._by_tops.setdefault(mask & _TOPS, {}).setdefault(key & mask & _TOPS, {})
        if mask not in patterns:
            patterns[mask] = tuple(depths), set()
        patterns[mask][1].add(key & mask)

    def floor(self, table: Table) -> Table | None:
        """How deep a search from this table would go before failing, if it is known to fail."""
        a, b, c, d = table
        key = ((a << _WIDTH | b) << _WIDTH | c) << _WIDTH | d
        for tops, filed in self._by_tops.items():
            if patterns := filed.get(key & tops):
                for mask, (depths, keys) in patterns.items():
                    if key & mask in keys:
                        w, x, y, z = depths
                        return (
                            _UNTOUCHED if w < 0 else a >> w,
                            _UNTOUCHED if x < 0 else b >> x,
                            _UNTOUCHED if y < 0 else c >> y,
                            _UNTOUCHED if z < 0 else d >> z,
                        )
        return None
