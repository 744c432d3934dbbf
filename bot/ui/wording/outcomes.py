"""How a game went: why it ended, and squares that can be shown while its cards are secret."""

from bot.engine.records import parse_moves
from bot.engine.rules import Deal, Discard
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


def squares(game: Game) -> str:
    """The game's row of squares, and why it stopped if it did."""
    lines = [discard_row(game), *stop_lines(game)]
    if game.is_void:
        lines.append(say("It does not count, as its contest was cancelled."))
    return "\n".join(lines)


def discard_row(game: Game) -> str:
    """A square for each deal, by its discards. It names no card."""
    discards = [0]
    for move in parse_moves(game.moves):
        if isinstance(move, Deal):
            discards.append(0)
        elif isinstance(move, Discard):
            discards[-1] += 1
    # The opening goes with the first deal, to fit a phone's line.
    counts = [sum(discards[:2]), *discards[2:]]
    row = "".join("⬛🟨🟩🟪"[min((taken + 1) // 2, 3)] for taken in counts)
    return row if game.was_completed else row + stop_mark(game)
