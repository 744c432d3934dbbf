"""Searches of a game's last few deals, for a player who sees them."""

from collections.abc import Iterator
from functools import cache

from bot.engine.search.depth_first import OutOfBudgetError, find_win
from bot.engine.search.reachable import reachable_tables, tables_taking_discards, useful_discards
from bot.engine.search.table import (
    BITS,
    TOP,
    Row,
    Table,
    count,
    deal,
    is_won,
    lift,
    settle,
    shifts,
)

_Place = tuple[Table, int]
"""A table, and how many of the rows have been dealt."""


def any_win(table: Table, rows: list[Row], budget: int) -> list[Table]:
    """The tables to leave before each deal and at the end, or nothing if no line at all wins.

    Raises `OutOfBudgetError`. Moving a lone card does not change the answer, so a player who
    asks after every move is not sent back and forth.
    """
    if 0 in table:
        lone = iter(sorted(column for column in table if column <= TOP))
        a, b, c, d = (column if column > TOP else next(lone) for column in table)
    else:
        a, b, c, d = table
    # The solver starts with a deal, so the top cards are taken back and dealt again.
    under = a >> BITS, b >> BITS, c >> BITS, d >> BITS
    tops = a & TOP, b & TOP, c & TOP, d & TOP
    return find_win(under, [tops, *rows], thorough=True, budget=budget)


def shortest_win(table: Table, rows: list[Row], budget: int, *, holds_back: bool) -> list[Table]:
    """The tables of the win with the fewest moves into gaps and deals over a discard.

    Gives nothing if more than `budget` places lie as near as the nearest win. That number only
    falls along the line, so a search that has succeeded does so again after each of its moves.
    """
    came_from: dict[_Place, _Place | None] = {}
    reached: list[tuple[_Place, _Place | None]] = [((table, 0), None)]
    while reached:
        beyond: list[tuple[_Place, _Place | None]] = []
        win = None
        for place, before in reached:
            if place in came_from:
                continue
            came_from[place] = before
            if len(came_from) > budget:
                return []
            if place[1] == len(rows) and is_won(place[0]):
                win = win or place
            for after, is_choice in _next_places(place, rows, holds_back=holds_back):
                if after not in came_from:
                    (beyond if is_choice else reached).append((after, place))
        if win:
            return _path_to(win, came_from)
        reached = beyond
    return []


def _next_places(
    place: _Place, rows: list[Row], *, holds_back: bool
) -> Iterator[tuple[_Place, bool]]:
    """Each place one step on, and whether that step counts as a choice."""
    table, turn = place
    is_last = turn == len(rows)
    settled = settle(table)
    if settled != table:
        if is_last or not holds_back:
            yield (settled, turn), False
            return
        a, b, c, d = table
        leaving, is_two = useful_discards(a & TOP, b & TOP, c & TOP, d & TOP)
        for i, j, k, m in leaving:
            yield ((a >> i, b >> j, c >> k, d >> m), turn), False
        if is_two:
            return
    if not is_last:
        yield (deal(table, rows[turn]), turn + 1), settled != table
    if 0 in table:
        for source, gap in shifts(table):
            if not is_last or (table[source] > TOP and gap == table.index(0)):
                yield (lift(table, source, gap), turn), True


def _path_to(win: _Place, came_from: dict[_Place, _Place | None]) -> list[Table]:
    last_in_turn: dict[int, Table] = {}
    place: _Place | None = win
    while place:
        last_in_turn.setdefault(place[1], place[0])
        place = came_from[place]
    return list(reversed(last_in_turn.values()))


def best_effort(table: Table, rows: list[Row], width: int, budget: float) -> list[Table]:
    """The tables to leave before each deal and at the end, so that few cards stay.

    It takes every discard, and follows only the `width` emptiest tables past each deal.
    Raises `OutOfBudgetError`.
    """
    paths = {it: [it] for it in tables_taking_discards(settle(table))}
    for row in rows:
        earlier, paths = paths, {}
        for before in sorted(earlier, key=count)[:width]:
            reached = tables_taking_discards(settle(deal(before, row)))
            if (budget := budget - len(reached)) < 0:
                raise OutOfBudgetError
            paths.update({after: [*earlier[before], after] for after in reached})
    return paths[min(paths, key=lambda end: (count(end), 0 in end))]


def digging_can_win(table: Table, rows: list[Row]) -> bool:
    """Whether any line wins that takes every discard and moves only cards that cover others.

    These are all the games of every player who fills gaps without a plan, or leaves them open.
    """
    tables = set(reachable_tables(table, any_gap=True))
    for row in rows:
        tables = {
            after
            for before in tables
            for after in reachable_tables(deal(before, row), any_gap=True)
        }
    return any(map(is_won, tables))


def greedy_chance(table: Table, rows: list[Row]) -> float:
    """How often a player wins who tries each move against the next row and looks no further.

    They make the move that leaves the fewest cards after that deal, by lot among equals, and deal
    once no move gains anything. With the stock gone they make no mistake.
    """

    @cache
    def chance(before: Table, turn: int) -> float:
        if turn == len(rows):
            return float(digging_can_win(before, []))
        dealt = settle(deal(before, rows[turn]))
        moved = [settle(lift(before, source, gap)) for source, gap in shifts(before)]
        left = [count(settle(deal(after, rows[turn]))) for after in moved]
        if (fewest := min(left, default=count(dealt))) >= count(dealt):
            return chance(dealt, turn + 1)
        best = [after for after, cards in zip(moved, left, strict=True) if cards == fewest]
        return sum(chance(after, turn) for after in best) / len(best)

    return chance(settle(table), 0)
