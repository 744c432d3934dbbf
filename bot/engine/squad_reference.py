"""Firing Squad's reference players, who join the field of a daily under those rules.

Stored points are audited against their results, so they must never change. Hence they go by whole
numbers of their own, and by none of the coach's weights.
"""

from itertools import islice
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.rules import DEALS
from bot.engine.search.squad_tables import SquadRoute, routes
from bot.engine.search.table import ACES, BARE, Row, cards_in, deal, encode, in_order, rows_of
from bot.engine.seeds import deck_for


class _Player(NamedTuple):
    """A house player: how many tables it looks at, and its costs. A card costs 2."""

    tables: int
    use: int = 0
    full_reserve: int = 0
    covering_ace: int = 0

    def cost(self, route: SquadRoute) -> int:
        aces = sum(card in ACES for column in route.table for card in cards_in(column)[:-1])
        reserve = self.use * route.uses + (self.full_reserve if route.reserve else 0)
        return 2 * route.cards_left + reserve + self.covering_ace * aces


_PLAYERS = (
    _Player(tables=4),
    _Player(tables=7, full_reserve=8),
    _Player(tables=12, full_reserve=12),
    _Player(tables=20, use=1, full_reserve=100),
    _Player(tables=20, use=5, full_reserve=100, covering_ace=6),
)


def reference_results(seed: str) -> tuple[tuple[int, int], ...]:
    """Each house player's score and uses on this shuffle, the best on average last."""
    rows = rows_of(encode(deck_for(seed)))
    return tuple(_play(player, rows) for player in _PLAYERS)


def _play(player: _Player, rows: list[Row]) -> tuple[int, int]:
    chosen, uses = SquadRoute(BARE, 0), 0
    for dealt, row in enumerate(rows):
        found = islice(routes(deal(chosen.table, row), chosen.reserve), player.tables)
        cost = player.cost if dealt < DEALS else _Player(player.tables).cost
        chosen = min(found, key=lambda it: (cost(it), it.uses, in_order(it.table), it.reserve))
        uses += chosen.uses
    # As for anyone else, only a card in the reserve ends a game that is lost.
    if not (chosen.reserve or chosen.is_won):
        uses += 1
    return len(DECK) - chosen.cards_left, uses
