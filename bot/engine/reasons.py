"""Why the engine refuses or advises something, as a code with its facts.

The bot words these in each player's language. The English here is for programs and for the
command line: it is what the errors, `Hint.reason` and `Verdict.explanation` hold.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from bot.engine.cards import Card, face

HIGH_RANK = 11
"""A reason calls a jack or better a high card."""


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
    NOT_A_SQUAD_MOVE = auto()
    NO_RESERVE = auto()
    RESERVE_FULL = auto()
    RESERVE_EMPTY = auto()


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
    MAKES_GAP = auto()
    MAKES_GAP_FOR = auto()
    RETURNS_TO_GO = auto()
    RETURNS_TO_CLEAR = auto()
    FREES_RESERVE = auto()
    MAKES_GAP_TO_CLEAR = auto()
    DIGS_TO_CLEAR = auto()
    KEEPS_RESERVE = auto()
    SAVES_A_USE = auto()
    NOTHING_TO_CLEAR = auto()


class Fault(StrEnum):
    """What is wrong with a legal move that costs cards."""

    LEFT_DISCARD = auto()
    UNUSED_GAP = auto()
    BURIED_ACE = auto()
    FEWER_DISCARDS = auto()
    WASTED_GAP = auto()
    HIGH_CARD_IN_GAP = auto()
    WEAKER_TABLE = auto()


class Idea(StrEnum):
    """The key to a puzzle's solution."""

    HOLD_TO_CLEAR = auto()
    HOLD_BACK = auto()
    GAP_FOR_ACE = auto()
    BACK_IN_VIEW = auto()
    BOTH_GO = auto()
    GAP_FOR_CARD = auto()
    UNDER_COMING = auto()
    DIG = auto()
    ONLY_DISCARDS = auto()


_ENGLISH: dict[Flaw | Motive | Fault | Idea, str] = {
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
    Flaw.NOT_A_SQUAD_MOVE: "A move is a column from 1 to 4, a pair like 1-2, 2-r or r-3, or d.",
    Flaw.NO_RESERVE: "Only Firing Squad has a reserve.",
    Flaw.RESERVE_FULL: "The reserve holds one card, which leaves only for a gap.",
    Flaw.RESERVE_EMPTY: "The reserve is empty.",
    Motive.OUTRANKED: "The {higher} outranks it.",
    Motive.OPENS_GAP: "The {higher} outranks it, and that opens a gap.",
    Motive.FREES_ACE_BELOW: "The {higher} outranks it, and that frees the {under}.",
    Motive.UNCOVERS_LOWER: "That uncovers the {under}, which the {higher} clears.",
    Motive.UNCOVERS_HIGHER: "That uncovers the {under}, which clears the {lower}.",
    Motive.KEEPS_GAP: "That uncovers the {under} and leaves a gap for the next move.",
    Motive.NOTHING_LEFT: "Every card that can go has gone, and this brings the game to its end.",
    Motive.ACE_TO_FOOT: "An ace never leaves, so it belongs at a column's foot.",
    Motive.FREES_ACE: "That frees the {under}: an ace clears any other card of its suit.",
    Motive.HIGH_CARD: "A high card is hard to clear, and there it no longer blocks the {under}.",
    Motive.DIGS: "That takes a card off the {under}, so it comes into play sooner.",
    Motive.FLASH: "Four different suits are showing, so only new cards can help.",
    Motive.NOTHING_COVERED: "No card can go and none is covered, so only new cards can help.",
    Motive.GAP_LEFT_OPEN: "A card dealt into the gap covers nothing, and may open it again.",
    Motive.MAKES_GAP: "That opens a gap, and the {card} can wait in the reserve.",
    Motive.MAKES_GAP_FOR: "That opens a gap for the {card}.",
    Motive.RETURNS_TO_GO: "Back in a column, it can go: the {higher} outranks it.",
    Motive.RETURNS_TO_CLEAR: "Back in a column, it clears the {lower}.",
    Motive.FREES_RESERVE: "That frees the reserve for another card.",
    Motive.MAKES_GAP_TO_CLEAR: (
        "That opens a gap for the {card}, on the way to clearing the {goal}."
    ),
    Motive.DIGS_TO_CLEAR: "That uncovers the {under}, on the way to clearing the {goal}.",
    Motive.KEEPS_RESERVE: (
        "More could be cleared, but only by leaving a card stuck in the reserve."
    ),
    Motive.SAVES_A_USE: "Dealing saves a use: nothing more can be cleared without one.",
    Motive.NOTHING_TO_CLEAR: "No move leads to a discard before the next deal.",
    Fault.LEFT_DISCARD: "The {card} could go, and dealing covers it.",
    Fault.UNUSED_GAP: "The gap goes unused, and the deal fills it.",
    Fault.BURIED_ACE: "That leaves an ace on other cards, and they are stuck until it moves.",
    Fault.FEWER_DISCARDS: "Another move leads to more discards.",
    Fault.WASTED_GAP: "That clears nothing more, and uses up a gap.",
    Fault.HIGH_CARD_IN_GAP: "The {card} is high, so it shuts that gap for longer.",
    Fault.WEAKER_TABLE: "Another move leaves columns that are easier to clear.",
    Idea.HOLD_TO_CLEAR: "Keep the {card} although it could go: later it clears the {lower}.",
    Idea.HOLD_BACK: "Keep the {card} although it could go, and let the {coming} land on it.",
    Idea.GAP_FOR_ACE: "Have a gap ready where the {ace} will land.",
    Idea.BACK_IN_VIEW: (
        "Put the {card} where the {coming} will land: "
        "it comes back into view in time to clear the {lower}."
    ),
    Idea.BOTH_GO: "Put the {card} where the {coming} will land: both go, and that opens a gap.",
    Idea.GAP_FOR_CARD: "Have a gap ready where the {coming} will land, so that it covers nothing.",
    Idea.UNDER_COMING: "Put the {card} where the {coming} will land.",
    Idea.DIG: "Move the {card} into a gap to uncover the {under}.",
    Idea.ONLY_DISCARDS: "Take every discard: nothing more is needed.",
}


@dataclass(frozen=True, slots=True)
class Why:
    """A reason: its code, and the cards or numbers that its sentence names."""

    code: Flaw | Motive | Fault | Idea
    facts: Mapping[str, Card | int] = field(default_factory=dict)

    def __str__(self) -> str:
        shown = {name: face(it) if isinstance(it, Card) else it for name, it in self.facts.items()}
        return _ENGLISH[self.code].format_map(shown)


class ReasonedError(ValueError):
    """An error with a reason that can be translated. `why` is set if the engine raised it."""

    why: Why | None = None

    @classmethod
    def of(cls, flaw: Flaw, **facts: int) -> Self:
        error = cls(str(why := Why(flaw, facts)))
        error.why = why
        return error
