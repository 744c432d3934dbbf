"""The reason that both coaches give for a move that uncovers a card and so opens a discard."""

from bot.engine.reasons import Motive, Why
from bot.engine.rules import AnyPosition


def discard_uncovered(after: AnyPosition, column: int) -> Why | None:
    """How the card now on top of that column goes, or clears another. None if it does neither."""
    under = after.columns[column][-1]
    if higher := after.beaten_by(column):
        return Why(Motive.UNCOVERS_LOWER, {"under": under, "higher": higher})
    for lower in (after.columns[index][-1] for index in after.discards):
        if lower.suit == under.suit:
            return Why(Motive.UNCOVERS_HIGHER, {"under": under, "lower": lower})
    return None
