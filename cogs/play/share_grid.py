"""A game as a line of coloured squares, which can be shown while its deal is still secret."""

from bot.engine.records import parse_moves
from bot.engine.rules import Deal, Discard
from bot.storage.games import Game


def squares(game: Game) -> str:
    """A square for each deal, brighter for more discards. It names no card."""
    discards = [0]
    for move in parse_moves(game.moves):
        if isinstance(move, Deal):
            discards.append(0)
        elif isinstance(move, Discard):
            discards[-1] += 1
    # The opening goes with the first deal, to fit a phone's line.
    counts = [sum(discards[:2]), *discards[2:]]
    marks = "".join("⬛🟨🟩🟪"[min((taken + 1) // 2, 3)] for taken in counts)
    return marks if game.outcome in ("won", "over") else f"{marks}🏳️"
