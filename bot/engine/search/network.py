"""The fitted network: how a table left for the next deal can be expected to end.

Every column goes through one small layer and every suit through another. Their sums go through a
third, so the order of the columns and the names of the suits play no part.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import exp
from operator import mul
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.search import weights
from bot.engine.search.table import Table, count
from bot.engine.search.traits import COLUMN_TRAITS, SUIT_TRAITS, Traits, traits

_Layer = Callable[[Iterable[float], Sequence[float]], list[float]]
"""From a layer's inputs and its units' biases to its outputs."""


class Outlook(NamedTuple):
    """What the coach averages from a table, over all orders of the cards to come."""

    score: float
    win: float


def _rows(text: str, width: int) -> list[tuple[float, ...]]:
    return list(zip(*[map(float, text.split())] * width, strict=True))


def _compiled(units: Sequence[Sequence[float]]) -> _Layer:
    """The layer with these weights as straight-line code, which is far faster than a loop."""
    names = [f"x{i}" for i in range(len(units[0]))]
    lines = ["def layer(inputs, biases):", f"  {', '.join(names)} = inputs", "  return ["]
    for n, unit in enumerate(units):
        terms = " + ".join(f"{weight!r} * {name}" for weight, name in zip(unit, names, strict=True))
        lines.append(f"total if (total := biases[{n}] + {terms}) > 0.0 else 0.0,")
    made: dict[str, _Layer] = {}
    exec("\n".join([*lines, "]"]), {}, made)
    return made["layer"]


def _pooling(rows: list[tuple[float, ...]]) -> Callable[[list[Traits]], list[float]]:
    """A layer that four parts go through, adding up their outputs. Each row ends with a bias."""
    layer, biases = _compiled([row[:-1] for row in rows]), [row[-1] for row in rows]

    # The tables of one choice have many of their parts in common.
    @lru_cache(maxsize=512)
    def outputs(part: Traits) -> list[float]:
        return layer(map(float, part), biases)

    def pooled(parts: list[Traits]) -> list[float]:
        # Added up in sorted order, so that rounding cannot favour one order of the same parts.
        return [a + b + c + d for a, b, c, d in zip(*map(outputs, sorted(parts)), strict=True)]

    return pooled


_COLUMN_UNITS = _rows(weights.COLUMN, COLUMN_TRAITS + 1)
_SUIT_UNITS = _rows(weights.SUIT, SUIT_TRAITS + 1)
_UNITS = _rows(weights.TABLE, len(_COLUMN_UNITS) + len(_SUIT_UNITS))
_COLUMNS, _SUITS, _TABLE = _pooling(_COLUMN_UNITS), _pooling(_SUIT_UNITS), _compiled(_UNITS)
# These two are by the rows left to deal, less one.
_TABLE_BIASES = _rows(weights.TABLE_BIASES, len(_UNITS))
_OUT = [(row[:-1], row[-1]) for row in _rows(weights.OUT, len(_UNITS) + 1)]


def estimate(table: Table, to_come: int) -> Outlook:
    """`to_come` has a bit set for each card in the stock, which must not be empty."""
    columns, suits = traits(table, to_come)
    row = to_come.bit_count() // 4 - 1
    units = _TABLE(_COLUMNS(columns) + _SUITS(suits), _TABLE_BIASES[row])
    gain, odds = [sum(map(mul, unit, units), bias) for unit, bias in _OUT[2 * row : 2 * row + 2]]
    return Outlook(len(DECK) - count(table) - gain, 1 / (1 + exp(min(-odds, 50))))
