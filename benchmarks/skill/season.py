"""Whether seasons and ratings rank skill, and not attendance, among 20 model players."""

import time
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import chain
from random import Random
from statistics import correlation, fmean, quantiles

from benchmarks.players import fallible, game
from benchmarks.shuffles import graded_deals
from benchmarks.targets import Targets
from bot.engine.grading import Grade
from bot.engine.records import replay
from bot.engine.reference import reference_scores
from bot.engine.season import RATED_DAYS, day_points, season_points
from bot.services.calendar import difficulty_on

SEASONS = 100
DAYS = [date(2026, 6, day) for day in range(1, 31)]
SKILLS = [player / 19 for player in range(20)]
TARGET = 0.6
RATED_RUNS, RATED_MONTHS, RATING_TARGET = 30, 3, 0.85
REFERENCE_MILLISECONDS = 3


def ranks(values: Sequence[float]) -> list[float]:
    return [sum((other < it) + (other == it) / 2 for other in values) for it in values]


def agreement(one: Sequence[float], other: Sequence[float]) -> float:
    """Spearman's correlation."""
    return correlation(ranks(one), ranks(other))


def month(
    deals: dict[Grade, list[str]], attendance: Sequence[float], random: Random
) -> list[list[int]]:
    """Each player's points on the days that they came."""
    unused = {level: random.sample(seeds, len(DAYS)) for level, seeds in deals.items()}
    points: list[list[int]] = [[] for _ in SKILLS]
    for day in DAYS:
        seed = unused[Grade(difficulty_on(day, None))].pop()
        scores = {
            player: replay(seed, game(seed, fallible(skill, random))).score
            for player, skill in enumerate(SKILLS)
            if random.random() < attendance[player]
        }
        field = Counter([*scores.values(), *reference_scores(seed)])
        for player, score in scores.items():
            points[player].append(day_points(score, field))
    return points


def season(deals: dict[Grade, list[str]], random: Random) -> tuple[float, float]:
    """How season points follow skill, and days played."""
    points = month(deals, [random.uniform(0.6, 1) for _ in SKILLS], random)
    table = list(map(season_points, points))
    return agreement(table, SKILLS), agreement(table, list(map(len, points)))


def rating(deals: dict[Grade, list[str]], random: Random) -> tuple[float, float]:
    """How the rating follows skill, and days played, after 90 days."""
    attendance = [random.uniform(0.4, 1) for _ in SKILLS]
    months = [month(deals, attendance, random) for _ in range(RATED_MONTHS)]
    points = [list(chain(*own)) for own in zip(*months, strict=True)]
    table = [round(fmean(own[-RATED_DAYS:]) / 10) for own in points]
    return agreement(table, SKILLS), agreement(table, list(map(len, points)))


def main() -> None:
    targets, random = Targets(), Random(1)
    deals, _ = graded_deals("season", 100)
    skill, days = zip(*(season(deals, random) for _ in range(SEASONS)), strict=True)
    low, *_, high = quantiles(skill, n=10)
    print(f"season points follow days played {fmean(days):.2f}")
    targets.check(
        f"season points follow skill {fmean(skill):.2f} ({low:.2f} to {high:.2f} in 8 of 10)",
        f"at least {TARGET}",
        fmean(skill) >= TARGET,
    )
    skill, days = zip(*(rating(deals, random) for _ in range(RATED_RUNS)), strict=True)
    targets.check(
        f"the rating follows skill {fmean(skill):.2f}, and days played {fmean(days):.2f}",
        f"at least {RATING_TARGET}",
        fmean(skill) >= RATING_TARGET,
    )
    times = []
    for seed in (seed for seeds in deals.values() for seed in seeds):
        start = time.process_time()
        reference_scores(seed)
        times.append(1000 * (time.process_time() - start))
    targets.check(
        f"reference players: {fmean(times):.1f} ms a deal, {max(times):.1f} at most",
        f"under {REFERENCE_MILLISECONDS} ms",
        max(times) < REFERENCE_MILLISECONDS,
    )
    targets.exit()


if __name__ == "__main__":
    main()
