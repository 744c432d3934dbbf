"""The 52 cards and their two-letter names."""

from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "CDHS"
ACE = 14


class Card(NamedTuple):
    """A rank from 2 to 14 (the ace) and a suit letter."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 2] + self.suit


DECK = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS)
CARDS = {str(card): card for card in DECK}
