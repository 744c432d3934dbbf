"""Turn the tables that a search passed through back into moves that the rules have checked."""

from collections import deque
from collections.abc import Sequence

from bot.engine.rules import DEAL, Discard, Move, Position, Shift, play
from bot.engine.search.table import TOP, Table, cards_in, discards, lift, pack, shifts


def _route(start: Table, goal: Table) -> tuple[Move, ...]:
    """The fewest discards and moves that lead from one table to another without a deal."""
    kept = {card for column in goal for card in cards_in(column)}
    routes: dict[Table, tuple[Move, ...]] = {start: ()}
    queue = deque([start])
    while goal not in routes:
        table = queue.popleft()
        steps: list[tuple[Move, Table]]
        if leaving := [i for i in discards(table) if table[i] & TOP not in kept]:
            lowest = min(leaving, key=lambda i: table[i] & TOP)
            steps = [(Discard(lowest), lift(table, lowest))]
        else:
            steps = [(Shift(*pair), lift(table, *pair)) for pair in shifts(table)]
        for move, after in steps:
            if after not in routes:
                routes[after] = (*routes[table], move)
                queue.append(after)
    return routes[goal]


def line_from(position: Position, path: Sequence[Table]) -> tuple[Move, ...]:
    """The moves from a position on, given its table just before each deal and at the end."""
    line: list[Move] = []
    for table in path:
        moves = _route(pack(position.columns), table)
        for move in (*moves, DEAL) if position.stock else moves:
            if position.is_won:
                break
            position = play(position, move)
            line.append(move)
    return tuple(line)
