"""A game as a line of coloured squares, which can be shown while its deal is still secret."""

from bot.engine.records import parse_moves
from bot.engine.rules import Deal, Discard
from bot.storage.games import Game
from bot.ui.wording import outcomes
from bot.ui.words import say


def squares(game: Game) -> str:
    """The game's row of squares, and why it stopped if it did."""
    lines = [discard_row(game), *outcomes.stop_lines(game)]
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
    return row if game.was_completed else row + outcomes.stop_mark(game)
