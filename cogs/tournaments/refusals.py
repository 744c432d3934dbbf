"""Why a tournament cannot be created, found or stopped, in words."""

from bot.services.contests.refusals import TournamentReason
from bot.ui.words import Wordings, marked, moment, say, say_count

WORDINGS: Wordings = {
    TournamentReason.BAD_NAME: marked("A tournament needs a name of 1 to {most} characters."),
    TournamentReason.BAD_DESCRIPTION: marked("A description has at most {most} characters."),
    TournamentReason.BAD_DEALS: marked("A tournament has 1 to {most} games."),
    TournamentReason.BAD_LENGTH: marked("A tournament lasts from 5 minutes to 30 days."),
    TournamentReason.START_TOO_FAR: lambda starts: say(
        "That start, {when}, is more than 90 days away.", when=moment(starts, "f")
    ),
    TournamentReason.NAME_TAKEN: marked(
        "A tournament of that name is already running. Pick another name."
    ),
    TournamentReason.TOO_MANY_RUNNING: marked(
        "A server can have {most} tournaments at once. End or cancel one first."
    ),
    TournamentReason.NO_SUCH_NAME: marked(
        "No tournament here has that name. `/tournament list` shows them."
    ),
    TournamentReason.SEVERAL_FIT: lambda count: say_count(
        "{count} tournament fits that name. Pick it from the list as you type.",
        "{count} tournaments fit that name. Pick one from the list as you type.",
        count,
    ),
    TournamentReason.CANNOT_END_EARLY: marked("Only a tournament can be ended early."),
    TournamentReason.ALREADY_OVER: marked("That tournament is already over."),
    TournamentReason.NOT_YET_STARTED: marked(
        "That tournament has not started. `/tournament cancel` calls it off."
    ),
}
