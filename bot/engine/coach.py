"""Hints. The coach is told which cards are still to come, never in what order."""

from dataclasses import dataclass

from bot.engine.cards import ACE, Card, face
from bot.engine.judgement import best_stop
from bot.engine.reach import blind
from bot.engine.rules import COLUMNS, DEAL, Column, Discard, Move, Position, Shift, opening, play
from bot.engine.seeds import deck_for
from bot.engine.table import TOP, encode, lift, pack

_HIGH = 11


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str


def hint(columns: tuple[Column, ...], unseen: frozenset[Card]) -> Hint:
    """The best move in a game that is not over, and one sentence on why."""
    position = Position(columns, stock=())
    move = _choose(position, unseen)
    if isinstance(move, Discard):
        return Hint(move, _why_discard(position, move))
    if isinstance(move, Shift):
        return Hint(move, _why_shift(position, move, is_last_round=not unseen))
    return Hint(move, _why_deal(position))


def autoplay(seed: str) -> tuple[Move, ...]:
    """The game that following every hint gives."""
    position = opening(deck_for(seed))
    moves: list[Move] = []
    while not position.is_over:
        moves.append(_choose(position, frozenset(position.stock)))
        position = play(position, moves[-1])
    return tuple(moves)


def _choose(position: Position, unseen: frozenset[Card]) -> Move:
    """Each choice discards, deals or uncovers a card, so following them cannot loop."""
    if open_discards := position.discards:
        return Discard(min(open_discards, key=lambda i: position.columns[i][-1].rank))
    if not (gaps := position.gaps):
        return DEAL
    table = pack(position.columns)
    stops = blind(table)
    # With the stock gone, leaving the table as it is would not end the game.
    goal = best_stop(stops if unseen else stops[1:], encode(unseen))
    if goal == table:
        return DEAL
    return next(
        Shift(source, gaps[0])
        for source in COLUMNS
        if table[source] > TOP and goal in blind(lift(table, source, gaps[0]))
    )


def _why_discard(position: Position, move: Discard) -> str:
    higher = position.beaten_by(move.column)
    assert higher
    *under, _ = position.columns[move.column]
    if not under:
        return f"The {face(higher)} outranks it, and that opens a gap."
    if under[-1].rank == ACE:
        return f"The {face(higher)} outranks it, and that frees the {face(under[-1])}."
    return f"The {face(higher)} outranks it."


def _why_shift(position: Position, move: Shift, *, is_last_round: bool) -> str:
    uncovered, moved = position.columns[move.column][-2:]
    after = play(position, move)
    # No discard was open before the move, so any that is open now involves the uncovered card.
    if higher := after.beaten_by(move.column):
        return f"That uncovers the {face(uncovered)}, which the {face(higher)} clears."
    if after.discards:
        lower = after.columns[after.discards[0]][-1]
        return f"That uncovers the {face(uncovered)}, which clears the {face(lower)}."
    if is_last_round:
        if after.gaps:
            return f"That uncovers the {face(uncovered)} and leaves a gap for the next move."
        return "No move clears another card, so this ends the game as well as any."
    if moved.rank == ACE:
        return "An ace never leaves, so it belongs at a column's foot."
    if uncovered.rank == ACE:
        return f"That frees the {face(uncovered)}."
    if moved.rank >= _HIGH and moved.rank > uncovered.rank:
        return f"A high card is hard to clear, and there it no longer blocks the {face(uncovered)}."
    return f"That leaves one card fewer to clear before you reach the {face(uncovered)}."


def _why_deal(position: Position) -> str:
    if position.is_flash:
        return "Four different suits are showing, so only new cards can help."
    if all(len(column) <= 1 for column in position.columns):
        return "Nothing can be discarded, and no card is covered."
    return "No move into a gap looks better than leaving it open."
