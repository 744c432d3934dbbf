"""Why a tournament cannot be created, found or stopped, in words."""

from bot.services.contests.refusals import TournamentReason
from bot.ui.words import Wordings, moment, say, say_count

WORDINGS: Wordings = {
    TournamentReason.BAD_NAME: lambda most: say(
        "A tournament needs a name of 1 to {most} characters.", most=most
    ),
    TournamentReason.BAD_DESCRIPTION: lambda most: say(
        "A description has at most {most} characters.", most=most
    ),
    TournamentReason.BAD_DEALS: lambda most: say("A tournament has 1 to {most} games.", most=most),
    TournamentReason.BAD_LENGTH: lambda: say("A tournament lasts from 5 minutes to 30 days."),
    TournamentReason.START_TOO_FAR: lambda starts: say(
        "That start, {when}, is more than 90 days away.", when=moment(starts, "f")
    ),
    TournamentReason.NAME_TAKEN: lambda: say(
        "A tournament of that name is already running. Pick another name."
    ),
    TournamentReason.TOO_MANY_RUNNING: lambda most: say(
        "A server can have {most} tournaments at once. End or cancel one first.", most=most
    ),
    TournamentReason.NO_SUCH_NAME: lambda: say(
        "No tournament here has that name. `/tournament list` shows them."
    ),
    TournamentReason.SEVERAL_FIT: lambda count: say_count(
        "{count} tournament fits that name. Pick it from the list as you type.",
        "{count} tournaments fit that name. Pick one from the list as you type.",
        count,
    ),
    TournamentReason.CANNOT_END_EARLY: lambda: say("Only a tournament can be ended early."),
    TournamentReason.ALREADY_OVER: lambda: say("That tournament is already over."),
    TournamentReason.NOT_YET_STARTED: lambda: say(
        "That tournament has not started. `/tournament cancel` calls it off."
    ),
}
