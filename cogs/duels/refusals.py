"""Why a challenge or its answer is refused, in words."""

from bot.services.contests.refusals import DuelReason
from bot.ui.words import Wordings, marked

WORDINGS: Wordings = {
    DuelReason.ONESELF: marked(
        "You can't duel yourself. Name someone else, or leave the challenge open."
    ),
    DuelReason.GUEST_IS_SILENT: marked(
        "They haven't taken up your last two challenges. Give it an hour."
    ),
    DuelReason.TOO_MANY_UNTAKEN: marked(
        "{most} challenges an hour can go untaken. Try again later."
    ),
    DuelReason.NOT_YOUR_REMATCH: marked("A rematch is for those two. `/duel` starts your own."),
    DuelReason.ELSEWHERE: marked("That duel belongs to another chat. `/duel` starts one here."),
    DuelReason.RIVAL_GONE: marked(
        "Your opponent has deleted their data. `/duel` makes a new challenge."
    ),
    DuelReason.OWN_CHALLENGE: marked("This is your own challenge. Someone else has to accept it."),
    DuelReason.FOR_ANOTHER: marked("That challenge is for someone else. `/duel` makes your own."),
    DuelReason.ALREADY_DUELLING: marked("Finish your other duel first: `/duel` brings it back."),
    DuelReason.NOT_YOURS_TO_CALL_OFF: marked(
        "Only the challenger, or the one challenged, can call it off."
    ),
    DuelReason.TAKEN: marked("That challenge has already been accepted. `/duel` makes your own."),
    DuelReason.NO_LONGER_OPEN: marked("That challenge is no longer open. `/duel` makes a new one."),
}
