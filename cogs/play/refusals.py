"""The refusals of services/play, in words."""

from bot.engine.variants import VARIANTS
from bot.services.play.refusals import PlayReason
from bot.ui.wording.advice import because
from bot.ui.words import Wordings, marked, moment, say

WORDINGS: Wordings = {
    PlayReason.GAME_GONE: marked("That game is no longer stored. `/play` starts a new one."),
    PlayReason.ILLEGAL_MOVE: because,
    PlayReason.ACE_IS_STUCK: marked(
        "{card} can't go. Aces never leave, and there is no gap to move it into."
    ),
    PlayReason.CARD_IS_STUCK: marked(
        "{card} can't go. No higher card of its suit is on top, "
        "and there is no gap to move it into."
    ),
    PlayReason.NOTHING_TO_DISCARD: marked(
        "There is nothing to discard: no two top cards share a suit."
    ),
    PlayReason.NOTHING_TO_UNDO: marked("There is nothing to undo yet."),
    PlayReason.TOO_MANY_MOVES: marked(
        "A game is limited to {most} moves, and this one has reached that. "
        "You can still undo or give up."
    ),
    PlayReason.NO_HINTS: marked("Hints are for practice games."),
    PlayReason.CANNOT_SWITCH: marked(
        "Only a ranked game of your own, outside any contest, can become practice."
    ),
    PlayReason.NO_SUCH_GAME: marked(
        "There is no game {game} here that you may open. `/history` lists yours."
    ),
    PlayReason.STILL_PLAYING: marked("Game {game} is still being played."),
    PlayReason.ANOTHER_IN_PROGRESS: marked(
        "You have started another game since. Finish that one or give it up first."
    ),
    PlayReason.ON_A_SCORECARD: marked(
        "That result stands on a scorecard, so it is final. Retry plays the same cards again."
    ),
    PlayReason.CLASSIC_ONLY: marked("That is only for games under the classic rules."),
    PlayReason.UNGRADED: lambda variant: say(
        "{rules} has no levels of difficulty: leave `difficulty` out.",
        rules=say(VARIANTS[variant].title),
    ),
    PlayReason.NO_PUZZLE_THERE: marked("I found no ending in that game that could have been won."),
    PlayReason.NO_MISTAKE_THERE: marked(
        "That game has changed since, and has no mistake there. Press Review again."
    ),
    PlayReason.DAMAGED: marked("That game's stored moves are damaged, so I can't show them."),
    PlayReason.SEALED: lambda closes: say(
        "Others can still play that shuffle, so it stays sealed until it closes {when}.",
        when=moment(closes),
    ),
}
