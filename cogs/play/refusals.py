"""The refusals of services/play, in words."""

from bot.engine.variants import VARIANTS
from bot.services.play.refusals import PlayReason
from bot.ui.wording.advice import because
from bot.ui.words import Wordings, moment, say

WORDINGS: Wordings = {
    PlayReason.GAME_GONE: lambda: say("That game is no longer stored. `/play` starts a new one."),
    PlayReason.ILLEGAL_MOVE: because,
    PlayReason.ACE_IS_STUCK: lambda card: say(
        "{card} can't go. Aces never leave, and there is no gap to move it into.", card=card
    ),
    PlayReason.CARD_IS_STUCK: lambda card: say(
        "{card} can't go. No higher card of its suit is on top, "
        "and there is no gap to move it into.",
        card=card,
    ),
    PlayReason.NOTHING_TO_DISCARD: lambda: say(
        "There is nothing to discard: no two top cards share a suit."
    ),
    PlayReason.NOTHING_TO_UNDO: lambda: say("There is nothing to undo yet."),
    PlayReason.TOO_MANY_MOVES: lambda most: say(
        "A game is limited to {most} moves, and this one has reached that. "
        "You can still undo or give up.",
        most=most,
    ),
    PlayReason.NO_HINTS: lambda: say("Hints are for practice games."),
    PlayReason.CANNOT_SWITCH: lambda: say(
        "Only a ranked game of your own, outside any contest, can become practice."
    ),
    PlayReason.NO_SUCH_GAME: lambda game: say(
        "There is no game {game} here that you may open. `/history` lists yours.", game=game
    ),
    PlayReason.STILL_PLAYING: lambda game: say("Game {game} is still being played.", game=game),
    PlayReason.ANOTHER_IN_PROGRESS: lambda: say(
        "You have started another game since. Finish that one or give it up first."
    ),
    PlayReason.ON_A_SCORECARD: lambda: say(
        "That result stands on a scorecard, so it is final. Retry plays the same cards again."
    ),
    PlayReason.CLASSIC_ONLY: lambda: say("That is only for games under the classic rules."),
    PlayReason.UNGRADED: lambda variant: say(
        "{rules} has no levels of difficulty: leave `difficulty` out.",
        rules=say(VARIANTS[variant].title),
    ),
    PlayReason.NO_PUZZLE_THERE: lambda: say(
        "I found no ending in that game that could have been won."
    ),
    PlayReason.NO_MISTAKE_THERE: lambda: say(
        "That game has changed since, and has no mistake there. Press Review again."
    ),
    PlayReason.DAMAGED: lambda: say("That game's stored moves are damaged, so I can't show them."),
    PlayReason.SEALED: lambda closes: say(
        "Others can still play that shuffle, so it stays sealed until it closes {when}.",
        when=moment(closes),
    ),
}
