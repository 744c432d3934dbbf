"""Look back over a game for decisions that were clearly wrong on what the player could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev

from bot.engine.cards import Card
from bot.engine.coach import Hint, hint
from bot.engine.rules import Deal, Move, Position, Shift, discard_all, opening, play
from bot.engine.search.evaluation import best_stop
from bot.engine.search.reachable import blind
from bot.engine.search.strategies import Taste, planner, play_out
from bot.engine.search.table import Table, bits_of, count, encode, pack, rows_of
from bot.engine.seeds import deck_for

MAX_MISTAKES = 3
MIN_GAIN = 0.5

# Work is counted in deals played out, not in seconds, so that a review never changes.
_SCREENING_DEALS = 20_000
_CONFIRMING_DEALS = 60_000
_MAX_SAMPLES = 1500
# One-sided, this faults a move as good as the coach's about once in 700 tries.
_STANDARD_ERRORS = 3
_TASTE = Taste(ace_at_foot=1.5, king_at_foot=0.6, gap=0)
_PLAYER = planner(lambda stop, _to_come: _TASTE.rate(stop))


@dataclass(frozen=True, slots=True)
class Mistake:
    """`better` in place of `moves[index]` was worth `gain` more cards on average."""

    index: int
    better: Move
    gain: float
    reason: str


@dataclass(frozen=True, slots=True)
class MissedDiscards:
    """Cards that could have gone after `index` moves, when the player dealt or gave up."""

    index: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Review:
    mistakes: tuple[Mistake, ...]
    missed: tuple[MissedDiscards, ...]


@dataclass(frozen=True, slots=True)
class _Doubt:
    """A move that the coach would not have made, and the best table that each choice leads to."""

    index: int
    advice: Hint
    played: Table
    advised: Table
    unseen: list[int]


def review(seed: str, moves: Sequence[Move]) -> Review:
    """Judge a game, finished or not. Raises `IllegalMoveError` if the moves are not a game."""
    position = opening(deck_for(seed))
    doubts, missed = [], []
    for index, move in enumerate(moves):
        after = play(position, move)
        if isinstance(move, Deal) and position.discards:
            missed.append(_left_behind(index, position))
        elif doubt := _doubt(index, position, move):
            doubts.append(doubt)
        position = after
    if position.discards:
        missed.append(_left_behind(len(moves), position))
    return Review(_mistakes(doubts), tuple(missed))


def _left_behind(index: int, position: Position) -> MissedDiscards:
    cleared, _ = discard_all(position)
    return MissedDiscards(index, cleared.foundation[position.score :])


def _doubt(index: int, position: Position, move: Move) -> _Doubt | None:
    uncovers = isinstance(move, Shift) and len(position.columns[move.column]) > 1
    if not uncovers and not (isinstance(move, Deal) and position.gaps):
        return None
    advice = hint(position.columns, frozenset(position.stock))
    if advice.move == move:
        return None
    # Sorted, so that nothing past this line can depend on the order of the stock.
    unseen = sorted(encode(position.stock))
    played, advised = (_followed_up(position, choice, unseen) for choice in (move, advice.move))
    if sorted(played) == sorted(advised):
        return None
    return _Doubt(index, advice, played, advised, unseen)


def _followed_up(position: Position, move: Move, unseen: list[int]) -> Table:
    """The table left for the next deal if the move is followed up well."""
    if isinstance(move, Deal):
        return pack(position.columns)
    return best_stop(blind(pack(play(position, move).columns)), bits_of(unseen))


def _mistakes(doubts: list[_Doubt]) -> tuple[Mistake, ...]:
    """Shortlist on a few samples, then judge on fresh ones: the best of many is partly luck."""
    random = Random(0)
    shortlist = doubts
    if len(doubts) > MAX_MISTAKES:
        share = _SCREENING_DEALS // len(doubts)
        shortlist = sorted(doubts, key=lambda doubt: -fmean(_gains(doubt, share, random)))
        shortlist = sorted(shortlist[:MAX_MISTAKES], key=lambda doubt: doubt.index)
    mistakes = []
    for doubt in shortlist:
        gains = _gains(doubt, _CONFIRMING_DEALS // len(shortlist), random)
        gain = fmean(gains)
        if gain >= max(MIN_GAIN, _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))):
            mistakes.append(Mistake(doubt.index, doubt.advice.move, gain, doubt.advice.reason))
    return tuple(mistakes)


def _gains(doubt: _Doubt, deals: int, random: Random) -> list[int]:
    """How many more cards the advice clears, playing both tables through the same shuffles."""
    deals_a_sample = len(doubt.unseen) // 2 or 1
    gains = []
    for _ in range(min(_MAX_SAMPLES, max(2, deals // deals_a_sample))):
        rows = rows_of(sorted(doubt.unseen, key=lambda _: random.random()))
        played, advised = (
            count(play_out(table, rows, _PLAYER)[-1]) for table in (doubt.played, doubt.advised)
        )
        gains.append(played - advised)
    return gains
