"""Where games on the same shuffle went different ways. These searches run in the worker."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from statistics import fmean, mode
from typing import NamedTuple, Self

from bot.engine import coaches
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import DEAL, Move, Position, Shift, Store, play
from bot.engine.squad_coach import count_uses
from bot.engine.variants import VARIANTS, Variant

LEAST_PLAYERS = 3  # with two, each would know what the other did
MOST_CHOICES = 4  # with TALLEST_COLUMN, so that the answer fits a phone's screen
TALLEST_COLUMN = 5
CLEAR_GAP = 5  # cards, or uses of the reserve, between the best choice's results and the worst's
CLEAR_SHARE = 0.5  # of the variance in those players' results, that the choice must account for


class Branch(NamedTuple):
    """One choice at a turning point, and how those who made it finished, on average."""

    move: str
    players: int
    won: int
    score: float
    uses: float


class TurningPoint(NamedTuple):
    moves: str  # that lead to it
    branches: list[Branch]

    def to_json(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        moves, branches = json.loads(stored)
        return cls(moves, [Branch(*branch) for branch in branches])


class Difference(NamedTuple):
    """Where better games went another way: after `made` moves, `agreeing` of them chose `move`."""

    made: int
    move: Move
    agreeing: int


class Visit(NamedTuple):
    """What one game did in one position."""

    moves: Sequence[Move]
    made: int
    choice: Hashable  # the same for the same card, whichever gap it took, and for all discards
    left: Hashable  # the table that it left for the next deal, in any order of columns
    end: Position

    @property
    def move(self) -> Move:
        return self.moves[self.made]

    @property
    def uses(self) -> int:
        return count_uses(self.moves)


def find(seed: str, variant: Variant, games: Sequence[str]) -> TurningPoint | None:
    """The position whose choice did most to spread the results, if any clearly mattered."""
    best, most = None, 0.0
    for position, visits in _visits_by_position(seed, variant, games).items():
        if len(visits) < LEAST_PLAYERS or max(map(len, position.columns)) > TALLEST_COLUMN:
            continue
        groups = [
            [visit for visit in visits if visit.choice == choice]
            for choice in dict.fromkeys(visit.choice for visit in visits)
        ]
        tables = {mode(visit.left for visit in group) for group in groups}
        if len(groups) > MOST_CHOICES or len(tables) < 2:  # one table: the same moves, reordered
            continue
        merits, everyone = [fmean(map(_merit, it)) for it in groups], list(map(_merit, visits))
        mean = fmean(everyone)
        weight = sum(len(g) * (merit - mean) ** 2 for g, merit in zip(groups, merits, strict=True))
        spread = sum((merit - mean) ** 2 for merit in everyone)
        is_clear = max(merits) - min(merits) >= CLEAR_GAP and weight >= CLEAR_SHARE * spread
        if is_clear and weight > most:
            # In the order of the columns, so that the buttons do not give the answer away.
            branches = sorted(map(_branch, groups))
            best = TurningPoint(format_moves(visits[0].moves[: visits[0].made]), branches)
            most = weight
    return best


def compare(seed: str, variant: Variant, own: str, better: Sequence[str]) -> Difference | None:
    """The choice at which most of the better games went another way."""
    theirs, found = _visits_by_position(seed, variant, better), []
    for position, visit in visits_of(seed, variant, own).items():
        others = theirs.get(position, [])
        for choice, agreeing in Counter(other.choice for other in others).most_common(1):
            if choice != visit.choice and 2 * agreeing > len(others):
                move = next(other.move for other in others if other.choice == choice)
                found.append(Difference(visit.made, move, agreeing))
    return max(found, key=lambda it: it.agreeing, default=None)


def coach_result(seed: str, variant: Variant) -> tuple[int, int]:
    """The coach's score, and its uses of the reserve."""
    moves = coaches.autoplay(VARIANTS[variant], seed)
    return replay(seed, moves, variant).score, count_uses(moves)


def visits_of(seed: str, variant: Variant, record: str) -> dict[Position, Visit]:
    """The game's last move in each position. The keys have no foundation, whose order varies."""
    moves = parse_moves(record)
    positions = list(accumulate(moves, play, initial=replay(seed, (), variant)))
    return dict(reversed(list(_visits_backwards(positions, moves))))


def choice_of(move: Move) -> Hashable:
    """A key that is equal for moves of one card to any gap, and for all discards."""
    return type(move).__name__, move.column if isinstance(move, Shift | Store) else None


def _visits_backwards(
    positions: Sequence[Position], moves: Sequence[Move]
) -> Iterator[tuple[Position, Visit]]:
    left, stored = positions[-1], 0
    for made in reversed(range(len(moves))):
        position, move = positions[made], moves[made]
        left, stored = (position, 0) if move == DEAL else (left, stored + isinstance(move, Store))
        table = (frozenset(left.columns), left.reserve, stored)
        visit = Visit(moves, made, choice_of(move), table, positions[-1])
        yield position._replace(foundation=()), visit


def _visits_by_position(
    seed: str, variant: Variant, games: Sequence[str]
) -> dict[Position, list[Visit]]:
    found = defaultdict(list)
    for record in games:
        with suppress(ValueError):  # a game that is damaged has no say
            for position, visit in visits_of(seed, variant, record).items():
                found[position].append(visit)
    return found


def _merit(visit: Visit) -> int:
    return visit.end.score - visit.uses


def _branch(group: Sequence[Visit]) -> Branch:
    return Branch(
        format_moves([group[0].move]),
        len(group),
        sum(visit.end.is_won for visit in group),
        fmean(visit.end.score for visit in group),
        fmean(visit.uses for visit in group),
    )
