"""The presses of a median game, each of which is a round trip to Discord."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from statistics import median

from benchmarks.load.run import Run
from bot.engine import coaches
from bot.engine.records import replay
from bot.engine.rules import DEAL, Discard, Move, Position, Release, Shift, Store, play
from bot.engine.variants import VARIANTS
from bot.services.play.presses import Press, can_release_and_deal, moves_for


class Discarding(StrEnum):
    SINGLY = "a card at a time"
    ALL = "with Discard all"
    AUTO = "with auto-discard"


async def measure(run: Run) -> None:
    seeds = [str(number) for number in range(1, 1 + run.size(200, 10))]
    for variant, rules in VARIANTS.items():
        games = [(replay(seed, (), variant), coaches.autoplay(rules, seed)) for seed in seeds]
        medians = (
            f"{median(sum(presses(*game, how)) for game in games):g} {how}" for how in Discarding
        )
        run.note(f"Presses of the coach's median {variant} game: {', '.join(medians)}")


def presses(position: Position, moves: Sequence[Move], how: Discarding) -> Iterator[int]:
    """What each move takes on the board, for a player who takes every discard."""
    before, previous = position, None
    for move in moves:
        match move:
            case Discard():
                is_swept = how is Discarding.ALL and isinstance(previous, Discard)
                yield 0 if is_swept or how is Discarding.AUTO else 1
            case Shift() | Store():  # any but the usual destination is pressed first
                yield 1 + (moves_for(position, Press("card", move.column)) != [move])
            case Release():
                yield 1 + (move.gap != position.gaps[0])
            case _:  # Return + Deal is one press
                assert move == DEAL
                is_return = isinstance(previous, Release) and previous.gap == before.gaps[0]
                yield 0 if is_return and can_release_and_deal(before) else 1
        before, previous, position = position, move, play(position, move)
