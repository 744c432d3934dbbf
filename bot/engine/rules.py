"""The rules of Aces Up, classic and Firing Squad.

Columns count from 0 here, and from 1 wherever people read them.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import ACE, Card
from bot.engine.variants import VARIANTS, Variant
from bot.sentences import Refusal, marked

COLUMNS = range(4)
DEALS = 12
WINNING_SCORE = 48

Column = tuple[Card, ...]

RESERVE_FULL = marked("The reserve holds one card, which leaves only for a gap.")


@dataclass(frozen=True, slots=True)
class Discard:
    column: int


@dataclass(frozen=True, slots=True)
class Shift:
    """Move a column's top card into a gap."""

    column: int
    gap: int


@dataclass(frozen=True, slots=True)
class Deal:
    pass


@dataclass(frozen=True, slots=True)
class Store:
    """Move a column's top card into the empty reserve. Firing Squad only."""

    column: int


@dataclass(frozen=True, slots=True)
class Release:
    """Move the reserve's card into a gap. Firing Squad only."""

    gap: int


Move = Discard | Shift | Deal | Store | Release
DEAL = Deal()


class IllegalMoveError(Refusal, ValueError):
    """The rules forbid the move. The message says why, in a player's words."""


class Position(NamedTuple):
    """A table. A column's last card is its top card; the stock's first is next."""

    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    foundation: tuple[Card, ...] = ()
    reserve: Card | None = None  # it neither discards nor can be discarded
    has_reserve: bool = False

    @property
    def score(self) -> int:
        return len(self.foundation)

    @property
    def deals_left(self) -> int:
        return len(self.stock) // 4

    @property
    def gaps(self) -> list[int]:
        return [index for index in COLUMNS if not self.columns[index]]

    @property
    def discards(self) -> list[int]:
        """The columns whose top card can go."""
        return [index for index in COLUMNS if self.beaten_by(index)]

    @property
    def is_flash(self) -> bool:
        return len({column[-1].suit for column in self.columns if column}) == 4

    @property
    def is_won(self) -> bool:
        return self.score == WINNING_SCORE

    @property
    def is_over(self) -> bool:
        """True once no move is left, whether the game was won or not."""
        if self.stock:
            return False
        can_store = self.has_reserve and not self.reserve
        return self.is_won or not (self.gaps or self.discards or can_store)

    def beaten_by(self, index: int) -> Card | None:
        """A higher top card in the suit of this column's top card, if there is one."""
        if column := self.columns[index]:
            rank, suit = column[-1]
            for other in self.columns:
                if other and other[-1].suit == suit and other[-1].rank > rank:
                    return other[-1]
        return None


def opening(deck: tuple[Card, ...], variant: Variant = Variant.CLASSIC) -> Position:
    columns = tuple((card,) for card in deck[:4])
    return Position(columns, deck[4:], has_reserve=VARIANTS[variant].has_reserve)


def play(position: Position, move: Move) -> Position:
    """Return the position after the move, or raise `IllegalMoveError`."""
    columns, stock, foundation, reserve, has_reserve = position
    if len(foundation) == WINNING_SCORE:
        raise IllegalMoveError(marked("The game is already won."))
    after = [*columns]
    if isinstance(move, Deal):
        if not stock:
            raise IllegalMoveError(marked("The stock is empty: all twelve deals are out."))
        after, stock = [(*columns[i], stock[i]) for i in COLUMNS], stock[4:]
    elif isinstance(move, Discard):
        card = _lift(after, move.column)
        if card.rank == ACE:
            raise IllegalMoveError(marked("Aces are high and never leave."))
        if not position.beaten_by(move.column):
            raise IllegalMoveError(marked("No other column shows a higher card of that suit."))
        foundation = (*foundation, card)
    elif isinstance(move, Shift):
        card = _lift(after, move.column)
        _require_gap(columns, move.gap)
        after[move.gap] = (card,)
    elif not has_reserve:
        raise IllegalMoveError(marked("Only Firing Squad has a reserve."))
    elif isinstance(move, Store):
        if reserve:
            raise IllegalMoveError(RESERVE_FULL)
        reserve = _lift(after, move.column)
    else:
        if not reserve:
            raise IllegalMoveError(marked("The reserve is empty."))
        _require_gap(columns, move.gap)
        after[move.gap], reserve = (reserve,), None
    return Position(tuple(after), stock, foundation, reserve, has_reserve)


def _lift(columns: list[Column], index: int) -> Card:
    """Take the top card off that column of the list."""
    if index not in COLUMNS or not (column := columns[index]):
        raise IllegalMoveError(marked("Column {column} has no card."), column=index + 1)
    columns[index] = column[:-1]
    return column[-1]


def _require_gap(columns: tuple[Column, ...], index: int) -> None:
    if index not in COLUMNS or columns[index]:
        raise IllegalMoveError(marked("Column {column} is not a gap."), column=index + 1)


def discard_all(position: Position) -> tuple[Position, list[Move]]:
    """Take discards until none is left. Returns the position reached and the moves made."""
    moves: list[Move] = []
    while open_discards := position.discards:
        # Lowest first: a higher card must not leave while it still has one to clear.
        lowest = min((position.columns[i][-1].rank, i) for i in open_discards)[1]
        moves.append(Discard(lowest))
        position = play(position, moves[-1])
    return position, moves
