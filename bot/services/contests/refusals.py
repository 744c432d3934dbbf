"""Why a daily, a duel or a tournament is refused."""

from enum import auto

from bot.refusals import Reason


class ContestReason(Reason):
    UNKNOWN = auto()
    NOT_INVITED = auto()
    CANCELLED = auto()
    CLOSED = auto()
    NOT_STARTED = auto()
    ATTEMPT_SPENT = auto()
    DID_NOT_PLAY = auto()
    ROLE_NEEDED = auto()
    HIDDEN_CANNOT_BE_REMINDED = auto()
    NOT_YOUR_GAME = auto()
    HIDDEN_CANNOT_SHARE = auto()
    ALREADY_SHARED = auto()
    DAY_TO_COME = auto()
    NO_DAILY_THEN = auto()


class DuelReason(Reason):
    ONESELF = auto()
    GUEST_IS_SILENT = auto()
    TOO_MANY_UNTAKEN = auto()
    NOT_YOUR_REMATCH = auto()
    RIVAL_GONE = auto()
    ELSEWHERE = auto()
    OWN_CHALLENGE = auto()
    FOR_ANOTHER = auto()
    ALREADY_DUELLING = auto()
    NOT_YOURS_TO_CALL_OFF = auto()
    TAKEN = auto()
    NO_LONGER_OPEN = auto()


class TournamentReason(Reason):
    BAD_NAME = auto()
    BAD_DESCRIPTION = auto()
    BAD_DEALS = auto()
    BAD_LENGTH = auto()
    START_TOO_FAR = auto()
    NAME_TAKEN = auto()
    TOO_MANY_RUNNING = auto()
    NO_SUCH_NAME = auto()
    SEVERAL_FIT = auto()
    CANNOT_END_EARLY = auto()
    ALREADY_OVER = auto()
    NOT_YET_STARTED = auto()
