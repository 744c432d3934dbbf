"""`bot.engine.search.traits` for many tables at once. A test holds the two to the same numbers."""

from itertools import pairwise

import numpy as np
from fit_tables import Array, Tables

from bot.engine.search.traits import COLUMN_TRAITS, HIGHER, LOWER, RISK

_HIGHER, _LOWER = np.array(HIGHER), np.array(LOWER)
_RISK = np.array(RISK, np.float32)
_BIT = np.array([0] + [1 << card for card in range(1, 63)])
_UP_TO_HIGHEST = np.array([(1 << ranks.bit_length()) - 1 for ranks in range(1 << 15)], np.uint16)
_count = np.bitwise_count


def traits(tables: Tables, to_come: Array) -> tuple[Array, Array]:
    """Two arrays, by trait, then column or suit, then table."""
    heights = tables.heights.T.ravel()
    # Tallest first, so that the columns which reach any depth are the first so many.
    order = np.argsort(-heights.astype(np.int8), kind="stable")
    back = np.empty_like(order)
    back[order] = np.arange(len(order))
    column, table = np.divmod(order, len(tables))
    heights = heights[order]
    reaching = [int((heights > depth).sum()) for depth in range(heights[0] + 1)]
    top_places = (4 * table + column) * tables.cards.shape[2] + heights
    layers = [
        tables.cards.take(top_places[:count] - depth).astype(np.int64)
        for depth, count in enumerate(reaching)
    ]
    own = np.zeros(len(order), np.int64)
    for cards in layers:
        own[: len(cards)] |= _BIT.take(cards)
    on_table = own[back].reshape(4, -1).sum(0)
    tops = _BIT.take(tables.tops(np.arange(len(tables)))).sum(0)
    feet = _BIT.take(tables.cards[:, :, 1].T).sum(0)
    others = on_table[table] ^ own
    columns = _columns(layers, heights, own, others, tops[table], feet[table], to_come[table])
    return (
        columns.take(back, 1).reshape(COLUMN_TRAITS, 4, -1),
        _suits(to_come, on_table, tops, feet),
    )


def _columns(
    layers: list[Array],
    heights: Array,
    own: Array,
    others: Array,
    tops: Array,
    feet: Array,
    to_come: Array,
) -> Array:
    out = np.zeros((COLUMN_TRAITS, len(heights)), np.float32)
    out[:4] = _count(to_come) / 4, heights == 0, heights, heights == 1
    uncovered = np.ones(len(heights), np.float32)
    below = own.copy()
    for depth, (cards, next_cards) in enumerate(pairwise(layers), start=1):
        here, above_foot = slice(len(cards)), slice(len(next_cards))
        foot = slice(len(next_cards), len(cards))
        below[here] ^= _BIT.take(cards)
        higher, lower, is_ace = _HIGHER.take(cards), _LOWER.take(cards), cards & 15 == 14
        in_stock = _count(to_come[here] & higher)
        clearers = in_stock + _count(others[here] & higher)
        risk = _RISK.take(clearers)
        power = _count(to_come[here] & lower)
        out[4:8, foot] = is_ace[foot], risk[foot], power[foot], uncovered[foot]
        out[8, foot] = uncovered[foot] * (1 - risk[foot])
        if depth == 1:
            out[9:13, here] = risk, power, is_ace, tops[here] & higher > 0
        out[13, here] += power * uncovered[here]
        out[14, here] += _count(others[here] & lower) * uncovered[here]
        out[15, here] += feet[here] & others[here] & higher > 0

        is_ace, risk = is_ace[above_foot], risk[above_foot]
        higher, lower = higher[above_foot], lower[above_foot]
        under, next_bit = (heights[above_foot] - depth).astype(np.float32), _BIT.take(next_cards)
        sums = (
            is_ace,
            is_ace * under,
            ~is_ace * risk,
            ~is_ace * _RISK.take(in_stock[above_foot]),
            ~is_ace * risk * under,
            ~is_ace & (clearers[above_foot] == 0),
            _count(below[above_foot] & lower),
            _count(below[above_foot] & higher),
            next_bit & lower > 0,
            next_bit & higher > 0,
        )
        for trait, amount in enumerate(sums, start=16):
            out[trait, above_foot] += amount
        uncovered[above_foot] *= 1 - risk
    return out


def _suits(to_come: Array, on_table: Array, tops: Array, feet: Array) -> Array:
    stock = np.broadcast_to(_count(to_come), (4, len(to_come)))
    to_come, on_table, tops, feet = (
        (cards >> np.arange(0, 64, 16)[:, None]).astype(np.uint16)
        for cards in (to_come, on_table, tops, feet)
    )
    coming = _count(to_come)
    outranked = (on_table, to_come), (to_come, on_table), (to_come, tops), (to_come, feet)
    return np.array(
        [
            stock / 4,
            coming,
            coming / stock,
            coming == 0,
            to_come >> 14,
            to_come >> 13 & 1,
            _count(on_table),
            *(_count(ranks & _UP_TO_HIGHEST.take(by)) for ranks, by in outranked),
        ],
        np.float32,
    )
