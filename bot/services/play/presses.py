"""The moves that a press makes on any board. It can make several, and Undo takes back a press."""

from collections import OrderedDict
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from bot.engine import rules, squad_coach
from bot.engine.cards import ACE, DECK
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import (
    DEAL,
    RESERVE_FULL,
    Discard,
    Move,
    Position,
    Release,
    Shift,
    Store,
)
from bot.kinds import Aid
from bot.sentences import Refusal, marked
from bot.storage.games import Game

RESERVE = 4  # as a destination, beside the four columns
MOST_MOVES = 1000
MOST_REMEMBERED = 1500


Steps = tuple[tuple[Position, Move], ...]
"""Moves, each with the position before it."""

GAME_GONE = marked("That game is no longer stored. `/play` starts a new one.")
DAMAGED = marked("That game's stored moves are damaged, so I can't show them.")
TOO_MANY_MOVES = marked(
    "A game is limited to {most} moves, and this one has reached that. You can still undo or give "
    "up."
)
NOTHING_TO_UNDO = marked("There is nothing to undo yet.")


class GameState(NamedTuple):
    """A game, replayed. `last` is what its latest press did, and `undone` what Undo took back."""

    game: Game
    position: Position
    last: Steps
    undone: Steps = ()


Button = Literal["card", "choose", "reserve", "deal", "return+deal", "all", "undo", "hint"]


class Press(NamedTuple):
    """One of a board's buttons. `target` is the gap or the reserve that a card is to go to."""

    button: Button
    column: int = 0
    target: int | None = None


class Undoes(Enum):
    """What a board's Undo takes back at no cost."""

    ANYTHING = auto()
    MOVES = auto()  # but no deal
    NOTHING = auto()  # in a puzzle's first try


class NoChange(Refusal):
    """The press can do nothing in this position."""


class Outdated(Exception):
    """The press was made on a board that no longer shows its game, and changed nothing."""

    def __init__(self, state: Any) -> None:  # noqa: ANN401 (each kind of board has its own)
        self.state = state


class WouldPeek(Exception):
    """The undo would take back a deal, in a game where that is not free."""


class WouldForfeit(Exception):
    """The move would end a ranked game in which other moves clear more cards."""

    def __init__(self, move: Move) -> None:
        self.move = move


# What each recent press did, by its game's record, so that the next press need not replay it.
# A record always gives the same position: none can go stale.
_reached: OrderedDict[tuple[str, str, str, str], tuple[Position, Steps]] = OrderedDict()


def replay_game(game: Game) -> GameState:
    """Replay a stored game to its position. Raises `ValueError` if it is damaged."""
    if game.outcome == "damaged":
        return GameState(game, Position(((),) * 4, ()), ())
    if known := _reached.get((game.variant, game.seed, game.moves, game.marks)):
        return GameState(game, *known)
    moves = parse_moves(game.moves)
    start = int(game.marks.rpartition(" ")[2] or len(moves))
    return GameState(game, *follow(replay(game.seed, moves[:start], game.variant), moves[start:]))


def position_after(game: Game, made: int) -> Position:
    return replay(game.seed, parse_moves(game.moves)[:made], game.variant)


def opening_moves(seed: str, auto_discard: bool) -> tuple[str, str]:
    """The `moves` and `marks` columns of a new game: its automatic discards, if any."""
    moves = rules.discard_all(replay(seed))[1] if auto_discard else []
    return format_moves(moves), "0" if moves else ""


def up_to(game: Game, made: int) -> tuple[str, str]:
    """The `moves` and `marks` columns of a game's first `made` moves, one to a press."""
    played = game.moves.split()
    moves = (played[:-1] if game.was_completed else played)[:made]
    return " ".join(moves), " ".join(map(str, range(len(moves))))


def can_store(position: Position) -> bool:
    return position.has_reserve and not position.reserve


def is_free(position: Position, target: int | None) -> bool:
    """Whether that is a gap, or the empty reserve."""
    return can_store(position) if target == RESERVE else target in position.gaps


def can_release_and_deal(position: Position) -> bool:
    """Whether the reserve's card can come back, with no discard to think about before a deal."""
    if not (position.reserve and position.gaps and position.stock):
        return False
    return not rules.play(position, Release(position.gaps[0])).discards


def moves_for(position: Position, press: Press) -> list[Move]:
    """The moves that a press makes. A card with no target goes to the leftmost gap."""
    if press.button == "card":
        return [_card_move(position, press.column, press.target)]
    if press.button == "deal":
        return [DEAL]
    if press.button == "all":
        if not position.discards:
            raise NoChange("There is nothing to discard: no two top cards share a suit.")
        return rules.discard_all(position)[1]
    if not position.gaps:
        raise NoChange(RESERVE_FULL)
    release = Release(position.gaps[0] if press.target is None else press.target)
    return [release, DEAL] if press.button == "return+deal" else [release]


def _card_move(position: Position, column: int, target: int | None) -> Move:
    """To the target, or else the first that is possible: a discard, a gap, the reserve."""
    if not position.columns[column]:
        raise NoChange("Press the card that should go into the gap.")
    if target is not None:
        return Store(column) if target == RESERVE else Shift(column, target)
    if position.beaten_by(column):
        return Discard(column)
    if gaps := position.gaps:
        return Shift(column, gaps[0])
    if can_store(position):
        return Store(column)
    card = position.columns[column][-1]
    if card.rank == ACE:
        raise NoChange("{card} can't go. Aces never leave, and there is no gap.", card=card)
    raise NoChange(
        "{card} can't go. No higher card of its suit is on top, and there is no gap.", card=card
    )


def press_for(move: Move) -> Press:
    """The press that makes exactly this move."""
    match move:
        case Discard(column):
            return Press("card", column)
        case Shift(column, gap):
            return Press("card", column, gap)
        case Store(column):
            return Press("card", column, RESERVE)
        case Release(gap):
            return Press("reserve", target=gap)
    return Press("deal")


def useful_moves(position: Position, *, stock_in_view: bool = False) -> list[Move]:
    """The legal moves, with the leftmost gap standing for all.

    Moving a column's only card gains nothing, unless there is a reserve or the stock is in view.
    """
    moves: list[Move] = [Discard(column) for column in position.discards]
    gaps, lone_cards_matter = position.gaps, stock_in_view or position.has_reserve
    for column, cards in enumerate(position.columns):
        if gaps and cards and (lone_cards_matter or len(cards) > 1):
            moves.append(Shift(column, gaps[0]))
        if cards and can_store(position):
            moves.append(Store(column))
    if gaps and position.reserve:
        moves.append(Release(gaps[0]))
    if position.stock:
        moves.append(DEAL)
    return moves


def is_harmless(
    position: Position, last: Steps, press: Press, undoes: Undoes, auto_discard: bool = False
) -> bool:
    """Whether the press may be made even if it is the second half of a double tap.

    That never depends on hidden cards or on whether it wins, or a quick tap would be a free hint.
    """
    if press.button == "undo":
        undoes_a_deal = bool(last) and last[-1][1] == DEAL
        return undoes is Undoes.ANYTHING or (undoes is Undoes.MOVES and not undoes_a_deal)
    moves = moves_for(position, press)
    if useful_moves(position, stock_in_view=undoes is Undoes.NOTHING) == moves:
        return True
    if isinstance(moves[0], Discard):  # a puzzle may need one held back, but only for a deal
        return undoes is not Undoes.NOTHING or not position.stock
    if DEAL in moves or undoes is Undoes.NOTHING:
        return undoes is Undoes.ANYTHING
    after = follow(position, moves)[0]
    return not (rules.discard_all(after)[0] if auto_discard else after).is_over


def apply(state: GameState, press: Press) -> GameState:
    if press.button == "undo":
        return _undo(state)
    return make(state, moves_for(state.position, press))


def check_forfeit(before: GameState, after: GameState) -> GameState:
    """Return `after`, or raise `WouldForfeit` if a move ended a ranked game too soon.

    Only what is in view counts: a deal is never questioned by the cards that it would bring.
    """
    start, end = before.position, after.position
    if not (end.is_over and start.has_reserve and before.game.traits.ranked) or start.stock:
        return after
    move, left = after.last[0][1], len(DECK) - end.score
    if not isinstance(move, Discard) and any(
        route.cards_left < left for route in squad_coach.routes_from(start)
    ):
        raise WouldForfeit(move)
    return after


def undo_ending(game: Game) -> GameState:
    """A finished game, open again and without the press that ended it."""
    return _undo(replay_game(game._replace(outcome=None, ended_at=None)))


def _undo(state: GameState) -> GameState:
    game = state.game
    if not state.last:
        raise NoChange(NOTHING_TO_UNDO)
    marks = game.marks.split()
    keep, undone = int(marks[-1]), state.last
    made = [move for _, move in undone]
    dealt = DEAL in made
    if dealt and made[-1] != DEAL:
        # Only the automatic discards come back, so that one of them can be held.
        kept = made.index(DEAL) + 1
        keep, undone = keep + kept, undone[kept:]
    elif dealt and game.traits.aids is not Aid.FREE:
        raise WouldPeek
    else:
        marks.pop()
        game = game._replace(helped=game.helped or dealt)
    moves = " ".join(game.moves.split()[:keep])
    game = game._replace(moves=moves, marks=" ".join(marks), turn=game.turn + 1)
    return replay_game(game)._replace(undone=undone)


def make(state: GameState, moves: list[Move]) -> GameState:
    game, position = state.game, state.position
    position, last = follow(position, moves)
    if game.auto_discard and (taken := rules.discard_all(position)[1]):
        position, swept = follow(position, taken)
        moves, last = moves + taken, last + swept
    made = len(game.moves.split())
    if made + len(moves) > MOST_MOVES:
        raise NoChange(TOO_MANY_MOVES, most=MOST_MOVES)
    _reached.pop((game.variant, game.seed, game.moves, game.marks), None)
    game = game._replace(
        moves=f"{game.moves} {format_moves(moves)}".lstrip(),
        marks=f"{game.marks} {made}".lstrip(),
        turn=game.turn + 1,
    )
    if not position.is_over:
        _reached[game.variant, game.seed, game.moves, game.marks] = position, last
    if len(_reached) > MOST_REMEMBERED:
        _reached.popitem(last=False)
    return GameState(game, position, last)


def follow(position: Position, moves: Iterable[Move]) -> tuple[Position, Steps]:
    """Play the moves. Returns the position reached, and each move with the one before it."""
    steps = []
    for move in moves:
        steps.append((position, move))
        position = rules.play(position, move)
    return position, tuple(steps)
