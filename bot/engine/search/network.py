"""The fitted network: how a table left for the next deal can be expected to end.

Every column goes through one small layer and every suit through another. Their sums go through a
third, so the order of the columns and the names of the suits play no part.
"""

from collections.abc import Iterable, Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.search import weights
from bot.engine.search.table import Table, count
from bot.engine.search.traits import COLUMN_TRAITS, SUIT_TRAITS, Traits, traits

_Layer = list[tuple[tuple[float, ...], float]]
"""Each unit's weights and its bias."""


class Outlook(NamedTuple):
    """What the coach averages from a table, over all orders of the cards to come."""

    score: float
    win: float


def _rows(text: str, width: int) -> list[tuple[float, ...]]:
    return list(zip(*[map(float, text.split())] * width, strict=True))


def _layer(text: str, inputs: int) -> _Layer:
    return [(row[:-1], row[-1]) for row in _rows(text, inputs + 1)]


_COLUMN = _layer(weights.COLUMN, COLUMN_TRAITS)
_SUIT = _layer(weights.SUIT, SUIT_TRAITS)
_TABLE = _rows(weights.TABLE, len(_COLUMN) + len(_SUIT))
# These two are by the rows left to deal, less one.
_TABLE_BIASES = _rows(weights.TABLE_BIASES, len(_TABLE))
_OUT = _layer(weights.OUT, len(_TABLE))


def estimate(table: Table, to_come: int) -> Outlook:
    """`to_come` has a bit set for each card in the stock, which must not be empty."""
    columns, suits = traits(table, to_come)
    pooled = _pooled(_COLUMN, columns) + _pooled(_SUIT, suits)
    row = to_come.bit_count() // 4 - 1
    units = _units(zip(_TABLE, _TABLE_BIASES[row], strict=True), pooled)
    gain, odds = (sum(map(mul, unit, units), bias) for unit, bias in _OUT[2 * row : 2 * row + 2])
    return Outlook(len(DECK) - count(table) - gain, 1 / (1 + exp(min(-odds, 50))))


def _pooled(layer: _Layer, parts: list[Traits]) -> list[float]:
    # Added up in sorted order, so that rounding cannot favour one order of the same parts.
    outputs = [_units(layer, list(map(float, part))) for part in sorted(parts)]
    return list(map(sum, zip(*outputs, strict=True)))


def _units(layer: Iterable[tuple[Sequence[float], float]], inputs: Sequence[float]) -> list[float]:
    return [
        total if (total := sum(map(mul, unit, inputs), bias)) > 0 else 0.0 for unit, bias in layer
    ]
