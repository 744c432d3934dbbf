"""How often the Firing Squad coach wins, with how many uses, and how long a hint takes."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean

from benchmarks.targets import Targets
from bot.engine.records import replay
from bot.engine.reference import reference_results
from bot.engine.rules import DEAL, WINNING_SCORE, Position, play
from bot.engine.squad_coach import autoplay, count_uses, hint
from bot.engine.squad_review import review_turns
from bot.engine.variants import Variant

DEALS = 2000
LEAST_SHARE = 0.85
MOST_USES = 6.5
HINT_LIMIT = 0.1


def hinted_game(position: Position) -> Iterator[float]:
    """Follow the hints to the end, giving the CPU seconds that each took."""
    while not position.is_over:
        start = time.process_time()
        advice = hint(position.columns, position.reserve, frozenset(position.stock))
        yield time.process_time() - start
        position = play(position, advice.move)


def report(player: str, results: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """Print and give the share of wins and the mean uses in a win, from scores and uses."""
    in_wins = [uses for score, uses in results if score == WINNING_SCORE]
    share, uses = len(in_wins) / len(results), mean(in_wins or [0])
    average = mean(score for score, _ in results)
    print(f"{player} wins {share:.1%} with {uses:.1f} uses, scoring {average:.1f} on average")
    return share, uses


def main() -> None:
    seeds = [str(number) for number in range(1, DEALS + 1)]
    for number, results in enumerate(zip(*map(reference_results, seeds), strict=True), start=1):
        report(f"Reference player {number}", results)
    games = {seed: autoplay(seed) for seed in seeds}
    share, uses = report(
        "The coach",
        [
            (replay(*game, Variant.FIRING_SQUAD).score, count_uses(game[1]))
            for game in games.items()
        ],
    )
    faulted = sum(len(review_turns(*game).missed) for game in games.items())
    print(f"Review finds a better line in {faulted} of the coach's {13 * DEALS} turns")

    # Piling up several deals first makes for tall columns and long ways to clear them.
    random = Random(1)
    openings = [replay(seed, (), Variant.FIRING_SQUAD) for seed in seeds]
    piled = [replay(seed, [DEAL] * random.randrange(13), Variant.FIRING_SQUAD) for seed in seeds]
    times = [took for position in openings[::4] + piled[::2] for took in hinted_game(position)]
    print(f"{len(times)} hints, {1000 * mean(times):.2f} ms on average")

    targets = Targets()
    targets.check(f"{share:.1%} won", f"at least {LEAST_SHARE:.0%}", share >= LEAST_SHARE)
    targets.check(f"{uses:.2f} uses in a win", f"at most {MOST_USES}", uses <= MOST_USES)
    slowest = max(times)
    targets.check(f"slowest hint {slowest:.3f} s", f"under {HINT_LIMIT} s", slowest < HINT_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
