"""Why a challenge or its answer is refused, in words."""

from bot.services.contests.refusals import DuelReason
from bot.ui.words import Wordings, say

WORDINGS: Wordings = {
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
    DuelReason.ELSEWHERE: lambda: say(
        "That duel belongs to another chat. `/duel` starts one here."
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
}
