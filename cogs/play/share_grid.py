"""A game as a line of coloured squares, which can be shown while its deal is still secret."""

from bot.engine.records import parse_moves
from bot.engine.rules import Deal, Discard
from bot.storage.games import Game
from bot.ui.wording import outcomes
from bot.ui.words import say

_KEY = "⬛\xa00 🟨\xa01–2 🟩\xa03–4 🟪\xa05+"


def squares(game: Game) -> str:
    """A square for each deal, by its discards, and a legend. It names no card."""
    discards = [0]
    for move in parse_moves(game.moves):
        if isinstance(move, Deal):
            discards.append(0)
        elif isinstance(move, Discard):
            discards[-1] += 1
    # The opening goes with the first deal, to fit a phone's line.
    counts = [sum(discards[:2]), *discards[2:]]
    marks = "".join("⬛🟨🟩🟪"[min((taken + 1) // 2, 3)] for taken in counts)
    marks += "" if game.was_completed else outcomes.stop_mark(game)
    notes = [say("*Discards per deal:* {key}", key=_KEY), *outcomes.stop_lines(game)]
    notes += [say("Void: its contest was cancelled.")] * game.is_void
    return "\n".join([marks, *notes])
