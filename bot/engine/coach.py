"""Hints. The coach is told which cards are still to come, never in what order."""

from dataclasses import dataclass, field

from bot.engine import uncovering
from bot.engine.cards import ACE, Card
from bot.engine.reasons import HIGH_RANK, Motive, Why
from bot.engine.rules import COLUMNS, DEAL, Column, Discard, Move, Position, Shift, opening, play
from bot.engine.search.evaluation import pick_table
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import TOP, bits_of, encode, lift, pack
from bot.engine.seeds import deck_for


@dataclass(frozen=True, slots=True)
class Hint:
    """A move and its reason: in English, and as a code that the bot can translate."""

    move: Move
    reason: str
    why: Why | None = field(default=None, compare=False, repr=False)


def hint(columns: tuple[Column, ...], unseen: frozenset[Card]) -> Hint:
    """The best move in a game that is not over, and one sentence on why."""
    position = Position(columns, stock=())
    move = _choose(position, unseen)
    why = explain(position, move, is_last_round=not unseen)
    return Hint(move, str(why), why)


def explain(position: Position, move: Move, *, is_last_round: bool) -> Why:
    """What a good move gains. It must not move a lone card, or deal over a discard."""
    if isinstance(move, Discard):
        return _why_discard(position, move)
    if isinstance(move, Shift):
        return _why_shift(position, move, is_last_round=is_last_round)
    return _why_deal(position)


def autoplay(seed: str) -> tuple[Move, ...]:
    """The game that following every hint gives."""
    position = opening(deck_for(seed))
    moves: list[Move] = []
    while not position.is_over:
        moves.append(_choose(position, frozenset(position.stock)))
        position = play(position, moves[-1])
    return tuple(moves)


def _choose(position: Position, unseen: frozenset[Card]) -> Move:
    """The coach's move. It discards, deals or uncovers a card, so following hints cannot loop."""
    if open_discards := position.discards:
        return Discard(min(open_discards, key=lambda i: position.columns[i][-1].rank))
    if not (gaps := position.gaps):
        return DEAL
    table = pack(position.columns)
    options = reachable_tables(table)
    # With the stock gone, leaving the table as it is would not end the game.
    goal = pick_table(options if unseen else options[1:], bits_of(encode(unseen)))
    if goal == table:
        return DEAL
    return next(
        Shift(source, gaps[0])
        for source in COLUMNS
        if table[source] > TOP and goal in reachable_tables(lift(table, source, gaps[0]))
    )


def _why_discard(position: Position, move: Discard) -> Why:
    higher = position.beaten_by(move.column)
    assert higher
    *under, _ = position.columns[move.column]
    if not under:
        return Why(Motive.OPENS_GAP, {"higher": higher})
    if under[-1].rank == ACE:
        return Why(Motive.FREES_ACE_BELOW, {"higher": higher, "under": under[-1]})
    return Why(Motive.OUTRANKED, {"higher": higher})


def _why_shift(position: Position, move: Shift, *, is_last_round: bool) -> Why:
    uncovered, moved = position.columns[move.column][-2:]
    after, facts = play(position, move), {"under": uncovered}
    if why := uncovering.discard_uncovered(after, move.column):
        return why
    if is_last_round and not after.discards:
        return Why(Motive.KEEPS_GAP, facts) if after.gaps else Why(Motive.NOTHING_LEFT)
    if moved.rank == ACE:
        return Why(Motive.ACE_TO_FOOT)
    if uncovered.rank == ACE:
        return Why(Motive.FREES_ACE, facts)
    if moved.rank >= HIGH_RANK and moved.rank > uncovered.rank:
        return Why(Motive.HIGH_CARD, facts)
    return Why(Motive.DIGS, facts)


def _why_deal(position: Position) -> Why:
    if position.is_flash:
        return Why(Motive.FLASH)
    if all(len(column) <= 1 for column in position.columns):
        return Why(Motive.NOTHING_COVERED)
    return Why(Motive.GAP_LEFT_OPEN)
