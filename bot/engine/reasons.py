"""Why the engine refuses or advises something, as a code with its facts.

The bot words these in each player's language. The English here is for programs and for the
command line: it is what the errors, `Hint.reason` and `Verdict.explanation` hold.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from bot.engine.cards import Card, face


class Flaw(StrEnum):
    """What is wrong with a seed or a move."""

    NOT_A_SEED = auto()
    DEAL_OUT_OF_RANGE = auto()
    NOT_A_MOVE = auto()
    ALREADY_WON = auto()
    STOCK_EMPTY = auto()
    NO_CARD = auto()
    NOT_A_GAP = auto()
    ACE_STAYS = auto()
    NOT_OUTRANKED = auto()


class Motive(StrEnum):
    """Why the coach makes a move."""

    OUTRANKED = auto()
    OPENS_GAP = auto()
    FREES_ACE_BELOW = auto()
    UNCOVERS_LOWER = auto()
    UNCOVERS_HIGHER = auto()
    KEEPS_GAP = auto()
    NOTHING_LEFT = auto()
    ACE_TO_FOOT = auto()
    FREES_ACE = auto()
    HIGH_CARD = auto()
    DIGS = auto()
    FLASH = auto()
    NOTHING_COVERED = auto()
    GAP_LEFT_OPEN = auto()


_ENGLISH: dict[Flaw | Motive, str] = {
    Flaw.NOT_A_SEED: (
        "A seed is a deal number from 1 to {most}, or exactly 32 hex digits (0-9, a-f)."
    ),
    Flaw.DEAL_OUT_OF_RANGE: "Deal numbers run from 1 to {most}.",
    Flaw.NOT_A_MOVE: "A move is a column from 1 to 4, a pair like 1-2, or d.",
    Flaw.ALREADY_WON: "The game is already won.",
    Flaw.STOCK_EMPTY: "The stock is empty: all twelve deals are out.",
    Flaw.NO_CARD: "Column {column} has no card.",
    Flaw.NOT_A_GAP: "Column {column} is not a gap.",
    Flaw.ACE_STAYS: "Aces are high and never leave.",
    Flaw.NOT_OUTRANKED: "No other column shows a higher card of that suit.",
    Motive.OUTRANKED: "The {higher} outranks it.",
    Motive.OPENS_GAP: "The {higher} outranks it, and that opens a gap.",
    Motive.FREES_ACE_BELOW: "The {higher} outranks it, and that frees the {under}.",
    Motive.UNCOVERS_LOWER: "That uncovers the {under}, which the {higher} clears.",
    Motive.UNCOVERS_HIGHER: "That uncovers the {under}, which clears the {lower}.",
    Motive.KEEPS_GAP: "That uncovers the {under} and leaves a gap for the next move.",
    Motive.NOTHING_LEFT: "No move clears another card, so this ends the game as well as any.",
    Motive.ACE_TO_FOOT: "An ace never leaves, so it belongs at a column's foot.",
    Motive.FREES_ACE: "That frees the {under}.",
    Motive.HIGH_CARD: "A high card is hard to clear, and there it no longer blocks the {under}.",
    Motive.DIGS: "That leaves one card fewer to clear before you reach the {under}.",
    Motive.FLASH: "Four different suits are showing, so only new cards can help.",
    Motive.NOTHING_COVERED: "Nothing can be discarded, and no card is covered.",
    Motive.GAP_LEFT_OPEN: "No move into a gap looks better than leaving it open.",
}


@dataclass(frozen=True, slots=True)
class Why:
    code: Flaw | Motive
    facts: Mapping[str, Card | int] = field(default_factory=dict)

    def __str__(self) -> str:
        shown = {name: face(it) if isinstance(it, Card) else it for name, it in self.facts.items()}
        return _ENGLISH[self.code].format_map(shown)


class ReasonedError(ValueError):
    """`why` is set whenever the engine itself raised it."""

    why: Why | None = None

    @classmethod
    def of(cls, flaw: Flaw, **facts: int) -> Self:
        error = cls(str(why := Why(flaw, facts)))
        error.why = why
        return error
