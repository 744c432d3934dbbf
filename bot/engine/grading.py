"""Grade a deal by how far sensible players who cannot see the stock agree on it."""

from dataclasses import dataclass
from enum import StrEnum
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bot.engine.records import replay
from bot.engine.rules import COLUMNS, Move
from bot.engine.search.evaluation import pick_table
from bot.engine.search.graders import ONE_MOVE_PLAYERS, PLANNERS, SCREENING_PLAYERS, Grader
from bot.engine.search.lines import line_from
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.strategies import LEFTMOST_FILLER, Strategy, gap_filler, play_out
from bot.engine.search.table import BARE, Row, Table, count, encode, is_won, rows_of
from bot.engine.seeds import deck_for


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Graded:
    """A shuffle's grade, and moves that win it."""

    grade: Grade
    line: tuple[Move, ...]


class _WinRanges(NamedTuple):
    """The least and most wins: of the hasty players' 16 games, the planners' 40, and each one's 8.

    One figure for all would call a deal medium that some kinds always win and the others never.
    """

    hasty: tuple[int, int]
    planners: tuple[int, int]
    each_planner: tuple[int, int]


_WIN_RANGES = {
    Grade.EASY: _WinRanges(hasty=(8, 16), planners=(29, 40), each_planner=(3, 8)),
    Grade.MEDIUM: _WinRanges(hasty=(2, 12), planners=(9, 22), each_planner=(0, 7)),
    Grade.HARD: _WinRanges(hasty=(0, 10), planners=(1, 7), each_planner=(0, 3)),
}
_GAMES_EACH = 8
_HOPELESS_CARDS_LEFT = 9
_THOUGHTLESS_GAMES = 20
_MAX_THOUGHTLESS_WINS = 3


def grade(seed: str) -> Graded | None:
    """The deal's grade and a winning line, or None if it fits no grade. Always the same answer."""
    rows = rows_of(encode(deck_for(seed)))
    random = Random(seed)
    win = _first_win(rows, random)
    if not win or _wins_game(LEFTMOST_FILLER, rows):
        return None
    level = _agreed_grade(rows, random)
    if not level or not _takes_thought(rows, random):
        return None
    if level is Grade.EASY and not _wins_game(_coach, rows):
        return None
    return Graded(level, line_from(replay(seed), win[1:]))


def quick_win(seed: str) -> tuple[Move, ...]:
    """The line that `grade` gives, or nothing. Every deal that any release has graded has one."""
    win = _first_win(rows_of(encode(deck_for(seed))), Random(seed))
    return line_from(replay(seed), win[1:]) if win else ()


def _first_win(rows: list[Row], random: Random) -> list[Table] | None:
    """A quick player's winning game, if any. Gives up soon, as nearly every shuffle is hopeless."""
    for player in SCREENING_PLAYERS:
        path = play_out(BARE, rows, player(random))
        if is_won(path[-1]):
            return path
        if count(path[-1]) >= _HOPELESS_CARDS_LEFT:
            break
    return None


def _agreed_grade(rows: list[Row], random: Random) -> Grade | None:
    """The grade whose band the graders' wins fit. They stop playing once none can."""
    hasty = sum(_count_wins(grader, rows, random) for grader in ONE_MOVE_PLAYERS)
    fitting = {
        level: it for level, it in _WIN_RANGES.items() if it.hasty[0] <= hasty <= it.hasty[1]
    }
    total = 0
    for played, grader in enumerate(PLANNERS, start=1):
        if not fitting:
            break
        total += (wins := _count_wins(grader, rows, random))
        at_best = total + _GAMES_EACH * (len(PLANNERS) - played)
        fitting = {
            level: band
            for level, band in fitting.items()
            if band.each_planner[0] <= wins <= band.each_planner[1]
            and band.planners[0] <= at_best
            and total <= band.planners[1]
        }
    return next(iter(fitting), None)


def _count_wins(grader: Grader, rows: list[Row], random: Random) -> int:
    """A grader's wins in eight games. Each reorders the columns, to vary which gap is filled."""
    orders = (itemgetter(*random.sample(COLUMNS, len(COLUMNS))) for _ in range(_GAMES_EACH))
    return sum(_wins_game(grader(random), list(map(order, rows))) for order in orders)


def _coach(table: Table, to_come: int) -> Table:
    return pick_table(reachable_tables(table), to_come)


def _wins_game(player: Strategy, rows: list[Row]) -> bool:
    return is_won(play_out(BARE, rows, player)[-1])


def _takes_thought(rows: list[Row], random: Random) -> bool:
    """Whether filling gaps at random seldom wins."""
    careless = gap_filler(lambda _card, _after: random.random())
    wins = sum(_wins_game(careless, rows) for _ in range(_THOUGHTLESS_GAMES))
    return wins <= _MAX_THOUGHTLESS_WINS
