"""The fitted network: how a table left for the next deal can be expected to end.

Every column goes through one small layer and every suit through another. Their sums go through a
third, so the order of the columns and the names of the suits play no part.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import exp
from operator import mul
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.search import weights
from bot.engine.search.table import Table, count
from bot.engine.search.traits import COLUMN_TRAITS, SUIT_TRAITS, TraitValues, traits

_Unit = tuple[tuple[float, ...], float]
"""A weight for each input, and a bias."""


class Forecast(NamedTuple):
    """The coach's average score and chance of a win, over all orders of the cards to come."""

    score: float
    win: float


def _parse(text: str, width: int) -> list[tuple[float, ...]]:
    return list(zip(*[map(float, text.split())] * width, strict=True))


def _units(text: str, inputs: int) -> list[_Unit]:
    """A layer whose text has each unit's weights followed by its bias."""
    return [(row[:-1], row[-1]) for row in _parse(text, inputs + 1)]


def _activate(units: list[_Unit], inputs: Sequence[float]) -> list[float]:
    """Each unit's weighted sum of the inputs, or 0 if that is negative."""
    return [it if (it := sum(map(mul, unit, inputs), bias)) > 0.0 else 0.0 for unit, bias in units]


def _pooling(units: list[_Unit]) -> Callable[[list[TraitValues]], list[float]]:
    """A layer that the four columns or the four suits go through, adding up their outputs."""

    # The tables of one choice have many of their parts in common.
    @lru_cache(maxsize=512)
    def outputs(part: TraitValues) -> list[float]:
        return _activate(units, list(map(float, part)))

    def pooled(parts: list[TraitValues]) -> list[float]:
        # Added up in sorted order, so that rounding cannot favour one order of the same parts.
        return [a + b + c + d for a, b, c, d in zip(*map(outputs, sorted(parts)), strict=True)]

    return pooled


_COLUMN_UNITS = _units(weights.COLUMN, COLUMN_TRAITS)
_SUIT_UNITS = _units(weights.SUIT, SUIT_TRAITS)
_COLUMNS, _SUITS = _pooling(_COLUMN_UNITS), _pooling(_SUIT_UNITS)
_TABLE = _parse(weights.TABLE, len(_COLUMN_UNITS) + len(_SUIT_UNITS))
# These two are by the rows left to deal, less one.
_TABLE_UNITS = [
    list(zip(_TABLE, biases, strict=True)) for biases in _parse(weights.TABLE_BIASES, len(_TABLE))
]
_OUT = _units(weights.OUT, len(_TABLE))


def estimate(table: Table, to_come: int) -> Forecast:
    """The network's forecast. `to_come` has a bit set for each card in the stock: at least four."""
    columns, suits = traits(table, to_come)
    row = to_come.bit_count() // 4 - 1
    units = _activate(_TABLE_UNITS[row], _COLUMNS(columns) + _SUITS(suits))
    gain, odds = [sum(map(mul, unit, units), bias) for unit, bias in _OUT[2 * row : 2 * row + 2]]
    return Forecast(len(DECK) - count(table) - gain, 1 / (1 + exp(min(-odds, 50))))
