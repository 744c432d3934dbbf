"""The refusals of services/contests, in words."""

from bot.services.contests.refusals import ContestReason, DuelReason, TournamentReason
from bot.ui.words import Wordings, moment, say, say_count

WORDINGS: Wordings = {
    ContestReason.UNKNOWN: lambda: say("That contest is not stored in this server."),
    ContestReason.NOT_INVITED: lambda: say(
        "That duel is between two others. `/duel` starts your own."
    ),
    ContestReason.CANCELLED: lambda: say("That contest was cancelled."),
    ContestReason.CLOSED: lambda: say("That contest has closed."),
    ContestReason.NOT_STARTED: lambda starts: say(
        "It starts {when}. Press Play again then.", when=moment(starts)
    ),
    ContestReason.ATTEMPT_SPENT: lambda: say(
        "You entered this before deleting your data, and there is only one attempt each."
    ),
    ContestReason.DID_NOT_PLAY: lambda: say("You did not play that daily."),
    ContestReason.NOT_YOUR_GAME: lambda: say("You can only share a game of your own."),
    ContestReason.ROLE_NEEDED: lambda role: say(
        "That tournament is for members with the role {role}.", role=f"<@&{role}>"
    ),
    ContestReason.HIDDEN_CANNOT_BE_REMINDED: lambda: say(
        "A moderator has hidden you in this server, so I can't mention you in reminders."
    ),
    ContestReason.HIDDEN_CANNOT_SHARE: lambda: say(
        "A moderator has hidden you from this server's leaderboards, so I can't share your result."
    ),
    ContestReason.ALREADY_SHARED: lambda: say("You have already shared this game."),
    ContestReason.DAY_TO_COME: lambda day, today: say(
        "{day} is still to come. Today is {today} here.", day=day, today=today
    ),
    ContestReason.NO_DAILY_THEN: lambda day: say(
        "No daily was dealt here on {day}. Pick a day from the list.", day=day
    ),
    DuelReason.ONESELF: lambda: say(
        "You can't duel yourself. Name someone else, or leave the challenge open."
    ),
    DuelReason.GUEST_IS_SILENT: lambda: say(
        "They haven't taken up your last two challenges. Give it an hour."
    ),
    DuelReason.TOO_MANY_UNTAKEN: lambda most: say(
        "{most} challenges an hour can go untaken. Try again later.", most=most
    ),
    DuelReason.NOT_YOUR_REMATCH: lambda: say(
        "A rematch is for those two. `/duel` starts your own."
    ),
    DuelReason.RIVAL_GONE: lambda: say(
        "Your opponent has deleted their data. `/duel` makes a new challenge."
    ),
    DuelReason.OWN_CHALLENGE: lambda: say(
        "This is your own challenge. Someone else has to accept it."
    ),
    DuelReason.FOR_ANOTHER: lambda: say(
        "That challenge is for someone else. `/duel` makes your own."
    ),
    DuelReason.ALREADY_DUELLING: lambda: say(
        "Finish your other duel first: `/duel` brings it back."
    ),
    DuelReason.NOT_YOURS_TO_CALL_OFF: lambda: say(
        "Only the challenger, or the one challenged, can call it off."
    ),
    DuelReason.TAKEN: lambda: say(
        "That challenge has already been accepted. `/duel` makes your own."
    ),
    DuelReason.NO_LONGER_OPEN: lambda: say(
        "That challenge is no longer open. `/duel` makes a new one."
    ),
    TournamentReason.BAD_NAME: lambda most: say(
        "A tournament needs a name of 1 to {most} characters.", most=most
    ),
    TournamentReason.BAD_DESCRIPTION: lambda most: say(
        "A description has at most {most} characters.", most=most
    ),
    TournamentReason.BAD_DEALS: lambda most: say("A tournament has 1 to {most} deals.", most=most),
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
