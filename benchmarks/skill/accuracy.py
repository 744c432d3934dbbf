"""Whether one game's accuracy says more about skill than its score, and what an analysis costs."""

import gc
import time
from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import correlation, fmean, quantiles

from benchmarks.players import fallible, game
from benchmarks.shuffles import graded_deals, shuffles
from benchmarks.targets import Targets
from bot.engine.analysis import Analysis, analyse
from bot.engine.records import parse_moves, replay
from bot.engine.rules import DEAL, Move, discard_all

GAMES = 3000
TIMES_AS_WELL = 1.5
MILLISECONDS = 20


def timed(seed: str, moves: Sequence[Move]) -> tuple[Analysis, float]:
    # Or a collection would walk the thousands of games held here, and count against this one.
    gc.freeze()
    start = time.process_time()
    return analyse(seed, moves), 1000 * (time.process_time() - start)


def piled_high(seed: str) -> list[Move]:
    moves: list[Move] = [DEAL] * 12
    return moves + discard_all(replay(seed, moves))[1]


def check_cost(targets: Targets, name: str, times: Sequence[float]) -> None:
    targets.check(
        f"{name}: {fmean(times):.1f} ms an analysis, "
        f"{quantiles(times, n=100)[-1]:.1f} at the 99th percentile, {max(times):.1f} at most",
        f"under {MILLISECONDS} ms",
        max(times) < MILLISECONDS,
    )


def main() -> None:
    targets, random = Targets(), Random(1)
    graded = [seed for seeds in graded_deals("accuracy", 40)[0].values() for seed in seeds]
    deals = {
        "shuffles": list(islice(shuffles("accuracy"), GAMES)),
        "graded deals": random.choices(graded, k=GAMES),
    }
    for name, seeds in deals.items():
        skills = [random.random() for _ in seeds]
        games = [game(it, fallible(skill, random)) for it, skill in zip(seeds, skills, strict=True)]
        analyses, times = zip(*map(timed, seeds, games), strict=True)
        by_accuracy = correlation(skills, [found.accuracy for found in analyses])
        by_score = correlation(skills, [found.score for found in analyses])
        targets.check(
            f"{name}: skill correlates {by_accuracy:.2f} with accuracy, {by_score:.2f} with score",
            f"{TIMES_AS_WELL} times as well",
            by_accuracy >= TIMES_AS_WELL * by_score,
        )
        check_cost(targets, name, times)
    piled = [timed(seed, piled_high(seed))[1] for seed in deals["shuffles"][:1000]]
    check_cost(targets, "games that only deal", piled)
    _, took = timed("1", parse_moves("2 " + "4-2 2-4 " * 499 + "d"))
    targets.check(f"1,000 moves: {took:.1f} ms", f"under {MILLISECONDS} ms", took < MILLISECONDS)
    targets.exit()


if __name__ == "__main__":
    main()
