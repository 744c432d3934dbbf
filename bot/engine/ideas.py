"""Name the key idea of a puzzle's solution, and what blocks a lost ending."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from bot.engine.cards import ACE, Card
from bot.engine.rules import DEAL, Discard, Move, Position, Shift, play
from bot.sentences import Sentence, marked

_Step = tuple[Position, Move]
_Idea = tuple[int, Sentence]
"""A sentence and its rank: the lowest is the most telling."""

_KEEP_TO_CLEAR = marked("Keep the {card} although it could go: later it clears the {lower}.")
_KEEP_UNDER = marked("Keep the {card} although it could go, and let the {coming} land on it.")
_BACK_IN_VIEW = marked(
    "Put the {card} where the {coming} will land: "
    "it comes back into view in time to clear the {lower}."
)
_BOTH_GO = marked("Put the {card} where the {coming} will land: both go, and that opens a gap.")


def idea(position: Position, line: Sequence[Move]) -> Sentence:
    """The first thing in a winning line that a player would not do out of habit.

    That is keeping a discard or moving a lone card. Failing those, it is a gap left open for an
    ace, or else the first card dug out.
    """
    steps = list(zip(accumulate(line, play, initial=position), line, strict=False))
    deals = [index for index, (_, move) in enumerate(steps) if move == DEAL]
    for previous, index in zip([-1, *deals], deals, strict=False):
        dealing, later = steps[index][0], steps[index + 1 :]
        moved = steps[previous + 1 : index]
        if found := [*_holds(dealing, later), *_placings(moved, dealing, later)]:
            return min(found, key=lambda ranked: ranked[0])[1]
    for dealing, _ in (steps[index] for index in deals):
        for gap in dealing.gaps:
            if dealing.stock[gap].rank == ACE:
                return _gap_for(dealing.stock[gap])[1]
    for before, move in steps:
        if isinstance(move, Shift) and len(column := before.columns[move.column]) > 1:
            return Sentence(
                "Move the {card} into a gap to uncover the {under}.",
                card=column[-1],
                under=column[-2],
            )
    return Sentence("Take every discard: nothing more is needed.")


def blockage(end: Position) -> tuple[Card, Card]:
    """A top card of a lost game's last position, and a card under it that had to be reached.

    Either the first is an ace, or the second is: four tops of four suits leave no other way.
    """
    pairs = [(column[-1], under) for column in end.columns for under in reversed(column[:-1])]
    return max(pairs, key=lambda pair: (pair[1].rank == ACE, pair[0].rank == ACE))


def _holds(dealing: Position, later: list[_Step]) -> Iterator[_Idea]:
    """What each discard that is kept at this deal does later."""
    for column in dealing.discards:
        card = dealing.columns[column][-1]
        if lower := _cleared_by(card, later):
            yield 1, Sentence(_KEEP_TO_CLEAR, card=card, lower=lower)
        else:
            yield 2, Sentence(_KEEP_UNDER, card=card, coming=dealing.stock[column])


def _placings(moved: list[_Step], dealing: Position, later: list[_Step]) -> Iterator[_Idea]:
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
                yield 4, Sentence(_BACK_IN_VIEW, **facts, lower=lower)
            elif gone.issuperset(facts.values()):
                yield 5, Sentence(_BOTH_GO, **facts)
            else:
                yield 7, Sentence("Put the {card} where the {coming} will land.", **facts)


def _gap_for(coming: Card) -> _Idea:
    if coming.rank == ACE:
        return 3, Sentence("Have a gap ready where the {ace} will land.", ace=coming)
    return 6, Sentence(
        "Have a gap ready where the {coming} will land, so that it covers nothing.", coming=coming
    )


def _cleared_by(card: Card, steps: list[_Step]) -> Card | None:
    """The first discard in these steps that no card in view but this one allows."""
    for position, move in steps:
        if isinstance(move, Discard):
            lower = position.columns[move.column][-1]
            tops = [column[-1] for column in position.columns if column]
            if [top for top in tops if top.suit == lower.suit and top > lower] == [card]:
                return lower
    return None
