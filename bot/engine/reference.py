"""The reference players, who join each day's field so that a server of one has someone to beat.

Stored points are audited against their scores, so they must never change. Hence they go by whole
numbers of their own, and by no fitted weight or random draw.
"""

from collections.abc import Callable
from itertools import pairwise

from bot.engine.cards import DECK
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.strategies import LEFTMOST_FILLER, Strategy, gap_filler, play_out
from bot.engine.search.table import (
    ACES,
    BARE,
    BEATEN,
    RANK,
    Table,
    cards_in,
    count,
    encode,
    rows_of,
)
from bot.engine.seeds import deck_for


def reference_scores(seed: str) -> tuple[int, ...]:
    """Each house player's score on this shuffle, the weakest on average first."""
    rows = rows_of(encode(deck_for(seed)))
    return tuple(len(DECK) - count(play_out(BARE, rows, player)[-1]) for player in _PLAYERS)


def _looking_ahead(weigh_column: Callable[[list[int]], int]) -> Strategy:
    """Leaves the lightest table. `weigh_column` is given a column's cards, top first."""

    def weigh(table: Table) -> int:
        return sum(weigh_column(cards_in(column)) for column in table)

    def player(table: Table, to_come: int) -> Table:
        weight = weigh if to_come else count
        return min(reachable_tables(table), key=lambda option: (weight(option), option))

    return player


def _cards_and_aces(cards: list[int]) -> int:
    return len(cards) + 2 * sum(card in ACES for card in cards[:-1])


def _high_cards_and_suits(cards: list[int]) -> int:
    return 200 * len(cards) + sum(
        (card & RANK) ** 2 + (100 if card in ACES else 0) - 100 * BEATEN[under][card]
        for card, under in pairwise(cards)
    )


_PLAYERS = (
    gap_filler(lambda _card, after: count(after)),
    LEFTMOST_FILLER,
    gap_filler(lambda card, after: (card & RANK) - 4 * count(after)),
    _looking_ahead(_cards_and_aces),
    _looking_ahead(_high_cards_and_suits),
)
