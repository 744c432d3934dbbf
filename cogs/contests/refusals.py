"""The refusals of services/contests, in words."""

from bot.services.contests.refusals import ContestReason
from bot.ui.words import Wordings, marked, moment, say

WORDINGS: Wordings = {
    ContestReason.UNKNOWN: marked("That contest is not stored in this server."),
    ContestReason.NOT_INVITED: marked("That duel is between two others. `/duel` starts your own."),
    ContestReason.CANCELLED: marked("That contest was cancelled."),
    ContestReason.CLOSED: marked("That contest has closed."),
    ContestReason.NOT_STARTED: lambda starts: say(
        "It starts {when}. Press Play again then.", when=moment(starts)
    ),
    ContestReason.ATTEMPT_SPENT: marked(
        "You entered this before deleting your data, and there is only one attempt each."
    ),
    ContestReason.DID_NOT_PLAY: marked("You did not play that daily."),
    ContestReason.NOT_YOUR_GAME: marked("You can only share a game of your own."),
    ContestReason.ROLE_NEEDED: lambda role: say(
        "That tournament is for members with the role {role}.", role=f"<@&{role}>"
    ),
    ContestReason.HIDDEN_CANNOT_BE_REMINDED: marked(
        "A moderator has hidden you in this server, so I can't mention you in reminders."
    ),
    ContestReason.HIDDEN_CANNOT_SHARE: marked(
        "A moderator has hidden you from this server's leaderboards, so I can't share your result."
    ),
    ContestReason.ALREADY_SHARED: marked("You have already shared this game."),
    ContestReason.DAY_TO_COME: marked("{day} is still to come. Today is {today} here."),
    ContestReason.NO_DAILY_THEN: marked(
        "No daily was dealt here on {day}. Pick a day from the list."
    ),
}
