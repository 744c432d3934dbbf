"""Name the key idea of a puzzle's solution, and what blocks a lost ending."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.engine.cards import ACE, Card
from bot.engine.reasons import Idea, Why
from bot.engine.rules import DEAL, Discard, Move, Position, Shift, play

_Step = tuple[Position, Move]

_MOST_TELLING_FIRST = (
    Idea.HOLD_TO_CLEAR,
    Idea.HOLD_BACK,
    Idea.GAP_FOR_ACE,
    Idea.BACK_IN_VIEW,
    Idea.BOTH_GO,
    Idea.GAP_FOR_CARD,
    Idea.UNDER_COMING,
)


def idea(position: Position, line: Sequence[Move]) -> Why:
    """The first thing in a winning line that a player would not do out of habit.

    That is keeping a discard or moving a lone card. Failing those, it is a gap left open for an
    ace, or else the first card dug out.
    """
    steps: list[_Step] = []
    for move in line:
        steps.append((position, move))
        position = play(position, move)
    deals = [index for index, (_, move) in enumerate(steps) if move == DEAL]
    for previous, index in zip([-1, *deals], deals, strict=False):
        dealing, later = steps[index][0], steps[index + 1 :]
        moved = steps[previous + 1 : index]
        if found := [*_holds(dealing, later), *_placings(moved, dealing, later)]:
            return min(found, key=lambda why: _MOST_TELLING_FIRST.index(why.code))
    for dealing, _ in (steps[index] for index in deals):
        for gap in dealing.gaps:
            if dealing.stock[gap].rank == ACE:
                return _gap_for(dealing.stock[gap])
    for before, move in steps:
        if isinstance(move, Shift) and len(column := before.columns[move.column]) > 1:
            return Why(Idea.DIG, {"card": column[-1], "under": column[-2]})
    return Why(Idea.ONLY_DISCARDS)


def blockage(end: Position) -> tuple[Card, Card]:
    """A top card of a lost game's last position, and a card under it that had to be reached.

    Either the first is an ace, or the second is: four tops of four suits leave no other way.
    """
    pairs = [(column[-1], under) for column in end.columns for under in reversed(column[:-1])]
    return max(pairs, key=lambda pair: (pair[1].rank == ACE, pair[0].rank == ACE))


def _holds(dealing: Position, later: list[_Step]) -> Iterator[Why]:
    """What each discard that is kept at this deal does later."""
    for column in dealing.discards:
        card = dealing.columns[column][-1]
        if lower := _cleared_by(card, later):
            yield Why(Idea.HOLD_TO_CLEAR, {"card": card, "lower": lower})
        else:
            yield Why(Idea.HOLD_BACK, {"card": card, "coming": dealing.stock[column]})


def _placings(moved: list[_Step], dealing: Position, later: list[_Step]) -> Iterator[Why]:
    """What each lone card that was moved before this deal does for it."""
    next_round = list(takewhile(lambda step: step[1] != DEAL, later))
    gone = {at.columns[move.column][-1] for at, move in next_round if isinstance(move, Discard)}
    for before, move in moved:
        if not isinstance(move, Shift) or len(lone := before.columns[move.column]) > 1:
            continue
        if not dealing.columns[move.column]:
            yield _gap_for(dealing.stock[move.column])
        # If the card has been discarded since, it only made way for the one now in its place.
        column = dealing.columns.index(lone) if lone in dealing.columns else move.column
        for card in dealing.columns[column]:
            facts = {"card": card, "coming": dealing.stock[column]}
            if lower := _cleared_by(card, next_round):
                yield Why(Idea.BACK_IN_VIEW, {**facts, "lower": lower})
            elif gone.issuperset(facts.values()):
                yield Why(Idea.BOTH_GO, facts)
            else:
                yield Why(Idea.UNDER_COMING, facts)


def _gap_for(coming: Card) -> Why:
    if coming.rank == ACE:
        return Why(Idea.GAP_FOR_ACE, {"ace": coming})
    return Why(Idea.GAP_FOR_CARD, {"coming": coming})


def _cleared_by(card: Card, steps: list[_Step]) -> Card | None:
    """The first discard in these steps that no card in view but this one allows."""
    for position, move in steps:
        if isinstance(move, Discard):
            lower = position.columns[move.column][-1]
            tops = [column[-1] for column in position.columns if column]
            if [top for top in tops if top.suit == lower.suit and top > lower] == [card]:
                return lower
    return None
