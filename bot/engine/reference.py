"""The reference players, who join each day's field so that a server of one has someone to beat.

Stored points are audited against their results, so they must never change. Hence they go by whole
numbers of their own, and by no fitted weight or random draw.
"""

from collections.abc import Callable
from itertools import islice, pairwise
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.rules import DEALS
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.squad_tables import SquadRoute, routes
from bot.engine.search.strategies import LEFTMOST_FILLER, Strategy, gap_filler, play_out
from bot.engine.search.table import (
    ACES,
    BARE,
    BEATEN,
    RANK,
    Row,
    Table,
    aces_on_others,
    cards_in,
    count,
    deal,
    encode,
    in_order,
    rows_of,
)
from bot.engine.seeds import deck_for


def reference_scores(seed: str) -> tuple[int, ...]:
    """Each classic player's score on this shuffle, the weakest on average first."""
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
        (card & RANK) ** 2 + (100 if card in ACES else 0) - (100 if BEATEN[under][card] else 0)
        for card, under in pairwise(cards)
    )


_PLAYERS = (
    gap_filler(lambda _card, after: count(after)),
    LEFTMOST_FILLER,
    gap_filler(lambda card, after: (card & RANK) - 4 * count(after)),
    _looking_ahead(_cards_and_aces),
    _looking_ahead(_high_cards_and_suits),
)


class _SquadPlayer(NamedTuple):
    """A Firing Squad player: how many tables it looks at, and its costs. A card costs 2."""

    tables: int
    use: int = 0
    full_reserve: int = 0
    covering_ace: int = 0

    def cost(self, route: SquadRoute) -> int:
        reserve = self.use * route.uses + (self.full_reserve if route.reserve else 0)
        return 2 * route.cards_left + reserve + self.covering_ace * aces_on_others(route.table)


_SQUAD_PLAYERS = (
    _SquadPlayer(tables=4),
    _SquadPlayer(tables=7, full_reserve=8),
    _SquadPlayer(tables=12, full_reserve=12),
    _SquadPlayer(tables=20, use=1, full_reserve=100),
    _SquadPlayer(tables=20, use=5, full_reserve=100, covering_ace=6),
)


def reference_results(seed: str) -> tuple[tuple[int, int], ...]:
    """Each Firing Squad player's score and uses on this shuffle, the best on average last."""
    rows = rows_of(encode(deck_for(seed)))
    return tuple(_play_squad(player, rows) for player in _SQUAD_PLAYERS)


def _play_squad(player: _SquadPlayer, rows: list[Row]) -> tuple[int, int]:
    chosen, uses = SquadRoute(BARE, 0), 0
    for dealt, row in enumerate(rows):
        found = islice(routes(deal(chosen.table, row), chosen.reserve), player.tables)
        cost = player.cost if dealt < DEALS else _SquadPlayer(player.tables).cost
        chosen = min(found, key=lambda it: (cost(it), it.uses, in_order(it.table), it.reserve))
        uses += chosen.uses
    # As for anyone else, only a card in the reserve ends a game that is lost.
    if not (chosen.reserve or chosen.is_won):
        uses += 1
    return len(DECK) - chosen.cards_left, uses
