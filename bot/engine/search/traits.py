"""What the fitted network is told about a table: a list of numbers for each column and each suit.

The weights are fitted to these, so run scripts/fit.py after any change.
"""

from functools import lru_cache

from bot.engine.search.table import ACES, BEATEN, HIGHER, LOWER, RISK, Table, bits_of, cards_in

COLUMN_TRAITS = 26
SUIT_TRAITS = 11
_SUIT = 0xFFFF

TraitValues = tuple[float, ...]


def traits(table: Table, to_come: int) -> tuple[list[TraitValues], list[TraitValues]]:
    """The columns' traits and the suits'. `to_come` has a bit set for each card in the stock."""
    columns = [_unpack(column) for column in table]
    on_table = tops = feet = 0
    for cards, own in columns:
        if cards:
            on_table |= own
            tops |= 1 << cards[0]
            feet |= 1 << cards[-1]
    stock = to_come.bit_count()
    return (
        [
            _column_traits(cards, own, on_table ^ own, tops, feet & ~own, to_come)
            for cards, own in columns
        ],
        [
            _suit_traits(
                stock,
                to_come >> shift & _SUIT,
                on_table >> shift & _SUIT,
                tops >> shift & _SUIT,
                feet >> shift & _SUIT,
            )
            for shift in (0, 16, 32, 48)
        ],
    )


@lru_cache(maxsize=128)
def _unpack(column: int) -> tuple[list[int], int]:
    """A column's cards, top card first, and the same as a set."""
    cards = cards_in(column)
    return cards, bits_of(cards)


def _column_traits(
    cards: list[int], own: int, others: int, tops: int, feet: int, to_come: int
) -> TraitValues:
    """A card's *power* is how many cards it could clear. `others` and `feet` lie elsewhere."""
    deals_left = to_come.bit_count() / 4
    if not cards:
        return (deals_left, 1.0) + (0.0,) * (COLUMN_TRAITS - 2)
    aces = under_aces = over_lower = on_lower = over_higher = on_higher = anchored = orphans = 0
    risks = stock_risks = blocking = stock_power = table_power = 0.0
    uncovered = 1.0
    below = own
    for depth, card in enumerate(cards, start=1):
        below ^= 1 << card
        higher, lower = HIGHER[card], LOWER[card]
        clearers = ((to_come | others) & higher).bit_count()
        risk = RISK[clearers]
        power = (to_come & lower).bit_count()
        stock_power += power * uncovered
        table_power += (others & lower).bit_count() * uncovered
        anchored += feet & higher > 0
        if depth == 1:
            top_risk, top_power = risk, power
        if below:
            if card in ACES:
                aces += 1
                under_aces += len(cards) - depth
            else:
                risks += risk
                stock_risks += RISK[(to_come & higher).bit_count()]
                blocking += risk * (len(cards) - depth)
                orphans += not clearers
            over_lower += (below & lower).bit_count()
            over_higher += (below & higher).bit_count()
            on_lower += BEATEN[cards[depth]][card]
            on_higher += BEATEN[card][cards[depth]]
            uncovered *= 1 - risk
    return (
        deals_left,
        0.0,
        len(cards),
        len(cards) == 1,
        # The foot, at which the loop ended.
        card in ACES,
        risk,
        power,
        uncovered,
        uncovered * (1 - risk),
        # The top card.
        top_risk,
        top_power,
        cards[0] in ACES,
        tops & HIGHER[cards[0]] > 0,
        # Every card.
        stock_power,
        table_power,
        anchored,
        # The cards above the foot.
        aces,
        under_aces,
        risks,
        stock_risks,
        blocking,
        orphans,
        over_lower,
        over_higher,
        on_lower,
        on_higher,
    )


@lru_cache(maxsize=128)
def _suit_traits(stock: int, to_come: int, on_table: int, tops: int, feet: int) -> TraitValues:
    """One suit's traits. `stock` is a number of cards, and the rest are sets of its ranks."""
    coming = to_come.bit_count()
    return (
        stock / 4,
        coming,
        coming / stock,
        not coming,
        to_come >> 14,
        to_come >> 13 & 1,
        on_table.bit_count(),
        _outranked(on_table, to_come),
        _outranked(to_come, on_table),
        _outranked(to_come, tops),
        _outranked(to_come, feet),
    )


def _outranked(ranks: int, by: int) -> int:
    """How many of one set of ranks are no higher than the highest of another."""
    return (ranks & (1 << by.bit_length()) - 1).bit_count()
