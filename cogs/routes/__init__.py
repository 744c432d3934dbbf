"""Each route that a screen links to from outside its handler's module: its name and arguments."""

from cogs.routes import (
    contests,
    daily,
    duels,
    play,
    puzzles,
    results,
    server,
    together,
    tournaments,
)

__all__ = [
    "contests",
    "daily",
    "duels",
    "play",
    "puzzles",
    "results",
    "server",
    "together",
    "tournaments",
]
