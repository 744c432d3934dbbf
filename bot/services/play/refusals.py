"""Why a move, a hint or a look at a game is refused."""

from enum import auto

from bot.refusals import Reason


class PlayReason(Reason):
    GAME_GONE = auto()
    ILLEGAL_MOVE = auto()
    ACE_IS_STUCK = auto()
    CARD_IS_STUCK = auto()
    NOTHING_TO_DISCARD = auto()
    NOTHING_TO_UNDO = auto()
    TOO_MANY_MOVES = auto()
    NO_HINTS = auto()
    CANNOT_SWITCH = auto()
    NO_SUCH_GAME = auto()
    STILL_PLAYING = auto()
    ANOTHER_IN_PROGRESS = auto()
    ON_A_SCORECARD = auto()
    CLASSIC_ONLY = auto()
    UNGRADED = auto()
    NO_PUZZLE_THERE = auto()
    NO_MISTAKE_THERE = auto()
    DAMAGED = auto()
    SEALED = auto()
