"""What a press does to a game's moves. One press can make several, and Undo takes back a press."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar, cast

from bot.engine import rules, squad_coach
from bot.engine.cards import ACE, DECK
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import (
    DEAL,
    RESERVE_FULL,
    AnyPosition,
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

Either = TypeVar("Either", bound=AnyPosition)

RESERVE = 4  # as a destination, beside the four columns
MOST_MOVES = 1000
MOST_REMEMBERED = 1500


Steps = tuple[tuple[AnyPosition, Move], ...]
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
    position: AnyPosition
    last: Steps
    undone: Steps = ()


class WouldPeek(Exception):
    """The undo would take back a deal, in a game where that is not free."""


class WouldForfeit(Exception):
    """The move would end a ranked game in which other moves clear more cards."""

    def __init__(self, move: Move) -> None:
        self.move = move


# What each recent press did, by its game's record, so that the next press need not replay it.
# A record always gives the same position: none can go stale.
_reached: OrderedDict[tuple[str, str, str, str], tuple[AnyPosition, Steps]] = OrderedDict()


def replay_game(game: Game) -> GameState:
    """Replay a stored game to its position. Raises `ValueError` if it is damaged."""
    if game.outcome == "damaged":
        return GameState(game, Position(((),) * 4, ()), ())
    if known := _reached.get((game.variant, game.seed, game.moves, game.marks)):
        return GameState(game, *known)
    moves = parse_moves(game.moves)
    start = int(game.marks.rpartition(" ")[2] or len(moves))
    return GameState(game, *follow(position_after(game, moves[:start]), moves[start:]))


def position_after(game: Game, moves: Iterable[Move]) -> AnyPosition:
    return replay(game.seed, moves, game.variant)


def opening_moves(seed: str, auto_discard: bool) -> tuple[str, str]:
    """The `moves` and `marks` columns of a new game: its automatic discards, if any."""
    moves = rules.discard_all(replay(seed))[1] if auto_discard else []
    return format_moves(moves), "0" if moves else ""


def up_to(game: Game, made: int) -> tuple[str, str]:
    """The `moves` and `marks` columns of a game's first `made` moves, one to a press."""
    moves = game.moves.split()[: min(made, len(game.moves.split()) - game.was_completed)]
    return " ".join(moves), " ".join(map(str, range(len(moves))))


def column_move(position: AnyPosition, column: int, gap: int | None = None) -> Move | None:
    """What pressing a column's card does: the chosen destination, or else the first of these.

    A discard; the leftmost gap; the reserve, if there is one and it is empty.
    """
    if gap is not None:
        return Store(column) if gap == RESERVE else Shift(column, gap)
    if position.beaten_by(column):
        return Discard(column)
    if gaps := position.gaps:
        return Shift(column, gaps[0])
    return Store(column) if can_store(position) else None


def can_store(position: AnyPosition) -> bool:
    return position.has_reserve and not position.reserve


def column_moves(position: AnyPosition, column: int, gap: int | None) -> list[Move]:
    """The moves that pressing a column's card makes. Refuses if the card is stuck."""
    if move := column_move(position, column, gap):
        return [move]
    card = position.columns[column][-1]
    if card.rank == ACE:
        raise Refusal(
            "{card} can't go. Aces never leave, and there is no gap to move it into.", card=card
        )
    raise Refusal(
        "{card} can't go. No higher card of its suit is on top, and there is no gap to move it "
        "into.",
        card=card,
    )


def all_discards(position: AnyPosition) -> list[Move]:
    if moves := rules.discard_all(position)[1]:
        return moves
    raise Refusal("There is nothing to discard: no two top cards share a suit.")


def press_column(state: GameState, column: int, gap: int | None) -> GameState:
    return _make(state, column_moves(state.position, column, gap))


def press_reserve(state: GameState, gap: int | None) -> GameState:
    """Move the reserve's card to the chosen gap, or else to the leftmost."""
    if gap is None and not state.position.gaps:
        raise Refusal(RESERVE_FULL)
    return _make(state, [Release(state.position.gaps[0] if gap is None else gap)])


def press_stock(state: GameState) -> GameState:
    return _make(state, [DEAL])


def can_release_and_deal(position: AnyPosition) -> bool:
    """Whether the reserve's card can come back, with no discard to think about before a deal."""
    if not (position.reserve and position.gaps and position.stock):
        return False
    return not rules.play(position, Release(position.gaps[0])).discards


def press_release_and_deal(state: GameState) -> GameState:
    """Return the reserve's card and deal, as two presses so that Undo sees a plain deal."""
    return press_stock(press_reserve(state, None))


def press_move(state: GameState, move: Move) -> GameState:
    return _make(state, [move])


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


def press_discard_all(state: GameState) -> GameState:
    return _make(state, all_discards(state.position))


def press_undo(state: GameState) -> GameState:
    game = state.game
    if not state.last:
        raise Refusal(NOTHING_TO_UNDO)
    marks = game.marks.split()
    keep, undone = int(marks[-1]), state.last
    dealt = state.last[0][1] == DEAL
    if dealt and len(state.last) > 1:
        # Only the automatic discards come back, so that one of them can be held.
        keep, undone = keep + 1, undone[1:]
    elif dealt and game.traits.undoing_deals is not Aid.FREE:
        raise WouldPeek
    else:
        marks.pop()
        game = game._replace(helped=game.helped or dealt)
    moves = " ".join(game.moves.split()[:keep])
    game = game._replace(moves=moves, marks=" ".join(marks), turn=game.turn + 1)
    return replay_game(game)._replace(undone=undone)


def _make(state: GameState, moves: list[Move]) -> GameState:
    game, position = state.game, state.position
    position, last = follow(position, moves)
    if game.auto_discard and (taken := rules.discard_all(position)[1]):
        position, swept = follow(position, taken)
        moves, last = moves + taken, last + swept
    made = len(game.moves.split())
    if made + len(moves) > MOST_MOVES:
        raise Refusal(TOO_MANY_MOVES, most=MOST_MOVES)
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


def follow(position: Either, moves: Iterable[Move]) -> tuple[Either, Steps]:
    """Play the moves. Returns the position reached, and each move with the one before it."""
    steps = []
    reached: AnyPosition = position
    for move in moves:
        steps.append((reached, move))
        reached = rules.play(reached, move)
    return cast("Either", reached), tuple(steps)
