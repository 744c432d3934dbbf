"""How close the expected score is to what the coach really averages, on fresh shuffles."""

from collections import defaultdict
from itertools import islice
from random import Random
from statistics import fmean

from benchmarks.shuffles import shuffles
from benchmarks.targets import Targets
from bot.engine.analysis import analyse
from bot.engine.coach import hint
from bot.engine.records import replay
from bot.engine.rules import DEAL, DEALS, Move, play

GAMES = 15_000
TOLERANCE = 0.3

Forecast = tuple[float, int]
"""The value of a table left for a deal, and the score that the game ended on."""


def forecasts(seed: str, neglected_deals: int) -> list[Forecast]:
    """Deal this many times without a discard, then follow every hint."""
    moves: list[Move] = [DEAL] * neglected_deals
    position = replay(seed, moves)
    while not position.is_over:
        moves.append(hint(position.columns, frozenset(position.stock)).move)
        position = play(position, moves[-1])
    stages = analyse(seed, moves).stages[max(neglected_deals - 1, 0) : -1]
    return [(stage.value, position.score) for stage in stages]


def by_count(found: list[Forecast]) -> list[list[Forecast]]:
    ranked = sorted(found, key=lambda forecast: forecast[0])
    return [ranked[len(ranked) * n // 10 : len(ranked) * (n + 1) // 10] for n in range(10)]


def by_width(found: list[Forecast]) -> list[list[Forecast]]:
    least, most = min(found)[0], max(found)[0]
    tenths = defaultdict(list)
    for forecast in found:
        tenths[min(int(10 * (forecast[0] - least) / (most - least)), 9)].append(forecast)
    return [tenths[tenth] for tenth in sorted(tenths)]


def main() -> None:
    targets, random = Targets(), Random(1)
    seeds = shuffles("expected")
    starts = {"coach's games": lambda: 0, "piled-up starts": lambda: random.randint(1, DEALS)}
    for name, neglect in starts.items():
        found = [it for seed in islice(seeds, GAMES) for it in forecasts(seed, neglect())]
        for split, tenths in ("count", by_count(found)), ("width", by_width(found)):
            print(f"{name}, in tenths of equal {split}:")
            for tenth in tenths:
                value, score = map(fmean, zip(*tenth, strict=True))
                targets.check(
                    f"{len(tenth):6} tables: expects {value:5.2f}, scores {score:5.2f}",
                    f"within {TOLERANCE}",
                    abs(value - score) <= TOLERANCE,
                )
    targets.exit()


if __name__ == "__main__":
    main()
