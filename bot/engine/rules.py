"""The rules of Aces Up. Columns count from 0 here, and from 1 wherever people read them."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.cards import ACE, Card
from bot.engine.reasons import Flaw, ReasonedError

COLUMNS = range(4)
DEALS = 12
WINNING_SCORE = 48

Column = tuple[Card, ...]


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


Move = Discard | Shift | Deal
DEAL = Deal()


class IllegalMoveError(ReasonedError):
    """The rules forbid the move. The message says why, in a player's words."""


class Position(NamedTuple):
    """The table. The last card of a column is its top card; the first of the stock is next."""

    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    foundation: tuple[Card, ...] = ()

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
        return not self.stock and (self.is_won or not (self.gaps or self.discards))

    def beaten_by(self, index: int) -> Card | None:
        """A higher top card in the suit of this column's top card, if there is one."""
        if column := self.columns[index]:
            rank, suit = column[-1]
            for other in self.columns:
                if other and other[-1].suit == suit and other[-1].rank > rank:
                    return other[-1]
        return None


def opening(deck: tuple[Card, ...]) -> Position:
    return Position(tuple((card,) for card in deck[:4]), deck[4:])


def play(position: Position, move: Move) -> Position:
    """Return the position after the move, or raise `IllegalMoveError`."""
    columns, stock, foundation = position
    if len(foundation) == WINNING_SCORE:
        raise IllegalMoveError.of(Flaw.ALREADY_WON)
    if isinstance(move, Deal):
        if not stock:
            raise IllegalMoveError.of(Flaw.STOCK_EMPTY)
        return Position(tuple([(*columns[i], stock[i]) for i in COLUMNS]), stock[4:], foundation)

    if move.column not in COLUMNS or not columns[move.column]:
        raise IllegalMoveError.of(Flaw.NO_CARD, column=move.column + 1)
    card = columns[move.column][-1]
    after = list(columns)
    after[move.column] = columns[move.column][:-1]
    if isinstance(move, Shift):
        if move.gap not in COLUMNS or columns[move.gap]:
            raise IllegalMoveError.of(Flaw.NOT_A_GAP, column=move.gap + 1)
        after[move.gap] = (card,)
        return Position(tuple(after), stock, foundation)

    if card.rank == ACE:
        raise IllegalMoveError.of(Flaw.ACE_STAYS)
    if not position.beaten_by(move.column):
        raise IllegalMoveError.of(Flaw.NOT_OUTRANKED)
    return Position(tuple(after), stock, (*foundation, card))


def discard_all(position: Position) -> tuple[Position, list[Move]]:
    """Take discards until none is left. Returns the position reached and the moves made."""
    moves: list[Move] = []
    while open_discards := position.discards:
        # Lowest first: a higher card must not leave while it still has one to clear.
        lowest = min((position.columns[i][-1].rank, i) for i in open_discards)[1]
        moves.append(Discard(lowest))
        position = play(position, moves[-1])
    return position, moves
