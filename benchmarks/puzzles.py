"""What puzzles cost to find, who can win them, and how long their searches take."""

import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from itertools import count, islice
from random import Random
from statistics import mean, median

from benchmarks import players
from benchmarks.targets import Targets
from bot.engine.ideas import idea
from bot.engine.puzzles import (
    LEVELS,
    WARM_UP,
    Puzzle,
    fresh,
    from_game,
    is_lost,
    play_out,
    winning_line,
)
from bot.engine.records import replay
from bot.engine.rules import COLUMNS, DEAL, Discard, Move, Position, Shift, discard_all, play

PUZZLES = 100
TRIES = 20
GAMES = 2000
SEARCH_LIMIT = 0.2
FROM_GAME_LIMIT = 0.05

Player = Callable[[Position], Move]
"""Chooses a move on a table with no discard open."""


def shuffle(name: str, number: int) -> str:
    return sha256(f"puzzles {name} {number}".encode()).hexdigest()[:32]


def shifts(position: Position, *, lone: bool = False) -> list[Shift]:
    sources = [i for i in COLUMNS if len(position.columns[i]) > (0 if lone else 1)]
    return [Shift(source, gap) for source in sources for gap in position.gaps]


def filler(choose: players.Chooser) -> Player:
    return lambda position: choose(position, moves) if (moves := shifts(position)) else DEAL


def thoughtless(random: Random) -> dict[str, Player]:
    at_random = filler(players.at_random(random))
    return {
        "leftmost": filler(lambda _position, moves: moves[0]),
        "rightmost": filler(lambda _position, moves: moves[-1]),
        "at random": at_random,
        "never fills": lambda position: DEAL if position.stock else at_random(position),
        "fills on a coin": lambda position: (
            DEAL if position.stock and random.random() < 0.5 else at_random(position)
        ),
    }


def peeker(random: Random) -> Player:
    """Tries every move against the next row, for discards and for aces at a column's foot."""

    def rate(position: Position, move: Move) -> int:
        after, _ = discard_all(play(position, move))
        if move != DEAL and after.stock:
            after, _ = discard_all(play(after, DEAL))
        return after.score + sum(column[0].rank == 14 for column in after.columns if column)

    def player(position: Position) -> Move:
        moves: list[Move] = [*shifts(position)]
        if position.stock:
            # A lone card moves only for a gain, or this would never end.
            standing = rate(position, DEAL)
            lone = [move for move in shifts(position, lone=True) if move not in moves]
            moves += [DEAL, *(move for move in lone if rate(position, move) > standing)]
        return max(moves, key=lambda move: (rate(position, move), random.random()))

    return player


def planner(position: Position) -> Move:
    """Thinks every line through, but knows no trick: it moves only cards that cover others."""

    def options(before: Position) -> list[Move]:
        return [*shifts(before), DEAL] if before.stock else [*shifts(before)]

    def best_score(before: Position, move: Move) -> int:
        after, _ = discard_all(play(before, move))
        later = [] if after.is_won else options(after)
        return max((best_score(after, it) for it in later), default=after.score)

    return max(options(position), key=partial(best_score, position))


def wins(position: Position, player: Player) -> bool:
    while not (position := discard_all(position)[0]).is_over:
        position = play(position, player(position))
    return position.is_won


def win_share(puzzles: list[Puzzle], player: Player) -> float:
    starts = [puzzle.position for puzzle in puzzles]
    return mean(wins(start, player) for start in starts for _ in range(TRIES))


def wander(position: Position, random: Random) -> list[Position]:
    """The positions of a game played by someone who may hold any discard and move any card."""
    passed = [position]
    while not position.is_over:
        moves: list[Move] = [*map(Discard, position.discards * 6), *shifts(position, lone=True)]
        position = play(position, random.choice([*moves, DEAL] if position.stock else moves))
        passed.append(position)
    return passed


def seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def measure_level(level: int, random: Random, targets: Targets) -> list[Puzzle]:
    numbers, start = count(), time.process_time()
    puzzles = list(islice(fresh(level, (shuffle(f"{level}", n) for n in numbers)), PUZZLES))
    cost, shuffles = (time.process_time() - start) / PUZZLES, next(numbers) / PUZZLES
    print(f"Level {level}: {cost:.2f} s and {shuffles:.0f} shuffles a puzzle")
    lines = [(puzzle.position, winning_line(puzzle.position)) for puzzle in puzzles]
    moved = median(sum(isinstance(move, Shift) for move in line) for _, line in lines)
    print(f"  median solution: {median(len(line) for _, line in lines)} moves, {moved} into gaps")
    ideas = Counter(idea(position, line).code for position, line in lines)
    print("  ideas:", ", ".join(f"{code} {times}" for code, times in ideas.most_common()))
    share = max(win_share(puzzles, player) for player in thoughtless(random).values())
    planned = mean(wins(puzzle.position, planner) for puzzle in puzzles)
    wanted = "all" if level == WARM_UP else "none"
    figure = f"the planner who knows no trick wins {planned:.1%}"
    targets.check(figure, wanted, planned == (level == WARM_UP))
    if level == WARM_UP:
        targets.check(f"the best thoughtless player wins {share:.1%}", "under 50%", share < 0.5)
        for name, player in ("greedy", filler(players.greedy)), ("peeking", peeker(random)):
            print(f"  the {name} player wins {win_share(puzzles, player):.1%}")
        return puzzles
    targets.check(f"the best thoughtless player wins {share:.1%}", "none", share == 0)
    for name, player in ("greedy", filler(players.greedy)), ("peeking", peeker(random)):
        share = win_share(puzzles, player)
        targets.check(f"the {name} player wins {share:.1%}", "under 25%", share < 0.25)
    return puzzles


def main() -> None:
    random, targets = Random(1), Targets()
    puzzles = [puzzle for level in LEVELS for puzzle in measure_level(level, random, targets)]

    seeds = [shuffle("lost", number) for number in range(GAMES)]
    games = [(seed, players.game(seed, players.aces_first)) for seed in seeds]
    lost = [game for game in games if not replay(*game).is_won]
    offered = [puzzle for game in lost if (puzzle := from_game(*game))]
    times = [seconds(partial(from_game, *game)) for game in lost]
    print(f"{len(offered)} of {len(lost)} lost games give a puzzle, in {mean(times):.4f} s each")
    figure = f"slowest look at a lost game {max(times):.3f} s"
    targets.check(figure, f"under {FROM_GAME_LIMIT} s", max(times) < FROM_GAME_LIMIT)

    starts = [puzzle.position for puzzle in puzzles + offered]
    starts += [replay(seed, [DEAL] * 9) for seed in seeds[:PUZZLES]]
    positions = [position for start in starts for position in wander(start, random)]
    times = [seconds(partial(winning_line, position)) for position in positions]
    answers = Counter(
        "won" if winning_line(it) else "no-win" if is_lost(it) else "unknown" for it in positions
    )
    print(f"{len(times)} searches for a win in {mean(times):.4f} s each: {dict(answers)}")
    figure = f"slowest search for a win {max(times):.3f} s"
    targets.check(figure, f"under {SEARCH_LIMIT} s", max(times) < SEARCH_LIMIT)

    dead = [position for position in positions if is_lost(position)]
    slowest = max(seconds(partial(play_out, position)) for position in dead)
    figure = f"slowest of {len(dead)} lost positions played out {slowest:.3f} s"
    targets.check(figure, f"under {SEARCH_LIMIT} s", slowest < SEARCH_LIMIT)
    targets.exit()


if __name__ == "__main__":
    main()
