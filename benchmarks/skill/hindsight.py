"""How often the last chance of a lost game is found and proved, and what the search costs."""

import resource
from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

from benchmarks.players import fallible, game
from benchmarks.review import MEGABYTES_LIMIT, SECONDS_LIMIT, timed
from benchmarks.shuffles import graded_deals, shuffles
from benchmarks.targets import Targets
from bot.engine.hindsight import last_chance
from bot.engine.records import replay

GAMES = 60


def main() -> None:
    targets, player = Targets(), fallible(0.5, Random(1))
    graded = graded_deals("hindsight", GAMES // 2)[0].values()
    deals = {
        "graded deals": (seed for seeds in zip(*graded, strict=False) for seed in seeds),
        "shuffles": shuffles("hindsight"),
    }
    for name, seeds in deals.items():
        games = ((seed, game(seed, player)) for seed in seeds)
        lost = islice((it for it in games if not replay(*it).is_won), GAMES)
        found, times = zip(*(timed(last_chance, *it) for it in lost), strict=True)
        answers = Counter(it.status + (", proved" if it.proved else "") for it in found)
        print(f"{name}: {dict(answers)}")
        if name == "graded deals":
            won = sum(it.status == "won" for it in found)
            targets.check(f"a win in {won} of {len(found)}", "all", won == len(found))
        targets.check(
            f"{fmean(times):.2f} s a game, {max(times):.2f} at most",
            f"under {SECONDS_LIMIT} s",
            max(times) < SECONDS_LIMIT,
        )
    # Linux counts this in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    targets.check(f"peak memory {peak:.0f} MB", f"under {MEGABYTES_LIMIT}", peak < MEGABYTES_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
