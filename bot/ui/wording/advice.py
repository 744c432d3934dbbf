"""The engine's reasons in words: why a move is refused or advised, and a puzzle's idea."""

from bot.engine.reasons import Fault, Flaw, Idea, Motive, Why
from bot.ui.words import marked, say

_WHY: dict[Flaw | Motive | Fault | Idea, str] = {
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
        "Every card that can go has gone, and this brings the game to its end."
    ),
    Motive.ACE_TO_FOOT: marked("An ace never leaves, so it belongs at a column's foot."),
    Motive.FREES_ACE: marked("That frees the {under}: an ace clears any other card of its suit."),
    Motive.HIGH_CARD: marked(
        "A high card is hard to clear, and there it no longer blocks the {under}."
    ),
    Motive.DIGS: marked("That takes a card off the {under}, so it comes into play sooner."),
    Motive.FLASH: marked("Four different suits are showing, so only new cards can help."),
    Motive.NOTHING_COVERED: marked(
        "No card can go and none is covered, so only new cards can help."
    ),
    Motive.GAP_LEFT_OPEN: marked(
        "A card dealt into the gap covers nothing, and may open it again."
    ),
    Flaw.NOT_A_SQUAD_MOVE: marked(
        "A move is a column from 1 to 4, a pair like 1-2, 2-r or r-3, or d."
    ),
    Flaw.NO_RESERVE: marked("Only Firing Squad has a reserve."),
    Flaw.RESERVE_FULL: marked("The reserve holds one card, which leaves only for a gap."),
    Flaw.RESERVE_EMPTY: marked("The reserve is empty."),
    Motive.MAKES_GAP: marked("That opens a gap, and the {card} can wait in the reserve."),
    Motive.MAKES_GAP_FOR: marked("That opens a gap for the {card}."),
    Motive.RETURNS_TO_GO: marked("Back in a column, it can go: the {higher} outranks it."),
    Motive.RETURNS_TO_CLEAR: marked("Back in a column, it clears the {lower}."),
    Motive.FREES_RESERVE: marked("That frees the reserve for another card."),
    Motive.MAKES_GAP_TO_CLEAR: marked(
        "That opens a gap for the {card}, on the way to clearing the {goal}."
    ),
    Motive.DIGS_TO_CLEAR: marked("That uncovers the {under}, on the way to clearing the {goal}."),
    Motive.KEEPS_RESERVE: marked(
        "More could be cleared, but only by leaving a card stuck in the reserve."
    ),
    Motive.SAVES_A_USE: marked("Dealing saves a use: nothing more can be cleared without one."),
    Motive.NOTHING_TO_CLEAR: marked("No move leads to a discard before the next deal."),
    Fault.LEFT_DISCARD: marked("The {card} could go, and dealing covers it."),
    Fault.UNUSED_GAP: marked("The gap goes unused, and the deal fills it."),
    Fault.BURIED_ACE: marked(
        "That leaves an ace on other cards, and they are stuck until it moves."
    ),
    Fault.FEWER_DISCARDS: marked("Another move leads to more discards."),
    Fault.WASTED_GAP: marked("That clears nothing more, and uses up a gap."),
    Fault.HIGH_CARD_IN_GAP: marked("The {card} is high, so it shuts that gap for longer."),
    Fault.WEAKER_TABLE: marked("Another move leaves columns that are easier to clear."),
    Idea.HOLD_TO_CLEAR: marked(
        "Keep the {card} although it could go: later it clears the {lower}."
    ),
    Idea.HOLD_BACK: marked(
        "Keep the {card} although it could go, and let the {coming} land on it."
    ),
    Idea.GAP_FOR_ACE: marked("Have a gap ready where the {ace} will land."),
    Idea.BACK_IN_VIEW: marked(
        "Put the {card} where the {coming} will land: it comes back into view in time to clear "
        "the {lower}."
    ),
    Idea.BOTH_GO: marked(
        "Put the {card} where the {coming} will land: both go, and that opens a gap."
    ),
    Idea.GAP_FOR_CARD: marked(
        "Have a gap ready where the {coming} will land, so that it covers nothing."
    ),
    Idea.UNDER_COMING: marked("Put the {card} where the {coming} will land."),
    Idea.DIG: marked("Move the {card} into a gap to uncover the {under}."),
    Idea.ONLY_DISCARDS: marked("Take every discard: nothing more is needed."),
}


def because(why: Why | None) -> str:
    """The sentence for one of the engine's reasons."""
    assert why, "the engine gives a reason with every hint and refusal"
    # Deal numbers are typed without separators.
    return say(_WHY[why.code], **{n: str(v) if n == "most" else v for n, v in why.facts.items()})
