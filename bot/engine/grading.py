"""Grade a deal by how often sensible players who cannot see the stock win it."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bot.engine.judgement import promise
from bot.engine.lines import line_through
from bot.engine.players import play_out
from bot.engine.reach import blind
from bot.engine.rules import Move
from bot.engine.seeds import deck_for
from bot.engine.table import BARE, Table, count, encode, rows_of


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Graded:
    grade: Grade
    line: tuple[Move, ...]


def grade(seed: str) -> Graded | None:
    """The deal's grade and a winning line, or None if it fits no grade."""
    rows = rows_of(encode(deck_for(seed)))
    random = Random(seed)

    def player(table: Table, _deals_left: int) -> Table:
        return max(blind(table), key=lambda stop: promise(stop, 0) + random.random())

    wins = []
    for game in range(50):
        stops = play_out(BARE, rows, player)
        if count(stops[-1]) == 4:
            wins.append(stops)
        elif game == 6 and not wins:
            return None
    if len(wins) < 5:
        return None
    level = Grade.EASY if len(wins) >= 38 else Grade.MEDIUM if len(wins) >= 16 else Grade.HARD
    return Graded(level, line_through(seed, wins[0]))
