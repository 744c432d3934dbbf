"""The rules of Aces Up, classic and Firing Squad.

Columns count from 0 here, and from 1 wherever people read them.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, overload

from bot.engine.cards import ACE, Card
from bot.engine.variants import VARIANTS
from bot.engine.variants import Variant as Variant
from bot.sentences import Refusal, marked

COLUMNS = range(4)
DEALS = 12
WINNING_SCORE = 48

Column = tuple[Card, ...]

RESERVE_FULL = marked("The reserve holds one card, which leaves only for a gap.")
_NO_CARD = marked("Column {column} has no card.")
_NOT_A_GAP = marked("Column {column} is not a gap.")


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


class _Layout:
    """What reads the same under both sets of rules."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def columns(self) -> tuple[Column, ...]: ...
        @property
        def stock(self) -> tuple[Card, ...]: ...
        @property
        def foundation(self) -> tuple[Card, ...]: ...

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
        found = []
        highest: dict[str, tuple[int, int]] = {}  # by suit: a rank and its column
        for index, column in enumerate(self.columns):
            if column:
                rank, suit = column[-1]
                if suit in highest:
                    lower, highest[suit] = sorted((highest[suit], (rank, index)))
                    found.append(lower[1])
                else:
                    highest[suit] = rank, index
        return sorted(found)

    @property
    def is_flash(self) -> bool:
        return len({column[-1].suit for column in self.columns if column}) == 4

    @property
    def is_won(self) -> bool:
        return self.score == WINNING_SCORE

    def beaten_by(self, index: int) -> Card | None:
        """A higher top card in the suit of this column's top card, if there is one."""
        if column := self.columns[index]:
            rank, suit = column[-1]
            for other in self.columns:
                if other and other[-1].suit == suit and other[-1].rank > rank:
                    return other[-1]
        return None


class _ClassicCards(NamedTuple):
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    foundation: tuple[Card, ...] = ()


class Position(_ClassicCards, _Layout):
    """A classic table. A column's last card is its top card; the stock's first is next."""

    __slots__ = ()
    variant = Variant.CLASSIC
    has_reserve = False
    reserve = None

    @property
    def is_over(self) -> bool:
        """True once no move is left, whether the game was won or not."""
        return not self.stock and (self.is_won or not (self.gaps or self.discards))


class _SquadCards(NamedTuple):
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    foundation: tuple[Card, ...] = ()
    reserve: Card | None = None


class SquadPosition(_SquadCards, _Layout):
    """A Firing Squad table. The card in the reserve neither discards nor can be discarded."""

    __slots__ = ()
    variant = Variant.FIRING_SQUAD
    has_reserve = True

    @property
    def is_over(self) -> bool:
        """True once no move is left, whether the game was won or not."""
        can_move = self.gaps or self.discards or not self.reserve
        return not self.stock and (self.is_won or not can_move)


AnyPosition = Position | SquadPosition


@overload
def opening(deck: tuple[Card, ...]) -> Position: ...
@overload
def opening(deck: tuple[Card, ...], variant: Variant) -> AnyPosition: ...
def opening(deck: tuple[Card, ...], variant: Variant = Variant.CLASSIC) -> AnyPosition:
    kind = SquadPosition if VARIANTS[variant].has_reserve else Position
    return kind(tuple((card,) for card in deck[:4]), deck[4:])


@overload
def play(position: Position, move: Move) -> Position: ...
@overload
def play(position: SquadPosition, move: Move) -> SquadPosition: ...
def play(position: AnyPosition, move: Move) -> AnyPosition:
    """Return the position after the move, or raise `IllegalMoveError`."""
    if type(position) is not Position:
        return _play_squad(position, move)
    columns, stock, foundation = position
    if len(foundation) == WINNING_SCORE:
        raise IllegalMoveError(marked("The game is already won."))
    if type(move) is Deal:
        if not stock:
            raise IllegalMoveError(marked("The stock is empty: all twelve deals are out."))
        return Position(tuple([(*columns[i], stock[i]) for i in COLUMNS]), stock[4:], foundation)

    if type(move) is not Discard and type(move) is not Shift:
        raise IllegalMoveError(marked("Only Firing Squad has a reserve."))
    index = move.column
    if index not in COLUMNS or not (column := columns[index]):
        raise IllegalMoveError(_NO_CARD, column=index + 1)
    card = column[-1]
    after = [*columns]
    after[index] = column[:-1]
    if type(move) is Shift:
        if move.gap not in COLUMNS or columns[move.gap]:
            raise IllegalMoveError(_NOT_A_GAP, column=move.gap + 1)
        after[move.gap] = (card,)
        return Position(tuple(after), stock, foundation)

    if card.rank == ACE:
        raise IllegalMoveError(marked("Aces are high and never leave."))
    if not position.beaten_by(index):
        raise IllegalMoveError(marked("No other column shows a higher card of that suit."))
    return Position(tuple(after), stock, (*foundation, card))


def _play_squad(position: AnyPosition, move: Move) -> SquadPosition:
    """Firing Squad adds two moves, and leaves the rest to the classic rules."""
    columns, stock, foundation = position[:3]
    reserve = position.reserve
    if position.is_won or not isinstance(move, Store | Release):
        return SquadPosition(*play(Position(columns, stock, foundation), move), reserve)

    after = list(columns)
    if isinstance(move, Store):
        if reserve:
            raise IllegalMoveError(RESERVE_FULL)
        if move.column not in COLUMNS or not columns[move.column]:
            raise IllegalMoveError(_NO_CARD, column=move.column + 1)
        after[move.column] = columns[move.column][:-1]
        return SquadPosition(tuple(after), stock, foundation, columns[move.column][-1])

    if not reserve:
        raise IllegalMoveError(marked("The reserve is empty."))
    if move.gap not in COLUMNS or columns[move.gap]:
        raise IllegalMoveError(_NOT_A_GAP, column=move.gap + 1)
    after[move.gap] = (reserve,)
    return SquadPosition(tuple(after), stock, foundation, None)


@overload
def discard_all(position: Position) -> tuple[Position, list[Move]]: ...
@overload
def discard_all(position: SquadPosition) -> tuple[SquadPosition, list[Move]]: ...
def discard_all(position: AnyPosition) -> tuple[AnyPosition, list[Move]]:
    """Take discards until none is left. Returns the position reached and the moves made."""
    moves: list[Move] = []
    while open_discards := position.discards:
        # Lowest first: a higher card must not leave while it still has one to clear.
        lowest = min((position.columns[i][-1].rank, i) for i in open_discards)[1]
        moves.append(Discard(lowest))
        position = play(position, moves[-1])
    return position, moves
