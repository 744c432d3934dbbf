"""How often the player who plans more wins a duel of one deal, under each set of rules.

The players use the rules alone, share no code with the coaches, and cannot see the stock.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.targets import Targets
from bot.engine import squad_coach
from bot.engine.cards import ACE
from bot.engine.records import replay
from bot.engine.rules import COLUMNS, DEAL, Move, Position, Release, Shift, Store, discard_all, play
from bot.engine.variants import Variant

DUELS = 1000
STRONGER, WEAKER = 0.8, 0.27
LEAST_WON, MOST_DRAWN = 0.65, 0.1
MOVES_AHEAD = 6


def options(position: Position) -> Iterator[Move]:
    """The reserve's card into a gap, then covering cards into a gap, then moves to the reserve."""
    if position.is_won:
        return
    for gap in position.gaps[:1]:
        if position.reserve:
            yield Release(gap)
        yield from (Shift(index, gap) for index in COLUMNS if len(position.columns[index]) > 1)
    if position.has_reserve and not position.reserve:
        yield from (Store(index) for index in COLUMNS if position.columns[index])


def after(position: Position, move: Move) -> Position:
    return discard_all(play(position, move))[0]


def appeal(position: Position, uses: int) -> float:
    """Likes cards cleared. While deals are left, dislikes uses, a full reserve and aces on top."""
    if not position.stock:
        return position.score - uses / 100
    aces = sum(card.rank == ACE for column in position.columns for card in column[1:])
    return position.score - 2 * uses - 20 * bool(position.reserve) - 2 * aces


def planned(position: Position) -> tuple[Position, int]:
    """The most appealing table within a few moves, and the uses that it takes."""
    uses = {position: 0}
    latest = [position]
    for _ in range(MOVES_AHEAD):
        earlier, latest = latest, []
        for before in earlier:
            for move in options(before):
                reached = after(before, move)
                cost = uses[before] + isinstance(move, Store)
                if cost < uses.get(reached, cost + 1):
                    uses[reached] = cost
                    latest.append(reached)
    return max(uses.items(), key=lambda item: appeal(*item))


def by_habit(position: Position, *, hoards: bool) -> tuple[Position, int]:
    """Look one move ahead: give each gap to the reserve's card, or else to the best at once.

    With no gap, store a covering card if that shows a discard. One who `hoards` the reserve never
    does while a deal is left.
    """
    uses = 0
    while True:
        scores = {move: after(position, move).score for move in options(position)}
        moves = [move for move in scores if not isinstance(move, Store)] or [
            move
            for move, score in scores.items()
            if isinstance(move, Store)
            and len(position.columns[move.column]) > 1
            and (not position.stock or (score > position.score and not hoards))
        ]
        if not moves:
            return position, uses
        move = moves[0] if isinstance(moves[0], Release) else max(moves, key=scores.__getitem__)
        position, uses = after(position, move), uses + isinstance(move, Store)


def result(position: Position, planning: float, hoards: bool, random: Random) -> tuple[int, int]:
    """The score and, negated, the uses of one who plans that share of turns: higher is better."""
    position, uses = discard_all(position)[0], 0
    while True:
        if plans := random.random() < planning:
            position, spent = planned(position)
            uses += spent
        if not (plans and position.stock):
            position, spent = by_habit(position, hoards=hoards)
            uses += spent
        if not position.stock:
            return position.score, -uses
        position = after(position, DEAL)


def duels(label: str, openings: list[Position], *, hoards: bool = False) -> tuple[float, float]:
    """Print how the stronger player fares, and give the shares won and drawn."""
    random = Random(1)
    pairs = [[result(it, plans, hoards, random) for plans in (STRONGER, WEAKER)] for it in openings]
    signs = Counter((one > other) - (one < other) for one, other in pairs)
    won, drawn, lost = (signs[sign] / len(pairs) for sign in (1, 0, -1))
    level = sum(one[0] == other[0] for one, other in pairs) / len(pairs)
    print(f"{label}: won {won:.1%}, drawn {drawn:.1%}, lost {lost:.1%}; level on cards {level:.1%}")
    return won, drawn


def main() -> None:
    random = Random(2)
    shuffles = [f"{random.getrandbits(128):032x}" for _ in range(2 * DUELS)]
    with_par = (seed for seed in shuffles if squad_coach.par(seed) is not None)
    shared = [replay(next(with_par), (), Variant.FIRING_SQUAD) for _ in range(DUELS)]
    print(f"A player who plans {STRONGER:.0%} of turns against one who plans {WEAKER:.0%}")
    duels("Classic, any shuffle", [replay(seed) for seed in shuffles[:DUELS]])
    won, drawn = duels("Firing Squad, shared deals", shared)
    duels("The same, if neither uses the reserve without a plan", shared, hoards=True)

    targets = Targets()
    targets.check(f"{won:.1%} of {DUELS} won", f"at least {LEAST_WON:.0%}", won >= LEAST_WON)
    targets.check(f"{drawn:.1%} drawn", f"at most {MOST_DRAWN:.0%}", drawn <= MOST_DRAWN)
    targets.exit()


if __name__ == "__main__":
    main()
