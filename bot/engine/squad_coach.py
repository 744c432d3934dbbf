"""Hints for Firing Squad, and par. The coach plays for a win first, and for few uses second.

It is told which cards are still to come, never in what order.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, permutations
from math import inf

from bot.engine.cards import ACE, Card
from bot.engine.coach import ACE_TO_FOOT, NOTHING_LEFT, Hint, discard_uncovered, explain, why_dig
from bot.engine.rules import (
    DEAL,
    Column,
    Move,
    Position,
    Release,
    Shift,
    Store,
    discard_all,
    opening,
    play,
)
from bot.engine.search.squad_tables import SquadRoute, packed, routes
from bot.engine.search.squad_worth import AT_END, AT_START, BEST_OUTCOME, best_first, blend, outcome
from bot.engine.search.table import TOP, Table, bits_of, deal, encode, rows_of
from bot.engine.seeds import deck_for
from bot.engine.variants import Variant
from bot.sentences import Sentence

# These keep a hint quick on the rare table that has thousands of ways to go.
_MOST_TABLES = 500
_SHORTLIST = 3
_MOST_AFTER_LAST_DEAL = 30
_ORDERS = 24  # of the last four cards


def hint(columns: tuple[Column, ...], reserve: Card | None, unseen: frozenset[Card]) -> Hint:
    """The best move in a game that is not over, and one sentence on what it gains."""
    position = Position(columns, stock=(), reserve=reserve, has_reserve=True)
    if position.discards:
        move = discard_all(position)[1][0]
        why = explain(Position(columns, stock=()), move, is_last_round=not unseen)
    elif plan := _plan(position, unseen):
        move, why = plan[0], _why_move(position, plan, unseen)
    else:
        move, why = DEAL, _why_deal(position)
    return Hint(move, why)


def autoplay(seed: str) -> tuple[Move, ...]:
    """The game that following every hint gives."""
    return _play_out(seed)[1]


def par(seed: str) -> int | None:
    """The uses of the reserve with which the coach wins this shuffle. None if it loses."""
    end, moves = _play_out(seed)
    return count_uses(moves) if end.is_won else None


def count_uses(moves: Sequence[Move]) -> int:
    """How many of the moves put a card into the reserve."""
    return sum(isinstance(move, Store) for move in moves)


def can_clear_more(position: Position) -> bool:
    """Whether any moves in a Firing Squad game lead to a discard without another deal."""
    start = packed(position)
    return any(route.cards_left < start.cards_left for route in routes(start.table, start.reserve))


def routes_from(position: Position) -> list[SquadRoute]:
    """The ways to play the rest of a turn that the coach looks at, those of fewest uses first."""
    start = packed(position)
    return list(islice(routes(start.table, start.reserve), _MOST_TABLES))


def best_route(candidates: Sequence[SquadRoute], unseen: frozenset[Card]) -> SquadRoute:
    """The route that the coach prefers, or the first of equals."""
    if len(candidates) == 1 or not unseen:
        return min(candidates, key=lambda route: (route.cards_left, route.uses))
    to_come = sorted(encode(unseen))
    ranked = best_first(candidates, bits_of(to_come), blend(AT_START, AT_END, len(unseen) // 4))
    if len(unseen) > 4:
        return next(ranked, candidates[0])
    free: list[SquadRoute] = []
    full: list[SquadRoute] = []
    for route in ranked:
        (full if route.reserve else free).append(route)
    return _best_for_last_deal(free[:_SHORTLIST] + full[:_SHORTLIST] or candidates[:1], to_come)


def with_discards(position: Position, moves: Sequence[Move]) -> tuple[Position, list[Move]]:
    """Make the moves, taking every discard before and after each. Gives all that were made."""
    position, made = discard_all(position)
    for move in moves:
        position, discards = discard_all(play(position, move))
        made += [move, *discards]
    return position, made


def _play_out(seed: str) -> tuple[Position, tuple[Move, ...]]:
    position, moves = discard_all(opening(deck_for(seed), Variant.FIRING_SQUAD))
    while not position.is_over:
        plan = _plan(position, frozenset(position.stock))
        position, made = with_discards(position, plan[:1] or [DEAL])
        moves += made
    return position, tuple(moves)


def _plan(position: Position, unseen: frozenset[Card]) -> tuple[Move, ...]:
    """The moves to make before the next deal, on a table with no discard open.

    Making the first and asking again cannot loop. A move brings no table nearer than it brings the
    goal, so the goal stays, or a better one is found. A search that was cut short gives no such
    promise, and may only uncover a card, which no move undoes before the next deal.
    """
    found = routes_from(position)
    if len(found) == _MOST_TABLES:
        found = [route for route in found[1:] if _uncovers(found[0], route.moves[0])]
    elif not unseen:
        found = [route for route in found if route.ends_game]
    return best_route(found, unseen).moves


def _uncovers(start: SquadRoute, move: Move) -> bool:
    return isinstance(move, Shift | Store) and start.table[move.column] > TOP


def _best_for_last_deal(shortlist: Sequence[SquadRoute], last_cards: list[int]) -> SquadRoute:
    """The route whose outcomes, over all orders of the last four cards, fall least short."""
    rows = rows_of(sum(permutations(last_cards), ()))
    best, least = shortlist[0], inf
    for route in shortlist:
        shortfall: float = _ORDERS * route.uses
        for row in rows:
            if shortfall >= least:
                break
            shortfall += BEST_OUTCOME - _last_outcome(deal(route.table, row), route.reserve)
        if shortfall < least:
            best, least = route, shortfall
    return best


@lru_cache(maxsize=4 * _SHORTLIST * _ORDERS)  # each move towards a table weighs the same again
def _last_outcome(table: Table, reserve: int) -> float:
    """The best that can be made of a table once the stock is gone."""
    best = -inf
    for ending in islice(routes(table, reserve), _MOST_AFTER_LAST_DEAL):
        best = max(best, outcome(ending))
        if best > 0:  # a win, and no later route has fewer uses
            break
    return best


def _why_move(position: Position, plan: Sequence[Move], unseen: frozenset[Card]) -> Sentence:
    """Names the first card that the plan clears, if it clears any."""
    move, after = plan[0], play(position, plan[0])
    assert isinstance(move, Shift | Store | Release)
    cleared = with_discards(position, plan)[0].foundation
    if not (cleared or unseen):
        return Sentence(NOTHING_LEFT)
    if isinstance(move, Release):
        return _why_release(after, move.gap)
    if not after.columns[move.column]:
        # Storing a lone card is only worth a use if another card takes its gap.
        if not isinstance(following := next(iter(plan[1:]), None), Shift):
            return Sentence(
                "That opens a gap, and the {card} can wait in the reserve.",
                card=position.columns[move.column][-1],
            )
        card = after.columns[following.column][-1]
        if cleared:
            return Sentence(
                "That opens a gap for the {card}, on the way to clearing the {goal}.",
                card=card,
                goal=cleared[0],
            )
        return Sentence("That opens a gap for the {card}.", card=card)
    if why := discard_uncovered(after, move.column):
        return why
    under = after.columns[move.column][-1]
    if cleared:
        return Sentence(
            "That uncovers the {under}, on the way to clearing the {goal}.",
            under=under,
            goal=cleared[0],
        )
    if isinstance(move, Shift):
        return explain(Position(position.columns, stock=()), move, is_last_round=False)
    return why_dig(under)


def _why_release(after: Position, column: int) -> Sentence:
    if higher := after.beaten_by(column):
        return Sentence("Back in a column, it can go: the {higher} outranks it.", higher=higher)
    if after.discards:
        return Sentence(
            "Back in a column, it clears the {lower}.", lower=after.columns[after.discards[0]][-1]
        )
    is_ace = after.columns[column][-1].rank == ACE
    return Sentence(ACE_TO_FOOT) if is_ace else Sentence("That frees the reserve for another card.")


def _why_deal(position: Position) -> Sentence:
    """Says what stands against clearing more. The coach leaves no discard that costs no use."""
    start, *others = routes_from(position)
    clearing = [route for route in others if route.cards_left < start.cards_left]
    if not clearing:
        return Sentence("No move leads to a discard before the next deal.")
    if all(route.reserve for route in clearing):
        return Sentence("More could be cleared, but only by leaving a card stuck in the reserve.")
    return Sentence("Dealing saves a use: nothing more can be cleared without one.")
