"""Hints. The coach is told which cards are still to come, never in what order."""

from dataclasses import dataclass

from bot.engine.cards import ACE, Card
from bot.engine.rules import COLUMNS, DEAL, Column, Discard, Move, Position, Shift, opening, play
from bot.engine.search.evaluation import pick_table
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import TOP, bits_of, encode, lift, pack
from bot.engine.seeds import deck_for
from bot.sentences import Sentence, marked

HIGH_RANK = 11  # a jack or better is called a high card

NOTHING_LEFT = marked("Every card that can go has gone, and this brings the game to its end.")
ACE_TO_FOOT = marked("An ace never leaves, so it belongs at a column's foot.")


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    why: Sentence


def hint(columns: tuple[Column, ...], unseen: frozenset[Card]) -> Hint:
    """The best move in a game that is not over, and one sentence on why."""
    position = Position(columns, stock=())
    move = _choose(position, unseen)
    why = explain(position, move, is_last_round=not unseen)
    return Hint(move, why)


def explain(position: Position, move: Move, *, is_last_round: bool) -> Sentence:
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


def _why_discard(position: Position, move: Discard) -> Sentence:
    higher = position.beaten_by(move.column)
    assert higher
    *under, _ = position.columns[move.column]
    if not under:
        return Sentence("The {higher} outranks it, and that opens a gap.", higher=higher)
    if under[-1].rank == ACE:
        return Sentence(
            "The {higher} outranks it, and that frees the {under}.", higher=higher, under=under[-1]
        )
    return Sentence("The {higher} outranks it.", higher=higher)


def _why_shift(position: Position, move: Shift, *, is_last_round: bool) -> Sentence:
    uncovered, moved = position.columns[move.column][-2:]
    after = play(position, move)
    if why := discard_uncovered(after, move.column):
        return why
    if is_last_round and not after.discards:
        return (
            Sentence(
                "That uncovers the {under} and leaves a gap for the next move.", under=uncovered
            )
            if after.gaps
            else Sentence(NOTHING_LEFT)
        )
    if moved.rank == ACE:
        return Sentence(ACE_TO_FOOT)
    if moved.rank >= HIGH_RANK and moved.rank > uncovered.rank:
        return Sentence(
            "A high card is hard to clear, and there it no longer blocks the {under}.",
            under=uncovered,
        )
    return why_dig(uncovered)


def why_dig(uncovered: Card) -> Sentence:
    if uncovered.rank == ACE:
        return Sentence(
            "That frees the {under}: an ace clears any other card of its suit.", under=uncovered
        )
    return Sentence(
        "That takes a card off the {under}, so it comes into play sooner.", under=uncovered
    )


def discard_uncovered(after: Position, column: int) -> Sentence | None:
    """How the card now on top of that column goes, or clears another. None if it does neither."""
    under = after.columns[column][-1]
    if higher := after.beaten_by(column):
        return Sentence(
            "That uncovers the {under}, which the {higher} clears.", under=under, higher=higher
        )
    for lower in (after.columns[index][-1] for index in after.discards):
        if lower.suit == under.suit:
            return Sentence(
                "That uncovers the {under}, which clears the {lower}.", under=under, lower=lower
            )
    return None


def _why_deal(position: Position) -> Sentence:
    if position.is_flash:
        return Sentence("Four different suits are showing, so only new cards can help.")
    if all(len(column) <= 1 for column in position.columns):
        return Sentence("No card can go and none is covered, so only new cards can help.")
    return Sentence("A card dealt into the gap covers nothing, and may open it again.")
