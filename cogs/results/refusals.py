"""The refusals of services/results, in words."""

from bot.services.results.refusals import ResultsReason
from bot.ui.words import Wordings, say

WORDINGS: Wordings = {
    ResultsReason.OTHERS_NEED_A_SERVER: lambda: say(
        "Other players' statistics are kept by server. Ask in one that has the bot."
    ),
    ResultsReason.PLAYER_HIDDEN: lambda: say(
        "A moderator has hidden that player from this server's boards."
    ),
    ResultsReason.GAMES_SEALED: lambda: say("The games are shown once it has closed."),
}
