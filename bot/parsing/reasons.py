"""Why typed text was refused. The names in a comment are that reason's facts."""

from enum import auto

from bot.refusals import Reason


class InputReason(Reason):
    UNREAD_LENGTH = auto()
    NEEDS_UNIT = auto()
    MONTHS_VARY = auto()
    DECIMAL_OR_MINUTES = auto()  # hours, digits

    UNREAD_DAY = auto()  # today
    NOT_IN_CALENDAR = auto()
    DAY_OR_MONTH = auto()  # one, other
    DAYS_DISAGREE = auto()  # day
    WHICH_WEEK = auto()  # one, other
    WEEKDAY_OR_MONTH = auto()  # word

    UNREAD_START = auto()
    UNKNOWN_WORD = auto()  # typed
    NEEDS_TIME = auto()
    NOT_A_TIME = auto()
    DATE_OR_TIME = auto()
    TIME_OR_WAIT = auto()  # time, wait
    MORNING_OR_EVENING = auto()  # time
    WRONG_PART_OF_DAY = auto()  # time
    WHOSE_TODAY = auto()  # here, there
    OUT_OF_SEASON = auto()  # abbreviation, current, zone, day
    TIME_SKIPPED = auto()  # time, day
    TIME_REPEATED = auto()  # time, day
    PASSED = auto()  # moment, zone

    UNKNOWN_ZONE = auto()
    NEAR_ZONE = auto()  # zone
    SEVERAL_ZONES = auto()  # one, other
    PLACES_DISAGREE = auto()  # one, other
    NO_SUCH_OFFSET = auto()

    NOT_A_DEAL = auto()  # most
    DEAL_OUT_OF_RANGE = auto()  # most
    FINGERPRINT = auto()
    GAME_OR_DEAL = auto()  # number
