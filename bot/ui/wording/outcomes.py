"""How a game ended, in words."""

from bot.sentences import marked
from bot.storage.games import Game
from bot.ui.words import say

_WHY_IT_ENDED = {
    "over": marked("No moves left"),
    "gave_up": marked("Given up"),
    "switched": marked("Turned into practice"),
    "timed_out": marked("Out of time"),
    "ended": marked("The tournament was ended early"),
    "cancelled": marked("The tournament was cancelled"),
    "damaged": marked("Its stored moves are damaged"),
}
_MARKS = {"gave_up": "🏳️", "switched": "🎓", "timed_out": "⌛"}


def why_it_ended(game: Game) -> str:
    """Why a game that was not won ended, in words."""
    if game.was_stopped and not game.traits.medals:
        return say("Cancelled before it was finished")
    return say(_WHY_IT_ENDED[_cause(game)])


def trophy(game: Game) -> str:
    """What follows the score of a game that was won."""
    return " 🏆" if game.outcome == "won" else ""


def stop_mark(game: Game) -> str:
    """The emoji for why a game stopped early. The white flag is only for giving up."""
    return _MARKS.get(_cause(game), "⏹️")


def stop_lines(game: Game) -> list[str]:
    """A line on why the game stopped early, or none if it was played to its end."""
    return [] if game.was_completed else [f"{stop_mark(game)} {why_it_ended(game)}"]


def _cause(game: Game) -> str:
    return (game.stopped if game.was_stopped else game.outcome) or "over"
