"""Moves in words: what a press did, and what to do next."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.rules import DEALS, Deal, Discard, Move, Position, Release, Shift, Store
from bot.ui.words import FACES, listed, say, say_count


def narrate(steps: Sequence[tuple[Position, Move]]) -> str:
    """What a press did: at most one deal or move, then every card that it discarded."""
    position, first = steps[0]
    taken = [FACES[p.columns[move.column][-1]] for p, move in steps if isinstance(move, Discard)]
    if isinstance(first, Discard):
        return say("Discarded {cards}.", cards=listed(taken))
    if isinstance(first, Shift):
        card = position.columns[first.column][-1]
        did = say("Moved {card} into the gap.", card=card)
    elif isinstance(first, Store):
        did = say("Moved {card} to the reserve.", card=_card(position, first))
    elif isinstance(first, Release):
        did = say("Moved {card} from the reserve into the gap.", card=position.reserve)
    else:
        did = say("Dealt {cards}.", cards=" ".join([FACES[card] for card in position.stock[:4]]))
    return f"{did} {say('Auto-discarded {cards}.', cards=listed(taken))}" if taken else did


def narrate_undo(steps: Sequence[tuple[Position, Move]]) -> str:
    """What an undo did: where a dealt or moved card went back to, and which discards came back."""
    position, first = steps[0]
    if isinstance(first, Deal):
        dealt = " ".join([FACES[card] for card in position.stock[:4]])
        return say("↩️ {cards} went back to the stock.", cards=dealt)
    taken = [_card(before, move) for before, move in steps if isinstance(move, Discard)]
    if isinstance(first, Discard):
        return _came_back(taken)
    moved = _card(position, first)
    did = say("↩️ {card} went back to its column.", card=moved)
    if isinstance(first, Release):
        did = say("↩️ {card} went back to the reserve.", card=moved)
    others = [card for card in taken if card != moved]
    return f"{did}\n{_came_back(others)}" if others else did


def _came_back(cards: Sequence[Card]) -> str:
    names = listed(FACES[card] for card in cards)
    return say_count("↩️ {cards} came back.", "↩️ {cards} came back.", len(cards), cards=names)


def instruction(position: Position, move: Move) -> str:
    """The move as a sentence. Cards are named, as the board numbers no columns."""
    if isinstance(move, Deal):
        return say("Deal.")
    card = _card(position, move)
    if isinstance(move, Store):
        return say("Move {card} to the reserve.", card=card)
    if isinstance(move, Discard):
        return say("Discard {card}.", card=card)
    if len(position.gaps) > 1:
        return say("Move {card} into the marked gap.", card=card)
    return say("Move {card} into the gap.", card=card)


def marked_gap(position: Position, move: Move | None) -> int | None:
    """The gap that `instruction` speaks of, where the picture has to show which."""
    return move.gap if isinstance(move, Shift | Release) and len(position.gaps) > 1 else None


def describe_played(position: Position, move: Move) -> str:
    """A sentence on the move that a player made, noting what a deal passed over."""
    if isinstance(move, Deal) and position.discards:
        cards = listed(FACES[position.columns[column][-1]] for column in position.discards)
        return say("Dealt without discarding {cards}.", cards=cards)
    if isinstance(move, Deal):
        return say("Dealt with a gap open.") if position.gaps else say("Dealt.")
    return narrate([(position, move)])


def stage(position: Position) -> str:
    """How far the game has got, in words: at the opening, or after which deal."""
    dealt = DEALS - position.deals_left
    return say("After deal {deal}", deal=dealt) if dealt else say("At the opening")


def _card(position: Position, move: Discard | Shift | Store | Release) -> Card:
    card = position.reserve if isinstance(move, Release) else position.columns[move.column][-1]
    assert card
    return card
