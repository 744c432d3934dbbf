"""How often the Firing Squad coach wins, and how long its slowest hint takes."""

import time
from collections.abc import Iterator
from random import Random
from statistics import mean

from benchmarks.targets import Targets
from bot.engine.cards import DECK
from bot.engine.records import replay
from bot.engine.rules import (
    COLUMNS,
    DEAL,
    WINNING_SCORE,
    AnyPosition,
    Move,
    Release,
    Shift,
    Store,
    Variant,
    discard_all,
    play,
)
from bot.engine.search.squad_tables import Squad, cards_left, routes, tidy
from bot.engine.search.table import BARE, deal, encode, rows_of
from bot.engine.seeds import deck_for
from bot.engine.squad_coach import autoplay, hint

DEALS = 2000
TARGET_SHARE = 0.2
HINT_LIMIT = 0.1


def hinted_game(position: AnyPosition) -> Iterator[float]:
    """Follow the hints to the end, giving the CPU seconds that each took."""
    while not position.is_over:
        start = time.process_time()
        advice = hint(position.columns, position.reserve, frozenset(position.stock))
        yield time.process_time() - start
        position = play(position, advice.move)


def leftmost(position: AnyPosition, *, keeps_reserve_free: bool) -> AnyPosition:
    """Take every discard, and use every gap and the reserve for the leftmost covering card."""
    while not (position := discard_all(position)[0]).is_over:
        covering = [index for index in COLUMNS if len(position.columns[index]) > 1]
        move: Move = DEAL
        if position.gaps and position.reserve and (keeps_reserve_free or not covering):
            move = Release(position.gaps[0])
        elif position.gaps and covering:
            move = Shift(covering[0], position.gaps[0])
        elif covering and not position.reserve:
            move = Store(covering[0])
        position = play(position, move)
    return position


def borrower(seed: str) -> int:
    """The score of a player who clears what they can, but deals only with the reserve free."""
    squad: Squad = (BARE, 0)
    for left, row in zip(range(12, -1, -1), rows_of(encode(deck_for(seed))), strict=True):
        stops = routes(tidy(deal(squad[0], row), squad[1]), most=500)
        squad = min((stop for stop in stops if not (left and stop[1])), key=cards_left)
    return len(DECK) - cards_left(squad)


def report(player: str, scores: list[int]) -> float:
    share = scores.count(WINNING_SCORE) / len(scores)
    print(f"{player} wins {share:.1%}, scoring {mean(scores):.1f} on average")
    return share


def main() -> None:
    seeds = [str(number) for number in range(1, DEALS + 1)]
    openings = [replay(seed, (), Variant.FIRING_SQUAD) for seed in seeds]
    for name, frees in ("Leftmost", False), ("Leftmost, emptying the reserve first,", True):
        report(name, [leftmost(start, keeps_reserve_free=frees).score for start in openings])
    report("Never dealing with a full reserve", [borrower(seed) for seed in seeds])
    ends = [replay(seed, autoplay(seed), Variant.FIRING_SQUAD) for seed in seeds]
    share = report("The coach", [end.score for end in ends])

    # Piling up several deals first makes for tall columns and long ways to clear them.
    random = Random(1)
    piled = [replay(seed, [DEAL] * random.randrange(13), Variant.FIRING_SQUAD) for seed in seeds]
    times = [took for position in openings[::4] + piled[::2] for took in hinted_game(position)]
    print(f"{len(times)} hints, {1000 * mean(times):.2f} ms on average")

    targets = Targets()
    figure = f"{sum(end.is_won for end in ends)} wins in {DEALS}"
    targets.check(figure, f"at least {TARGET_SHARE:.0%}", share >= TARGET_SHARE)
    slowest = max(times)
    targets.check(f"slowest hint {slowest:.3f} s", f"under {HINT_LIMIT} s", slowest < HINT_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
