"""Grade a deal by how often sensible players who cannot see the stock win it."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from statistics import fmean

from bot.engine.rules import Move
from bot.engine.search.graders import HASTY, PLANNERS, SCOUTS
from bot.engine.search.lines import line_through
from bot.engine.search.strategies import gap_filler, play_out
from bot.engine.search.table import ACES, BARE, Row, Table, count, encode, rows_of
from bot.engine.seeds import deck_for


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Graded:
    grade: Grade
    line: tuple[Move, ...]


# The least and most that the planners win, then the same for the hasty players; the first fit
# counts. One figure for both would call a deal medium that all planners win and all others lose.
_BANDS = {
    Grade.EASY: ((0.8, 1.0), (0.55, 1.0)),
    Grade.MEDIUM: ((0.1, 0.55), (0.15, 0.85)),
    Grade.HARD: ((0.03, 0.29), (0.0, 1.0)),
}
_GAMES_EACH = 8
_HOPELESS_CARDS_LEFT = 9
_THOUGHTLESS_GAMES = 20
_MAX_THOUGHTLESS_WINS = 3
_LEFTMOST_FILLER = gap_filler(lambda _card, _after: 0)


def grade(seed: str) -> Graded | None:
    """The deal's grade and a winning line, or None if it fits no grade. Always the same answer."""
    rows = rows_of(encode(deck_for(seed)))
    random = Random(seed)
    win = _first_win(rows, random)
    if not win or _is_won(play_out(BARE, rows, _LEFTMOST_FILLER)):
        return None
    shares = [
        fmean(
            _is_won(play_out(BARE, rows, member(random)))
            for member in group
            for _ in range(_GAMES_EACH)
        )
        for group in (PLANNERS, HASTY)
    ]
    for level, bands in _BANDS.items():
        if all(low <= share <= high for share, (low, high) in zip(shares, bands, strict=True)):
            if _takes_thought(rows, random):
                return Graded(level, line_through(seed, win[1:]))
            break
    return None


def quick_win(seed: str) -> tuple[Move, ...]:
    """The line that `grade` gives, or nothing. Every deal that any release has graded has one."""
    win = _first_win(rows_of(encode(deck_for(seed))), Random(seed))
    return line_through(seed, win[1:]) if win else ()


def _first_win(rows: list[Row], random: Random) -> list[Table] | None:
    """Give up soon: nearly every shuffle is hopeless, and another costs next to nothing."""
    for scout in SCOUTS:
        stops = play_out(BARE, rows, scout(random))
        if _is_won(stops):
            return stops
        if count(stops[-1]) >= _HOPELESS_CARDS_LEFT:
            break
    return None


def _is_won(stops: list[Table]) -> bool:
    return count(stops[-1]) == len(ACES)


def _takes_thought(rows: list[Row], random: Random) -> bool:
    careless = gap_filler(lambda _card, _after: random.random())
    wins = sum(_is_won(play_out(BARE, rows, careless)) for _ in range(_THOUGHTLESS_GAMES))
    return wins <= _MAX_THOUGHTLESS_WINS
