"""The commands that need only the engine: deal, verify, solve, autoplay and pick."""

import itertools
import re
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bot.config import SettingsError
from bot.engine import coach, grading, records, solver
from bot.engine.seeds import BadSeedError, deck_for, is_secret, new_secret_seed, parse_seed
from bot.host import progress
from bot.textfiles import decode

Seeds = Sequence[str] | range

LARGEST_FILE_BYTES = 64 * 2**20


def one_seed(text: str) -> str:
    try:
        return parse_seed(text)
    except BadSeedError as error:
        raise ArgumentTypeError(f"{text[:40]!r}: {error}") from None


def seed_or_range(text: str) -> Seeds:
    if not (match := re.fullmatch(r"(.+?)(?:[-–]|\.\.)(.+)", text)):
        return [one_seed(text)]
    first, last = one_seed(match[1]), one_seed(match[2])
    if is_secret(first) or is_secret(last) or int(first) > int(last):
        raise ArgumentTypeError("A range runs from a lower deal number to a higher, as in 1-500.")
    return range(int(first), int(last) + 1)


def deal(seed: str) -> int:
    print(*deck_for(seed))
    return 0


def verify(file: str) -> int:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            data = source.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise SettingsError(f"{file} is over {LARGEST_FILE_BYTES >> 20} MB: split it.")
    lines = [line for line in decode(data).split("\n") if line.strip(" \t\xa0\ufeff\x1a`")]
    if not lines:
        raise SettingsError(f"{file} holds no record. A record is a seed and moves: 1 2 d 4 3.")
    status = 0
    for line in progress.counted((str(records.verify(line)) for line in lines), len(lines)):
        print(line)
        status |= line.startswith("illegal")
    return status


def solve(groups: Sequence[Seeds], thorough: bool, budget: int | None) -> int:
    def solved(seed: str) -> str:
        found = solver.solve(seed, thorough=thorough, budget=budget or solver.DEFAULT_BUDGET)
        return f"{seed} {found.status} {records.format_moves(found.moves)}".rstrip()

    return _print_all(map(solved, _each(groups)), sum(map(len, groups)))


def autoplay(groups: Sequence[Seeds]) -> int:
    games = (records.format_record(seed, coach.autoplay(seed)) for seed in _each(groups))
    return _print_all(games, sum(map(len, groups)))


def pick(difficulty: str, count: int) -> int:
    fresh = iter(new_secret_seed, None)
    fitting = (s for s in fresh if (graded := grading.grade(s)) and graded.grade == difficulty)
    return _print_all(itertools.islice(fitting, count), count)


def _each(groups: Sequence[Seeds]) -> Iterator[str]:
    return (str(seed) for group in groups for seed in group)


def _print_all(lines: Iterable[str], total: int) -> int:
    for line in progress.counted(lines, total):
        print(line, flush=True)
    return 0
