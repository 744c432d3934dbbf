"""Grade fresh secret seeds, then see how often players who took no part in it win them."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from benchmarks.players import aces_first, at_random, game, greedy, leftmost, scoring_rule
from benchmarks.targets import Targets
from bot.engine.coach import autoplay
from bot.engine.grading import Grade, grade
from bot.engine.records import replay
from bot.engine.rules import Move
from bot.engine.seeds import new_secret_seed

DEALS_A_GRADE = 500
BANDS = {Grade.EASY: (70, 100), Grade.MEDIUM: (30, 65), Grade.HARD: (5, 30)}
THOUGHTLESS_LIMIT = 20

Strategy = Callable[[str], Sequence[Move]]

SENSIBLE: dict[str, Strategy] = {
    "aces first": partial(game, choose=aces_first),
    "greedy": partial(game, choose=greedy),
    "scoring rule": partial(game, choose=scoring_rule),
    "coach": autoplay,
}
THOUGHTLESS: dict[str, Strategy] = {
    "leftmost filler": partial(game, choose=leftmost),
    "random filler": partial(game, choose=at_random(Random())),
}


def percent_won(player: Strategy, seeds: list[str]) -> float:
    return 100 * sum(replay(seed, player(seed)).is_won for seed in seeds) / len(seeds)


def main() -> None:
    found: dict[Grade, list[str]] = {level: [] for level in Grade}
    shuffles = 0
    start = time.process_time()
    while min(map(len, found.values())) < DEALS_A_GRADE:
        shuffles += 1
        if graded := grade(seed := new_secret_seed()):
            found[graded.grade].append(seed)
    seconds = time.process_time() - start

    targets = Targets()
    for level, seeds in found.items():
        print(f"{level}: {len(seeds)} of {shuffles} shuffles ({len(seeds) / shuffles:.2%})")
        cost = seconds / len(seeds)
        targets.check(f"{cost:.2f} s of CPU to pick one", "under 1 s", cost < 1)
        least, most = BANDS[level]
        for name, player in SENSIBLE.items():
            won = percent_won(player, seeds)
            targets.check(f"{name} wins {won:.1f}%", f"{least} to {most}%", least <= won <= most)
        for name, player in THOUGHTLESS.items():
            won = percent_won(player, seeds)
            targets.check(
                f"{name} wins {won:.1f}%", f"under {THOUGHTLESS_LIMIT}%", won < THOUGHTLESS_LIMIT
            )
    targets.exit()


if __name__ == "__main__":
    main()
