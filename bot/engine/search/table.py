"""The four columns as four integers, for searches that visit too many positions for `rules`.

A card takes six bits and a column's top card is its lowest six, so `column >> BITS` lifts the
top card, `column & TOP` reads it, and a gap is 0.
"""

from collections.abc import Iterable, Sequence

from bot.engine.cards import ACE, DECK, SUITS, Card
from bot.engine.rules import COLUMNS, Column

BITS = 6
TOP = 2**BITS - 1
RANK = 15

Table = tuple[int, int, int, int]
Row = tuple[int, int, int, int]
"""The four cards of one deal."""

CODES = {card: SUITS.index(card.suit) << 4 | card.rank for card in DECK}
ACES = frozenset(code for card, code in CODES.items() if card.rank == ACE)
BARE: Table = (0, 0, 0, 0)
_BIT = [1 << card for card in range(TOP + 1)]

# BEATEN[card][other] is true if `other` discards `card`. A gap neither beats nor is beaten.
BEATEN = [
    [0 < card < other and card >> 4 == other >> 4 for other in range(TOP + 1)]
    for card in range(TOP + 1)
]
# For each card, the higher and the lower cards of its suit, as `bits_of` gives them.
HIGHER = [sum(1 << it for it in CODES.values() if BEATEN[card][it]) for card in range(TOP + 1)]
LOWER = [sum(1 << it for it in CODES.values() if BEATEN[it][card]) for card in range(TOP + 1)]
RISK = [0.55**higher for higher in range(13)]
"""Roughly the chance that a card is never cleared, by how many higher cards could do it."""


def pack(columns: Sequence[Column]) -> Table:
    """A position's columns as a table."""
    packed = []
    for column in columns:
        cards = 0
        for card in column:
            cards = cards << BITS | CODES[card]
        packed.append(cards)
    a, b, c, d = packed
    return a, b, c, d


def encode(cards: Iterable[Card]) -> list[int]:
    """Each card as its six bits: two for the suit, then four for the rank."""
    return [CODES[card] for card in cards]


def rows_of(cards: Sequence[int]) -> list[Row]:
    """The deals that a stock in this order gives."""
    return list(zip(cards[0::4], cards[1::4], cards[2::4], cards[3::4], strict=True))


def cards_in(column: int) -> list[int]:
    """The cards of a packed column, top card first."""
    return [column >> shift & TOP for shift in range(0, column.bit_length(), BITS)]


def count(table: Table) -> int:
    """How many cards lie on the table."""
    a, b, c, d = table
    return (
        (a.bit_length() + 5) // BITS
        + (b.bit_length() + 5) // BITS
        + (c.bit_length() + 5) // BITS
        + (d.bit_length() + 5) // BITS
    )


def aces_on_others(table: Table) -> int:
    """How many aces are not at the foot of their column."""
    return sum(card in ACES for column in table for card in cards_in(column)[:-1])


def is_won(table: Table) -> bool:
    """Whether only the aces are left, on a table that every card has been dealt to."""
    return count(table) == len(ACES)


def in_order(table: Table) -> Table:
    """The table with its columns sorted. Their order matters only to one who sees the stock."""
    a, b, c, d = sorted(table)
    return a, b, c, d


def deal(table: Table, row: Row) -> Table:
    a, b, c, d = table
    w, x, y, z = row
    return a << BITS | w, b << BITS | x, c << BITS | y, d << BITS | z


def lift(table: Table, source: int, gap: int | None = None) -> Table:
    """Take the top card off a column, into a gap or else to the foundation."""
    after = list(table)
    after[source] >>= BITS
    if gap is not None:
        after[gap] = table[source] & TOP
    a, b, c, d = after
    return a, b, c, d


def discards(table: Table) -> list[int]:
    """The columns whose top card can go."""
    w, x, y, z = tops = [column & TOP for column in table]
    return [i for i in COLUMNS if (by := BEATEN[tops[i]])[w] or by[x] or by[y] or by[z]]


def shifts(table: Table) -> list[tuple[int, int]]:
    """Each column with a card, paired with each gap."""
    return [(i, gap) for gap in COLUMNS if not table[gap] for i in COLUMNS if table[i]]


def settle(table: Table) -> Table:
    """Take every discard.

    Their order cannot matter: a card leaves only while a higher one of its suit stays in view.
    Every search spends most of its time here, hence the unrolled columns.
    """
    a, b, c, d = table
    w, x, y, z = a & TOP, b & TOP, c & TOP, d & TOP
    while True:
        if (by := BEATEN[w])[x] or by[y] or by[z]:
            a >>= BITS
            w = a & TOP
        elif (by := BEATEN[x])[w] or by[y] or by[z]:
            b >>= BITS
            x = b & TOP
        elif (by := BEATEN[y])[w] or by[x] or by[z]:
            c >>= BITS
            y = c & TOP
        elif (by := BEATEN[z])[w] or by[x] or by[y]:
            d >>= BITS
            z = d & TOP
        else:
            return a, b, c, d


def bits_of(cards: Iterable[int]) -> int:
    """A set of cards as one integer."""
    return sum(map(_BIT.__getitem__, cards))
