"""Puzzles: the endings of real classic games, played with the last deals face up."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from bot.engine.coach import autoplay
from bot.engine.ideas import idea
from bot.engine.records import format_record, positions_of, replay
from bot.engine.rules import DEAL, DEALS, Move, Position, Shift, discard_all, play
from bot.engine.search.depth_first import OutOfBudgetError
from bot.engine.search.endings import (
    any_win,
    digging_can_win,
    greedy_chance,
    is_walled_in,
    shortest_win,
)
from bot.engine.search.lines import line_from
from bot.engine.search.table import Row, Table, encode, pack, rows_of

__all__ = [
    "LEVELS",
    "Outlook",
    "Puzzle",
    "find",
    "fresh",
    "from_game",
    "has_puzzle",
    "idea",
    "outlook",
]

LEVELS = (1, 2, 3)
MOST_SHIFTS = {1: 4, 2: 5, 3: 5}
"""By level, the most moves into gaps that a fresh puzzle may need."""

_MOST_GREEDY_CHANCE = 0.25
# In positions: to prove a win or that there is none, to do so as a game ends, to shorten a win.
_PROOF_BUDGET = 20_000
_GLANCE_BUDGET = 2_000
_SHORTENING_BUDGET = 5_000


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`moves` lead to the puzzle's first position, which has `level` deals left."""

    seed: str
    moves: tuple[Move, ...]
    level: int

    @property
    def record(self) -> str:
        return format_record(self.seed, self.moves)

    @property
    def position(self) -> Position:
        return replay(self.seed, self.moves)


@dataclass(frozen=True, slots=True)
class Outlook:
    """Whether a win is left. "no-win" is a proof; "unknown" means that the budget ran out."""

    status: Literal["won", "no-win", "unknown"]
    line: tuple[Move, ...] = ()


def outlook(position: Position) -> Outlook:
    """A short win from here, which takes every discard if it can.

    Making the line's first move and asking again never leads in a circle.
    """
    table, rows = _packed(position)
    try:
        if not (proof := any_win(table, rows, _PROOF_BUDGET)):
            return Outlook("no-win")
    except OutOfBudgetError:
        proof = []
    path = (
        shortest_win(table, rows, _SHORTENING_BUDGET, holds_back=False)
        or shortest_win(table, rows, _SHORTENING_BUDGET, holds_back=True)
        or proof
    )
    return Outlook("won", line_from(position, path)) if path else Outlook("unknown")


def find(seed: str, level: int) -> Puzzle | None:
    """The ending of the coach's game on this shuffle, if it makes a good puzzle.

    It starts with a gap and no discard. A short line that takes every discard wins it, but no
    line does that only digs, and greed seldom does.
    """
    if level not in LEVELS:
        raise ValueError(f"A puzzle's level is 1, 2 or 3, not {level}.")
    game = autoplay(seed)
    made = len(_until(game, level))
    position = replay(seed, game[:made])
    while position.discards and game[made] != DEAL:
        position, made = play(position, game[made]), made + 1
    if position.discards or not position.gaps or not _can_be_won(position):
        return None
    table, rows = _packed(position)
    if digging_can_win(table, rows) or greedy_chance(table, rows) > _MOST_GREEDY_CHANCE:
        return None
    path = shortest_win(table, rows, _SHORTENING_BUDGET, holds_back=False)
    needed = sum(isinstance(move, Shift) for move in line_from(position, path))
    return Puzzle(seed, game[:made], level) if path and needed <= MOST_SHIFTS[level] else None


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
    for level in reversed(LEVELS):
        if level < positions[-1].deals_left:
            return
        table, rows = _packed(positions[made := stocks.index(4 * level)])
        with suppress(OutOfBudgetError):
            if is_walled_in(table, rows) or not any_win(table, rows, _GLANCE_BUDGET):
                # The later endings came of this one, so they are lost too.
                return
            yield made


def _until(moves: Sequence[Move], level: int) -> tuple[Move, ...]:
    """The moves up to and including the deal after which `level` are left."""
    deals = [index for index, move in enumerate(moves) if move == DEAL]
    return tuple(moves[: deals[DEALS - level - 1] + 1])


def _packed(position: Position) -> tuple[Table, list[Row]]:
    return pack(position.columns), rows_of(encode(position.stock))


def _can_be_won(position: Position) -> bool:
    try:
        return bool(any_win(*_packed(position), _GLANCE_BUDGET))
    except OutOfBudgetError:
        return False
