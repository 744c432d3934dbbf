"""What a review finds and costs, with the thorough search that goes with it."""

import resource
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from benchmarks.players import at_random, game, scoring_rule
from benchmarks.targets import Targets
from bot.engine.coach import autoplay
from bot.engine.review import review
from bot.engine.rules import Move
from bot.engine.solver import REVIEW_BUDGET, solve

SEEDS = [str(deal) for deal in range(1, 101)]
SECONDS_LIMIT = 2
MEGABYTES_LIMIT = 80

T = TypeVar("T")


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def main() -> None:
    targets = Targets()
    limit = f"under {SECONDS_LIMIT} s"
    players: dict[str, Callable[[str], Sequence[Move]]] = {
        "coach": autoplay,
        "scoring rule": partial(game, choose=scoring_rule),
        "random filler": partial(game, choose=at_random(Random(1))),
    }
    slowest = 0.0
    for name, player in players.items():
        reviews, times = zip(*(timed(review, seed, player(seed)) for seed in SEEDS), strict=True)
        faulted = sum(bool(found.mistakes) for found in reviews)
        print(f"{name}: faulted in {faulted} of {len(SEEDS)} games")
        slowest = max(slowest, *times)
    targets.check(f"slowest review {slowest:.2f} s", limit, slowest < SECONDS_LIMIT)

    search = partial(solve, thorough=True, budget=REVIEW_BUDGET)
    solutions, times = zip(*(timed(search, seed) for seed in SEEDS), strict=True)
    print("thorough search:", dict(Counter(solution.status for solution in solutions)))
    targets.check(f"slowest search {max(times):.2f} s", limit, max(times) < SECONDS_LIMIT)
    # Linux counts this in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    targets.check(f"peak memory {peak:.0f} MB", f"under {MEGABYTES_LIMIT}", peak < MEGABYTES_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
