"""Moves in words: what a press did, and what to do next."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.rules import DEALS, Deal, Discard, Move, Position, Release, Shift, Store
from bot.ui.words import FACES, listed, say, say_count


def narrate(steps: Sequence[tuple[Position, Move]]) -> str:
    """What a press did: its move or deal, and then every card that it discarded."""
    taken = [FACES[_card(before, move)] for before, move in steps if isinstance(move, Discard)]
    did = [_done(before, move) for before, move in steps if not isinstance(move, Discard)]
    if not did:
        return say("Discarded {cards}.", cards=listed(taken))
    if taken:
        did.append(say("Auto-discarded {cards}.", cards=listed(taken)))
    return " ".join(did)


def _done(position: Position, move: Shift | Store | Release | Deal) -> str:
    if isinstance(move, Deal):
        return say("Dealt {cards}.", cards=_next_deal(position))
    if isinstance(move, Store):
        return say("Moved {card} to the reserve.", card=_card(position, move))
    if isinstance(move, Release):
        return say("Moved {card} from the reserve into the gap.", card=position.reserve)
    return say("Moved {card} into the gap.", card=_card(position, move))


def narrate_undo(steps: Sequence[tuple[Position, Move]]) -> str:
    """What an undo did: where dealt or moved cards went back to, and which discards came back."""
    did, moved = [], None
    for before, move in reversed(steps):
        if isinstance(move, Deal):
            did.append(say("↩️ {cards} went back to the stock.", cards=_next_deal(before)))
        elif isinstance(move, Release):
            did.append(say("↩️ {card} went back to the reserve.", card=(moved := before.reserve)))
        elif not isinstance(move, Discard):
            moved = _card(before, move)
            did.append(say("↩️ {card} went back to its column.", card=moved))
    taken = [_card(before, move) for before, move in steps if isinstance(move, Discard)]
    if others := [card for card in taken if card != moved]:
        did.append(_came_back(others))
    return "\n".join(did)


def _next_deal(position: Position) -> str:
    return " ".join([FACES[card] for card in position.stock[:4]])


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
