"""Grade secret seeds, then see how often players who took no part in it win them."""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from random import Random

from benchmarks.players import aces_first, at_random, game, greedy, rightmost, scoring_rule, tallest
from benchmarks.shuffles import graded_deals
from benchmarks.strangers import STRANGERS
from benchmarks.targets import Targets
from bot.engine.coach import autoplay
from bot.engine.grading import Grade
from bot.engine.records import replay
from bot.engine.rules import Move

DEALS_A_GRADE = 500
BANDS = {Grade.EASY: (70, 100), Grade.MEDIUM: (30, 65), Grade.HARD: (5, 30)}
LEAST_STEP = 10
THOUGHTLESS_LIMIT = 20

Strategy = Callable[[str], Sequence[Move]]

WATCHED: dict[str, Strategy] = {
    "aces first": partial(game, choose=aces_first),
    "greedy": partial(game, choose=greedy),
    "scoring rule": partial(game, choose=scoring_rule),
    "coach": autoplay,
}
"""The bands were chosen by watching these on other seeds."""

THOUGHTLESS: dict[str, Strategy] = {
    "rightmost filler": partial(game, choose=rightmost),
    "tallest-column filler": partial(game, choose=tallest),
    "random filler": partial(game, choose=at_random(Random(1))),
}


def percents_won(
    name: str, player: Strategy, deals: dict[Grade, list[str]]
) -> tuple[str, list[float]]:
    won = [
        100 * sum(replay(seed, player(seed)).is_won for seed in seeds) / len(seeds)
        for seeds in deals.values()
    ]
    return f"{name} wins " + ", ".join(f"{it:.1f}%" for it in won), won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", default="grades", help="any other word draws other seeds")
    draw = parser.parse_args().draw
    start = time.process_time()
    deals, shuffles = graded_deals(draw, DEALS_A_GRADE)
    seconds = time.process_time() - start
    print(f"{shuffles} shuffles, {1000 * seconds / shuffles:.2f} ms each")

    targets = Targets()
    for level, seeds in deals.items():
        cost = seconds / len(seeds)
        figure = f"{level}: {len(seeds) / shuffles:.2%} of shuffles, {cost:.2f} s to pick one"
        targets.check(figure, "under 1 s", cost < 1)
    least_easy = BANDS[Grade.EASY][0]
    for name, choose in STRANGERS.items():
        figure, won = percents_won(name, partial(game, choose=choose), deals)
        met = won[0] >= least_easy and all(a - b >= LEAST_STEP for a, b in pairwise(won))
        targets.check(figure, f"{least_easy}% or more, then steps of {LEAST_STEP}", met)
    for name, player in WATCHED.items():
        figure, won = percents_won(name, player, deals)
        met = all(low <= it <= high for it, (low, high) in zip(won, BANDS.values(), strict=True))
        targets.check(figure, ", ".join(f"{low} to {high}%" for low, high in BANDS.values()), met)
    for name, player in THOUGHTLESS.items():
        figure, won = percents_won(name, player, deals)
        targets.check(figure, f"under {THOUGHTLESS_LIMIT}%", max(won) < THOUGHTLESS_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
