"""What a table left for the next deal is worth to a player who cannot see the stock.

`to_come` has a bit set for each card in the stock, so nothing here can know their order.
"""

from functools import lru_cache
from itertools import permutations

from bot.engine.cards import DECK
from bot.engine.rules import WINNING_SCORE
from bot.engine.search.network import Forecast, estimate
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.strategies import TableWeights
from bot.engine.search.table import ACES, TOP, Table, count, deal, in_order, rows_of
from bot.engine.search.weights import WIN_WORTH

# These keep a hint quick on the rare table that has hundreds of ways to go.
_SHORTLIST = 10
_LAST_DEAL_SHORTLIST = 5
_SHORTLIST_WEIGHTS = TableWeights(ace_at_foot=2, king_at_foot=0.8, gap=0)


def pick_table(options: list[Table], to_come: int) -> Table:
    """The coach's choice among these tables. The order of a table's columns plays no part."""
    if len(options) == 1 or not to_come:
        return min(options, key=count)
    distinct = {in_order(option): option for option in reversed(options)}
    shortlist = sorted(distinct, key=lambda option: (-_SHORTLIST_WEIGHTS.rate(option), option))[
        :_SHORTLIST
    ]
    if to_come.bit_count() == 4 and len(shortlist) > _LAST_DEAL_SHORTLIST:
        shortlist.sort(key=lambda option: -_preference(estimate(option, to_come)))
        del shortlist[_LAST_DEAL_SHORTLIST:]
    return distinct[max(shortlist, key=lambda option: _preference(_forecast(option, to_come)))]


def expected_score(table: Table, to_come: int) -> float:
    """What the coach averages once this table is dealt onto. Exact with one deal left, or none."""
    return _forecast(in_order(table), to_come).score


def _preference(forecast: Forecast) -> float:
    """What the coach maximizes: the score, with a bonus for the chance of a win."""
    return forecast.score + WIN_WORTH * forecast.win


# Each move towards a table weighs the same few tables again.
@lru_cache(maxsize=64)
def _forecast(table: Table, to_come: int) -> Forecast:
    discarded = len(DECK) - count(table) - to_come.bit_count()
    if not to_come:
        return Forecast(discarded, discarded == WINNING_SCORE)
    if to_come.bit_count() == 4:
        return _last_deal(table, to_come)
    score, win = estimate(table, to_come)
    return Forecast(min(max(score, discarded), WINNING_SCORE), win)


def _last_deal(table: Table, to_come: int) -> Forecast:
    """Count out all 24 orders of the last four cards."""
    cards = [card for card in range(TOP + 1) if to_come >> card & 1]
    left = [
        min(map(count, reachable_tables(deal(table, row))))
        for order in permutations(cards)
        for row in rows_of(order)
    ]
    return Forecast(len(DECK) - sum(left) / len(left), left.count(len(ACES)) / len(left))
