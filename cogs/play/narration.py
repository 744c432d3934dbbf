"""Moves in words: what a press did, what the coach advises, and why."""

from collections.abc import Sequence

from bot.engine.reasons import Flaw, Motive, Why
from bot.engine.rules import DEALS, Deal, Discard, Move, Position, Shift
from bot.ui.words import FACES, listed, marked, say, say_count

_WHY: dict[Flaw | Motive, str] = {
    Flaw.NOT_A_SEED: marked(
        "A seed is a deal number from 1 to {most}, or exactly 32 hex digits (0-9, a-f)."
    ),
    Flaw.DEAL_OUT_OF_RANGE: marked("Deal numbers run from 1 to {most}."),
    Flaw.NOT_A_MOVE: marked("A move is a column from 1 to 4, a pair like 1-2, or d."),
    Flaw.ALREADY_WON: marked("The game is already won."),
    Flaw.STOCK_EMPTY: marked("The stock is empty: all twelve deals are out."),
    Flaw.NO_CARD: marked("Column {column} has no card."),
    Flaw.NOT_A_GAP: marked("Column {column} is not a gap."),
    Flaw.ACE_STAYS: marked("Aces are high and never leave."),
    Flaw.NOT_OUTRANKED: marked("No other column shows a higher card of that suit."),
    Motive.OUTRANKED: marked("The {higher} outranks it."),
    Motive.OPENS_GAP: marked("The {higher} outranks it, and that opens a gap."),
    Motive.FREES_ACE_BELOW: marked("The {higher} outranks it, and that frees the {under}."),
    Motive.UNCOVERS_LOWER: marked("That uncovers the {under}, which the {higher} clears."),
    Motive.UNCOVERS_HIGHER: marked("That uncovers the {under}, which clears the {lower}."),
    Motive.KEEPS_GAP: marked("That uncovers the {under} and leaves a gap for the next move."),
    Motive.NOTHING_LEFT: marked(
        "No move clears another card, so this ends the game as well as any."
    ),
    Motive.ACE_TO_FOOT: marked("An ace never leaves, so it belongs at a column's foot."),
    Motive.FREES_ACE: marked("That frees the {under}."),
    Motive.HIGH_CARD: marked(
        "A high card is hard to clear, and there it no longer blocks the {under}."
    ),
    Motive.DIGS: marked("That leaves one card fewer to clear before you reach the {under}."),
    Motive.FLASH: marked("Four different suits are showing, so only new cards can help."),
    Motive.NOTHING_COVERED: marked("Nothing can be discarded, and no card is covered."),
    Motive.GAP_LEFT_OPEN: marked("No move into a gap looks better than leaving it open."),
}


def because(why: Why | None) -> str:
    assert why, "the engine gives a reason with every hint and refusal"
    # Deal numbers are typed without separators.
    return say(_WHY[why.code], **{n: str(v) if n == "most" else v for n, v in why.facts.items()})


def narrate(steps: Sequence[tuple[Position, Move]]) -> str:
    """What a press did: at most one deal or move, then every card that it discarded."""
    position, first = steps[0]
    taken = [FACES[p.columns[move.column][-1]] for p, move in steps if isinstance(move, Discard)]
    if isinstance(first, Discard):
        return say("Discarded {cards}.", cards=listed(taken))
    if isinstance(first, Shift):
        card = position.columns[first.column][-1]
        did = say("Moved {card} into the gap.", card=card)
    else:
        did = say("Dealt {cards}.", cards=" ".join([FACES[card] for card in position.stock[:4]]))
    return f"{did} {say('Auto-discarded {cards}.', cards=listed(taken))}" if taken else did


def narrate_undo(steps: Sequence[tuple[Position, Move]]) -> str:
    """What came back."""
    position, first = steps[0]
    if isinstance(first, Deal):
        dealt = " ".join([FACES[card] for card in position.stock[:4]])
        return say("↩️ {cards} went back to the stock.", cards=dealt)
    cards = dict.fromkeys(
        FACES[before.columns[move.column][-1]]
        for before, move in steps
        if not isinstance(move, Deal)
    )
    return say_count(
        "↩️ {cards} came back.", "↩️ {cards} came back.", len(cards), cards=listed(cards)
    )


def instruction(position: Position, move: Move) -> str:
    """The move as a sentence. Cards are named, as the board numbers no columns."""
    if isinstance(move, Deal):
        return say("Deal.")
    card = position.columns[move.column][-1]
    if isinstance(move, Discard):
        return say("Discard {card}.", card=card)
    if len(position.gaps) > 1:
        return say("Move {card} into the marked gap.", card=card)
    return say("Move {card} into the gap.", card=card)


def marked_gap(position: Position, move: Move | None) -> int | None:
    """The gap that `instruction` speaks of, where the picture has to show which."""
    return move.gap if isinstance(move, Shift) and len(position.gaps) > 1 else None


def deed(position: Position, move: Move | None) -> str:
    """What a player did there. None stands for stopping."""
    if move is None:
        return say("The game stopped here.")
    if isinstance(move, Deal) and position.discards:
        cards = listed(FACES[position.columns[column][-1]] for column in position.discards)
        return say("Dealt over {cards}.", cards=cards)
    if isinstance(move, Deal):
        return say("Dealt with a gap open.") if position.gaps else say("Dealt.")
    return narrate([(position, move)])


def stage(position: Position) -> str:
    dealt = DEALS - position.deals_left
    return say("After deal {deal}", deal=dealt) if dealt else say("At the opening")
