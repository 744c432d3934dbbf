"""How often /stats sees a trend in a habit: where there is none, and where play has improved."""

from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

from benchmarks.players import fallible, game
from benchmarks.review import timed
from benchmarks.shuffles import shuffles
from benchmarks.targets import Targets
from bot.engine.habits import costliest_habit
from bot.engine.records import format_moves
from bot.services.results.habits import LATEST_GAMES

PLAYERS = 100
MOST_FALSE_TRENDS = 10


def main() -> None:
    targets, random, seeds = Targets(), Random(1), shuffles("habits")
    for earlier, later in ((0.3, 0.3), (0.3, 0.9)):
        trends, times = Counter[str | None](), []
        for _ in range(PLAYERS):
            games = [
                (seed, format_moves(game(seed, fallible(skill, random))))
                for skill in (later, earlier)
                for seed in islice(seeds, LATEST_GAMES // 2)
            ]
            habit, seconds = timed(costliest_habit, games)
            trends[habit.trend if habit else None] += 1
            times.append(seconds)
        figure = f"skill {earlier} then {later}: {dict(trends)}, {fmean(times):.2f} s each"
        if earlier == later:
            false = trends["better"] + trends["worse"]
            targets.check(
                figure, f"{MOST_FALSE_TRENDS} trends or fewer", false <= MOST_FALSE_TRENDS
            )
        else:
            targets.check(figure, "most are better", trends["better"] > PLAYERS / 2)
    targets.exit()


if __name__ == "__main__":
    main()
