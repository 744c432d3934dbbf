"""The network of `bot.engine.search.network`, with its gradients and Adam to follow them."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.search.table import Table
from bot.engine.search.traits import COLUMN_TRAITS, SUIT_TRAITS, traits

Array = NDArray[Any]

COLUMN_UNITS = 14
SUIT_UNITS = 6
TABLE_UNITS = 20
ROWS = 13
"""The opening and the twelve deals."""

_CARDS_A_UNIT = 4
# Wins are rare, so their errors are small beside the score's and would go unheard.
_WIN_EMPHASIS = 12
_PAIR_EMPHASIS = np.array([[5], [10]], np.float32)


class Batch(NamedTuple):
    """Tables with the same number of rows to come: by trait, then column or suit, then table."""

    columns: Array
    suits: Array
    rows_left: int

    @classmethod
    def of(cls, tables: list[Table], to_come: Array, rows_left: int) -> "Batch":
        """The engine's traits of each table, given the set of cards to come for each."""
        columns, suits = (
            np.fromiter(chain(*chain(*parts)), np.float32).reshape(len(tables), 4, -1).T.copy()
            for parts in zip(*map(traits, tables, to_come.tolist()), strict=True)
        )
        return cls(columns, suits, rows_left)

    def take(self, which: Array) -> "Batch":
        return Batch(self.columns.take(which, 2), self.suits.take(which, 2), self.rows_left)


class Network:
    """Gives the cards that a table will gain by the end, and the log odds of a win."""

    def __init__(self, random: np.random.Generator) -> None:
        def noise(*shape: int, size: float) -> Array:
            return random.normal(0, size, shape).astype(np.float32)

        self.weights = {
            "column": noise(COLUMN_UNITS, COLUMN_TRAITS, size=0.15),
            "column_bias": noise(COLUMN_UNITS, 1, size=0.1),
            "suit": noise(SUIT_UNITS, SUIT_TRAITS, size=0.2),
            "suit_bias": noise(SUIT_UNITS, 1, size=0.1),
            "table": noise(TABLE_UNITS, COLUMN_UNITS + SUIT_UNITS, size=0.1),
            "table_bias": np.full((ROWS, TABLE_UNITS, 1), 0.5, np.float32),
            "out": noise(2, TABLE_UNITS, size=0.05),
            "out_by_row": np.zeros((ROWS, 2, TABLE_UNITS), np.float32),
            "out_bias": np.tile(np.array([[0], [-3.5]], np.float32), (ROWS, 1, 1)),
        }
        # Inputs are standardised, by figures taken from the first games.
        self.means = {"column": np.zeros(COLUMN_TRAITS), "suit": np.zeros(SUIT_TRAITS)}
        self.spreads = {"column": np.ones(COLUMN_TRAITS), "suit": np.ones(SUIT_TRAITS)}
        self._gradients = {name: np.zeros_like(it) for name, it in self.weights.items()}
        self._momenta = {name: np.zeros_like(it) for name, it in self.weights.items()}
        self._squares = {name: np.zeros_like(it) for name, it in self.weights.items()}
        self._steps = 0

    def standardise(self, batches: list[Batch]) -> None:
        for name, parts in (
            ("column", [b.columns for b in batches]),
            ("suit", [b.suits for b in batches]),
        ):
            inputs = np.concatenate(parts, axis=2)
            self.means[name] = inputs.mean((1, 2))
            self.spreads[name] = inputs.std((1, 2)) + 0.2

    def first_layer(self, name: str) -> tuple[Array, Array]:
        """Weights and biases for traits as they come, not standardised."""
        weights = self.weights[name] / self.spreads[name]
        biases = self.weights[f"{name}_bias"] - (weights @ self.means[name])[:, None]
        return weights.astype(np.float32), biases.astype(np.float32)

    def last_layer(self, rows_left: int) -> tuple[Array, Array]:
        units = np.array([[_CARDS_A_UNIT], [1]], np.float32)
        weights = self.weights["out"] + self.weights["out_by_row"][rows_left - 1]
        return units * weights, units * self.weights["out_bias"][rows_left - 1]

    def predict(self, batch: Batch) -> tuple[Array, Array]:
        """The cards gained, and the chance of a win."""
        gain, odds = self._forward(batch)[-1]
        return gain, _chance(odds)

    def last_units(self, batch: Batch) -> Array:
        return self._forward(batch)[3]

    def adjust_gains(self, cards: Array) -> None:
        """For each row, add these to the last layer's weights for the gain, then to its bias."""
        self.weights["out_by_row"][:, 0] += cards[:, :-1] / _CARDS_A_UNIT
        self.weights["out_bias"][:, 0] += cards[:, -1:] / _CARDS_A_UNIT

    def _forward(self, batch: Batch) -> tuple[Array, Array, Array, Array, Array]:
        columns, suits = self._units("column", batch.columns), self._units("suit", batch.suits)
        pooled = np.concatenate([columns.sum(1), suits.sum(1)])
        table = self.weights["table"] @ pooled + self.weights["table_bias"][batch.rows_left - 1]
        np.maximum(table, 0, out=table)
        weights, biases = self.last_layer(batch.rows_left)
        return columns, suits, pooled, table, weights @ table + biases

    def _units(self, name: str, inputs: Array) -> Array:
        weights, biases = self.first_layer(name)
        units: Array = weights @ inputs.reshape(len(inputs), -1)
        units += biases
        np.maximum(units, 0, out=units)
        return units.reshape(len(units), 4, -1)

    def compare(self, batch: Batch, gains: Array, wins: Array, *, paired: bool = False) -> None:
        """Add to the gradients: of squared error for the gain, and of log loss for the win.

        If `paired`, only the differences between the first half and the second half count.
        """
        columns, suits, pooled, table, (gain, odds) = self._forward(batch)
        weights, gradients, row = self.weights, self._gradients, batch.rows_left - 1
        errors = np.array(
            [(gain - gains) / _CARDS_A_UNIT, _WIN_EMPHASIS * (_chance(odds) - wins)], np.float32
        )
        if paired:
            errors = _PAIR_EMPHASIS * (errors - np.roll(errors, len(gain) // 2, axis=1))
        gradients["out"] += (out := errors @ table.T)
        gradients["out_by_row"][row] += out
        gradients["out_bias"][row] += errors.sum(1, keepdims=True)
        errors = (weights["out"] + weights["out_by_row"][row]).T @ errors * (table > 0)
        gradients["table"] += errors @ pooled.T
        gradients["table_bias"][row] += errors.sum(1, keepdims=True)
        errors = weights["table"].T @ errors
        for name, inputs, units, share in (
            ("column", batch.columns, columns, errors[:COLUMN_UNITS]),
            ("suit", batch.suits, suits, errors[COLUMN_UNITS:]),
        ):
            flat = (share[:, None] * (units > 0)).reshape(len(units), -1)
            total = flat.sum(1, keepdims=True)
            raw = flat @ inputs.reshape(len(inputs), -1).T
            gradients[name] += (raw - total * self.means[name]) / self.spreads[name]
            gradients[f"{name}_bias"] += total

    def step(self, rate: float) -> None:
        """Move against the gradients added up since the last step."""
        self._steps += 1
        rate *= (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in self._gradients.items():
            momentum, square = self._momenta[name], self._squares[name]
            momentum += 0.1 * (gradient - momentum)
            square += 0.005 * (gradient**2 - square)
            self.weights[name] -= rate * momentum / (np.sqrt(square) + 1e-3)
            gradient[...] = 0


def _chance(odds: Array) -> Array:
    chance: Array = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    return chance
