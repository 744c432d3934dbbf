"""The rules for many tables at once, with the card codes of `bot.engine.search.table`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_SLOTS = 16
_MIX = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)


@dataclass(slots=True)
class Tables:
    cards: Array
    """By table, column and place. The foot is at place 1, so a height indexes the top card."""
    heights: Array

    @classmethod
    def bare(cls, count: int) -> Self:
        return cls(np.zeros((count, 4, _SLOTS), np.uint8), np.zeros((count, 4), np.int64))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(
            np.concatenate([part.cards for part in parts]),
            np.concatenate([part.heights for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.heights)

    def take(self, which: Array) -> "Tables":
        return Tables(self.cards.take(which, 0), self.heights.take(which, 0))

    def put(self, which: Array, tables: "Tables") -> None:
        self.cards[which], self.heights[which] = tables.cards, tables.heights

    def counts(self) -> Array:
        counts: Array = self.heights.sum(1)
        return counts

    def tops(self, which: Array) -> Array:
        """By column, then table. A gap reads as 0."""
        columns = 4 * which + np.arange(4)[:, None]
        tops: Array = self.cards.take(columns * _SLOTS + self.heights.take(columns))
        return tops

    def push(self, which: Array, column: Array | int, cards: Array) -> None:
        self.heights[which, column] += 1
        self.cards[which, column, self.heights[which, column]] = cards

    def pop(self, which: Array, column: Array) -> Array:
        places = which, column, self.heights[which, column]
        cards: Array = self.cards[places]
        self.cards[places] = 0
        self.heights[which, column] -= 1
        return cards

    def deal(self, rows: Array) -> None:
        for column in range(4):
            self.push(np.arange(len(self)), column, rows[:, column])

    def discard(self, which: Array) -> Array:
        """Take one discard from each of these tables that has one, and say which did."""
        tops = self.tops(which)
        suits = tops >> 4
        beaten = ((suits[:, None] == suits) & (tops[:, None] < tops)).any(1) & (tops > 0)
        able = np.flatnonzero(beaten.any(0))
        self.pop(which[able], beaten[:, able].argmax(0))
        return which.take(able)

    def settle(self) -> None:
        which = np.arange(len(self))
        while len(which):
            which = self.discard(which)

    def keys(self) -> Array:
        """A hash of each table that ignores the order of its columns."""
        halves = self.cards.view(np.uint64)
        columns = halves[..., 0] * _MIX[0] + halves[..., 1] * _MIX[1]
        keys: Array = ((columns ^ columns >> np.uint64(29)) * _MIX[1]).sum(1)
        return keys


def blind(settled: Tables) -> tuple[Tables, Array]:
    """Every table that `reachable.blind` lists for each of these, and the index of its origin."""
    found, origins = [settled], [np.arange(len(settled))]
    while len(found[-1]):
        heights = found[-1].heights
        parents, sources = np.nonzero((heights > 1) & (heights == 0).any(1)[:, None])
        after, origin = found[-1].take(parents), origins[-1][parents]
        every = np.arange(len(after))
        gaps = after.heights.argmin(1)
        after.push(every, gaps, after.pop(every, sources))
        after.settle()
        _, distinct = np.unique(after.keys() + origin.astype(np.uint64), return_index=True)
        found.append(after.take(distinct))
        origins.append(origin[distinct])
    return Tables.joined(found), np.concatenate(origins)
