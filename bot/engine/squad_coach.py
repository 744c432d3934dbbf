"""Hints for Firing Squad. The coach is told which cards are still to come, never in what order."""

from itertools import permutations

from bot.engine.cards import ACE, Card
from bot.engine.coach import Hint, explain
from bot.engine.reasons import Motive, Why
from bot.engine.records import replay
from bot.engine.rules import (
    DEAL,
    AnyPosition,
    Column,
    Move,
    Position,
    Release,
    Shift,
    SquadPosition,
    Store,
    Variant,
    discard_all,
    play,
)
from bot.engine.search.squad_tables import Squad, cards_left, is_finished, routes, tidy
from bot.engine.search.squad_worth import AT_END, AT_START, blend, worth
from bot.engine.search.table import ACES, CODES, TOP, bits_of, deal, encode, pack, rows_of

# These keep a hint quick on the rare table that has thousands of ways to go.
_MOST_TABLES = 500
_SHORTLIST = 4
_MOST_AFTER_LAST_DEAL = 30


def hint(columns: tuple[Column, ...], reserve: Card | None, unseen: frozenset[Card]) -> Hint:
    """The best move in a game that is not over, and one sentence on why."""
    position = SquadPosition(columns, stock=(), reserve=reserve)
    if position.discards:
        move = discard_all(position)[1][0]
        why = explain(Position(columns, stock=()), move, is_last_round=not unseen)
    else:
        move, goal = _plan(_packed(position), unseen)
        why = _explain(position, move, goal, unseen)
    return Hint(move, str(why), why)


def autoplay(seed: str) -> tuple[Move, ...]:
    """The game that following every hint gives."""
    position, moves = discard_all(replay(seed, (), Variant.FIRING_SQUAD))
    while not position.is_over:
        move, _ = _plan(_packed(position), frozenset(position.stock))
        position, discards = discard_all(play(position, move))
        moves += [move, *discards]
    return tuple(moves)


def can_clear_more(position: AnyPosition) -> bool:
    """Whether any moves in a Firing Squad game lead to a discard without another deal."""
    start = _packed(position)
    return any(cards_left(stop) < cards_left(start) for stop in routes(start, _MOST_TABLES))


def _packed(position: AnyPosition) -> Squad:
    return pack(position.columns), CODES[position.reserve] if position.reserve else 0


def _plan(start: Squad, unseen: frozenset[Card]) -> tuple[Move, Squad]:
    """The next move on a settled table, and the table that it aims to leave.

    Following these cannot loop. A table's rating does not depend on where the search began, so
    each move comes nearer to the goal or finds a better one. A search that was cut short gives no
    such promise, and may only uncover a card, which no move undoes before the next deal.
    """
    found = routes(start, _MOST_TABLES)
    if len(found) == _MOST_TABLES:
        stops = [stop for stop, route in found.items() if route and _uncovers(start, route[0])]
    else:
        stops = [stop for stop in found if unseen or is_finished(stop)]
    goal = _best(stops, sorted(encode(unseen)))
    return (*found[goal], DEAL)[0], goal


def _uncovers(squad: Squad, move: Move) -> bool:
    return isinstance(move, Shift | Store) and squad[0][move.column] > TOP


def _best(stops: list[Squad], unseen: list[int]) -> Squad:
    """The best of these tables, or the first of equals."""
    if len(stops) == 1 or not unseen:
        return min(stops, key=cards_left)
    to_come, weights = bits_of(unseen), blend(AT_START, AT_END, len(unseen) // 4)
    worths = {stop: worth(stop, to_come, weights) for stop in stops}
    if len(unseen) > 4:
        return max(stops, key=worths.__getitem__)
    shortlist = sorted(stops, key=lambda stop: (worths[stop], stop))[-_SHORTLIST:]
    return max(shortlist, key=lambda stop: (*_last_deal(stop, unseen), worths[stop], stop))


def _last_deal(squad: Squad, unseen: list[int]) -> tuple[int, int]:
    """Over all 24 orders of the last four cards: the wins, then the fewest cards left."""
    table, reserve = squad
    left = [
        min(map(cards_left, routes(tidy(deal(table, row), reserve), _MOST_AFTER_LAST_DEAL)))
        for order in permutations(unseen)
        for row in rows_of(order)
    ]
    return left.count(len(ACES)), -sum(left)


def _explain(position: SquadPosition, move: Move, goal: Squad, unseen: frozenset[Card]) -> Why:
    if not isinstance(move, Shift | Store | Release):
        return _why_deal(position)
    if not unseen and cards_left(goal) == cards_left(_packed(position)):
        return Why(Motive.NOTHING_LEFT)
    if isinstance(move, Shift):
        # The classic coach's last-round reasons overlook what the reserve can still do.
        return explain(Position(position.columns, stock=()), move, is_last_round=False)
    after = play(position, move)
    if isinstance(move, Release):
        return _why_release(after, move.gap)
    if after.columns[move.column]:
        return _why_uncover(after, move.column)
    following, _ = _plan(_packed(after), unseen)
    if isinstance(following, Shift):
        return Why(Motive.MAKES_GAP_FOR, {"card": after.columns[following.column][-1]})
    return Why(Motive.MAKES_GAP, {"card": position.columns[move.column][-1]})


def _why_release(after: SquadPosition, column: int) -> Why:
    if higher := after.beaten_by(column):
        return Why(Motive.RETURNS_TO_GO, {"higher": higher})
    if after.discards:
        return Why(Motive.RETURNS_TO_CLEAR, {"lower": after.columns[after.discards[0]][-1]})
    is_ace = after.columns[column][-1].rank == ACE
    return Why(Motive.ACE_TO_FOOT if is_ace else Motive.FREES_RESERVE)


def _why_uncover(after: SquadPosition, column: int) -> Why:
    under = after.columns[column][-1]
    if higher := after.beaten_by(column):
        return Why(Motive.UNCOVERS_LOWER, {"under": under, "higher": higher})
    if after.discards:
        lower = after.columns[after.discards[0]][-1]
        return Why(Motive.UNCOVERS_HIGHER, {"under": under, "lower": lower})
    return Why(Motive.FREES_ACE if under.rank == ACE else Motive.DIGS, {"under": under})


def _why_deal(position: SquadPosition) -> Why:
    if position.reserve:
        return Why(Motive.GAP_LEFT_OPEN if position.gaps else Motive.FLASH)
    if all(len(column) <= 1 for column in position.columns):
        return Why(Motive.NOTHING_COVERED)
    return Why(Motive.KEEPS_RESERVE)
