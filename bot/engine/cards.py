"""The 52 cards and their two-letter names."""

from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "CDHS"
ACE = 14

_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


class Card(NamedTuple):
    """A rank from 2 to 14 (the ace) and a suit letter."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 2] + self.suit


DECK = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS)
CARDS = {str(card): card for card in DECK}


def rank_face(card: Card) -> str:
    """The rank as players see it: 10, not T."""
    return "10" if card.rank == 10 else RANKS[card.rank - 2]


def face(card: Card) -> str:
    """The card as players see it, such as 10♥."""
    return rank_face(card) + _SYMBOLS[card.suit]
