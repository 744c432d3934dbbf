"""Puzzles: the endings of real classic games, played with the last deals face up."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from math import inf

from bot.engine.coach import autoplay
from bot.engine.records import format_record, positions_of, replay
from bot.engine.rules import (
    COLUMNS,
    DEAL,
    DEALS,
    Discard,
    Move,
    Position,
    Shift,
    discard_all,
    play,
)
from bot.engine.search.depth_first import OutOfBudgetError
from bot.engine.search.endings import (
    any_win,
    best_effort,
    digging_can_win,
    greedy_chance,
    shortest_win,
)
from bot.engine.search.lines import line_from
from bot.engine.search.table import Row, Table, encode, pack, rows_of

WARM_UP = 0
LEVELS = (WARM_UP, 1, 2, 3)
"""A level is the number of deals left, but for the warm-up, which has one."""
MOST_SHIFTS = {WARM_UP: 3, 1: 4, 2: 5, 3: 5}
"""By level, the most moves into gaps that a fresh puzzle may need."""

_MOST_GREEDY_CHANCE = 0.25
# In positions: to prove a win or that there is none, to do so as a game ends, to shorten a win.
_PROOF_BUDGET = 20_000
_GLANCE_BUDGET = 2_000
_SHORTENING_BUDGET = 5_000
_PLAY_OUT_WIDTH = 200  # tables kept at each deal


class Trick(StrEnum):
    """What a solution needs, from the simplest."""

    DIG = auto()  # moving a card off another
    LONE = auto()  # moving a column's only card
    HOLD = auto()  # keeping a card that could be discarded


@dataclass(frozen=True, slots=True)
class Puzzle:
    """An ending that can be won. `moves` lead to it from the shuffle's opening."""

    seed: str
    moves: tuple[Move, ...]
    level: int

    @property
    def record(self) -> str:
        return format_record(self.seed, self.moves)

    @property
    def position(self) -> Position:
        return replay(self.seed, self.moves)


def winning_line(position: Position) -> tuple[Move, ...]:
    """A short win from here, which takes every discard if it can. Empty if none is found.

    Making the line's first move and asking again never leads in a circle.
    """
    table, rows = _packed(position)
    try:
        if not (proof := any_win(table, rows, _PROOF_BUDGET)):
            return ()
    except OutOfBudgetError:
        proof = []
    path = (
        shortest_win(table, rows, _SHORTENING_BUDGET, holds_back=False)
        or shortest_win(table, rows, _SHORTENING_BUDGET, holds_back=True)
        or proof
    )
    return line_from(position, path)


def find(seed: str, level: int) -> Puzzle | None:
    """The ending of the coach's game on this shuffle, if it makes a good puzzle.

    It starts with a gap and no discard, and a short line that takes every discard wins it.
    In a warm-up that line only digs. At the other levels digging never wins, and greed seldom.
    """
    if level not in LEVELS:
        raise ValueError(f"A puzzle's level is 0, 1, 2 or 3, not {level}.")
    game = autoplay(seed)
    made = len(_until(game, max(level, 1)))
    position = replay(seed, game[:made])
    while position.discards and game[made] != DEAL:
        position, made = play(position, game[made]), made + 1
    if position.discards or not position.gaps or not _can_be_won(position):
        return None
    table, rows = _packed(position)
    if level == WARM_UP:
        if not _turns_on_first_dig(position):
            return None
    elif digging_can_win(table, rows) or greedy_chance(table, rows) > _MOST_GREEDY_CHANCE:
        return None
    path = shortest_win(table, rows, _SHORTENING_BUDGET, holds_back=False)
    needed = sum(isinstance(move, Shift) for move in line_from(position, path))
    return Puzzle(seed, game[:made], level) if path and needed <= MOST_SHIFTS[level] else None


def trick_needed(position: Position) -> Trick:
    """The hardest thing that the solution from this position does."""
    trick = Trick.DIG
    for move in winning_line(position):
        if position.discards and not isinstance(move, Discard):
            return Trick.HOLD
        if isinstance(move, Shift) and len(position.columns[move.column]) == 1:
            trick = Trick.LONE
        position = play(position, move)
    return trick


def is_lost(position: Position, budget: int | None = None) -> bool:
    """Whether it is proved that no win is left. A `budget` that runs out is `OutOfBudgetError`."""
    if position.is_over:
        return not position.is_won
    try:
        return not any_win(*_packed(position), budget or _PROOF_BUDGET)
    except OutOfBudgetError:
        if budget:
            raise
        return False


def play_out(position: Position, budget: int | None = None) -> Position:
    """The end of the game after good play from here, which takes every discard.

    A `budget` that runs out is `OutOfBudgetError`.
    """
    path = best_effort(*_packed(position), _PLAY_OUT_WIDTH, budget or inf)
    for move in line_from(position, path):
        position = play(position, move)
    return position


def fresh(level: int, seeds: Iterable[str]) -> Iterator[Puzzle]:
    """The puzzles of this level among these shuffles, found one at a time."""
    return (puzzle for seed in seeds if (puzzle := find(seed, level)))


def from_game(seed: str, moves: Sequence[Move]) -> Puzzle | None:
    """The latest ending of a lost classic game that a quick search proves could have been won.

    It starts just after a deal, with the discards taken unless the win needs one of them kept.
    """
    positions = positions_of(seed, moves)
    if not (winnable := list(_winnable_endings(positions))):
        return None
    made = winnable[-1]
    settled, discards = discard_all(positions[made])
    start = (*moves[:made], *(discards if _can_be_won(settled) else ()))
    return Puzzle(seed, start, settled.deals_left)


def has_puzzle(positions: Sequence[Position]) -> bool:
    """Whether `from_game` finds a puzzle in the game that `positions_of` gave these for."""
    return any(_winnable_endings(positions))


def _winnable_endings(positions: Sequence[Position]) -> Iterator[int]:
    """How many moves lead to each ending of a lost game that has a quick win, earliest first."""
    if positions[-1].is_won:
        return
    stocks = [len(position.stock) for position in positions]
    for level in reversed(LEVELS[1:]):
        if level < positions[-1].deals_left:
            return
        table, rows = _packed(positions[made := stocks.index(4 * level)])
        with suppress(OutOfBudgetError):
            if not any_win(table, rows, _GLANCE_BUDGET):
                # The later endings came of this one, so they are lost too.
                return
            yield made


def _turns_on_first_dig(position: Position) -> bool:
    """Whether digging wins, but not after dealing at once, nor after half the first moves."""
    covering = [column for column in COLUMNS if len(position.columns[column]) > 1]
    digs: list[Move] = [Shift(column, gap) for column in covering for gap in position.gaps]
    winning = [move for move in [*digs, DEAL] if digging_can_win(*_packed(play(position, move)))]
    is_choice = DEAL not in winning and 0 < len(winning) <= len(digs) / 2
    return is_choice and trick_needed(position) is Trick.DIG


def _until(moves: Sequence[Move], deals_left: int) -> tuple[Move, ...]:
    """The moves up to and including the deal after which that many are left."""
    deals = [index for index, move in enumerate(moves) if move == DEAL]
    return tuple(moves[: deals[DEALS - deals_left - 1] + 1])


def _packed(position: Position) -> tuple[Table, list[Row]]:
    return pack(position.columns), rows_of(encode(position.stock))


def _can_be_won(position: Position) -> bool:
    try:
        return bool(any_win(*_packed(position), _GLANCE_BUDGET))
    except OutOfBudgetError:
        return False
