"""Why results are not shown."""

from enum import auto

from bot.refusals import Reason


class ResultsReason(Reason):
    OTHERS_NEED_A_SERVER = auto()
    PLAYER_HIDDEN = auto()
    GAMES_SEALED = auto()
