"""The refusals of services/results, in words."""

from bot.services.results.refusals import ResultsReason
from bot.ui.words import Wordings, marked

WORDINGS: Wordings = {
    ResultsReason.OTHERS_NEED_A_SERVER: marked(
        "Other players' statistics are kept by server. Ask in one that has the bot."
    ),
    ResultsReason.PLAYER_HIDDEN: marked(
        "A moderator has hidden that player from this server's boards."
    ),
    ResultsReason.GAMES_SEALED: marked("The games are shown once it has closed."),
}
