"""Find the turns of a Firing Squad game that could have gone better, on the cards then in view.

A turn runs from one deal to the next. One that was stopped partway is not judged.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bot.engine.records import positions_of
from bot.engine.rules import DEAL, Move, Position
from bot.engine.search.squad_tables import SquadRoute, packed
from bot.engine.search.table import in_order
from bot.engine.squad_coach import best_route, count_uses, routes_from
from bot.engine.variants import Variant


class TurnResult(NamedTuple):
    """What one way to play a turn comes to."""

    cleared: int
    uses: int
    reserve_free: bool


@dataclass(frozen=True, slots=True)
class MissedTurn:
    """The turn that began after `index` moves. `line` leads to `better`, discards left out."""

    index: int
    played: TurnResult
    better: TurnResult
    line: tuple[Move, ...]
    frees_reserve: bool
    """If not, it clears more cards, or as many with fewer uses."""


@dataclass(frozen=True, slots=True)
class TurnReview:
    """How many turns were judged, and those among them that could have gone better."""

    turns: int
    missed: tuple[MissedTurn, ...]


def review_turns(seed: str, moves: Sequence[Move], start: int = 0) -> TurnReview:
    """Judge the turns played after the first `start` moves. Raises as `rules.play` does."""
    positions = positions_of(seed, moves, Variant.FIRING_SQUAD)
    ends = [index for index in range(start, len(moves)) if moves[index] == DEAL]
    if positions[-1].is_over:
        ends.append(len(moves))
    missed = []
    for deal_before, end in pairwise([start - 1, *ends]):
        index = deal_before + 1
        played = packed(positions[end])._replace(uses=count_uses(moves[index:end]))
        position = positions[index]
        if better := _better_route(position, played):
            results = _result(position, played), _result(position, better)
            frees_reserve = bool(position.stock and played.reserve and not better.reserve)
            missed.append(MissedTurn(index, *results, better.moves, frees_reserve))
    return TurnReview(len(ends), tuple(missed))


def _better_route(position: Position, played: SquadRoute) -> SquadRoute | None:
    """The coach's pick of the routes that gain on the one played, unless it prefers that one.

    So a use that was spent on a better table, such as an ace at a column's foot, is no mistake.
    """
    found = routes_from(position)
    if position.stock:
        gaining = [route for route in found if _gains(route, played)]
    else:
        gaining = [route for route in found if route.ends_game]
    unseen = frozenset(position.stock)
    best = best_route([played, *gaining], unseen)
    # The coach weighs only a few routes closely. Playing as it does is never a miss.
    if best is played or (unseen and _are_alike(played, best_route(found, unseen))):
        return None
    return best


def _are_alike(one: SquadRoute, other: SquadRoute) -> bool:
    same_cards = (in_order(one.table), one.reserve) == (in_order(other.table), other.reserve)
    return same_cards and one.uses == other.uses


def _gains(route: SquadRoute, played: SquadRoute) -> bool:
    """Whether it frees the reserve, or else does better in cards or uses and no worse in either."""
    if bool(route.reserve) != bool(played.reserve):
        return not route.reserve
    savings = played.cards_left - route.cards_left, played.uses - route.uses
    return min(savings) >= 0 and max(savings) > 0


def _result(position: Position, route: SquadRoute) -> TurnResult:
    return TurnResult(packed(position).cards_left - route.cards_left, route.uses, not route.reserve)
