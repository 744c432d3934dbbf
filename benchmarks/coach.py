"""How often the coach wins, and how long its slowest hint takes."""

import time
from collections.abc import Iterator
from random import Random

from benchmarks.targets import Targets
from bot.engine.coach import autoplay, hint
from bot.engine.records import replay
from bot.engine.rules import DEAL, Position, play

DEALS = 10_000
TARGET_WINS = 340
HINT_LIMIT = 0.5


def hinted_game(position: Position) -> Iterator[float]:
    """Follow the hints to the end, giving the CPU seconds that each took."""
    while not position.is_over:
        start = time.process_time()
        advice = hint(position.columns, frozenset(position.stock))
        yield time.process_time() - start
        position = play(position, advice.move)


def neglected(seed: str, random: Random) -> Position:
    """Piling up several deals first makes for tall columns and long ways to clear them."""
    return replay(seed, [DEAL] * random.randrange(12))


def main() -> None:
    seeds = [str(deal) for deal in range(1, DEALS + 1)]
    start = time.process_time()
    ends = [replay(seed, autoplay(seed)) for seed in seeds]
    seconds = time.process_time() - start
    average = sum(end.score for end in ends) / DEALS
    print(f"{DEALS} games in {seconds:.0f} s, scoring {average:.1f} on average")

    random = Random(1)
    starts = [*map(replay, seeds), *(neglected(seed, random) for seed in seeds)]
    times = [took for position in starts for took in hinted_game(position)]
    print(f"{len(times)} hints, {1000 * sum(times) / len(times):.3f} ms on average")

    targets = Targets()
    wins = sum(end.is_won for end in ends)
    targets.check(f"{wins} wins", f"at least {TARGET_WINS}", wins >= TARGET_WINS)
    slowest = max(times)
    targets.check(f"slowest hint {slowest:.3f} s", f"under {HINT_LIMIT} s", slowest < HINT_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
