"""The commands that need only the engine."""

import itertools
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext

from tqdm import tqdm

from bot.engine import coaches, grading, puzzles, records, solver
from bot.engine.analysis import analyse
from bot.engine.seeds import deck_for, new_secret_seed
from bot.engine.variants import VARIANTS, variant_named
from bot.host.arguments import Seeds
from bot.host.output import print_result
from bot.host.record_files import record_lines
from bot.parsing.deals import tidy_record

_FIGURES = ("score", "expected", "luck", "lost", "accuracy")


def deal(seed: str) -> int:
    print_result(" ".join(map(str, deck_for(seed))))
    return 0


def verify(file: str) -> int:
    return _print_verdicts(map(_verified, record_lines(file)))


def _verified(record: str) -> tuple[str, bool]:
    verdict = records.verify(tidy_record(record))
    return str(verdict), verdict.status != "illegal"


def review(file: str) -> int:
    return _print_verdicts(map(_reviewed, record_lines(file)))


def _reviewed(record: str) -> tuple[str, bool]:
    verdict = records.verify(tidy_record(record))
    if verdict.status == "illegal":
        return json.dumps({"error": str(verdict)}), False
    if not VARIANTS[verdict.variant].has_analysis:
        return json.dumps({"error": "only games under the classic rules have an account"}), False
    found = analyse(verdict.seed, verdict.moves)
    figures = {name: getattr(found, name) for name in _FIGURES}
    choices = [
        {"move": c.index + 1, "lost": c.lost, "better": records.format_moves([c.better])}
        for c in found.choices
    ]
    return json.dumps({"seed": verdict.seed, **figures, "choices": choices}), True


def solve(seeds: Sequence[Seeds], thorough: bool, budget: int | None) -> int:
    def solved(seed: str) -> str:
        found = solver.solve(seed, thorough=thorough, budget=budget or solver.DEFAULT_BUDGET)
        return f"{seed} {found.status} {records.format_moves(found.moves)}".rstrip()

    return _print_all(map(solved, _each(seeds)), sum(map(len, seeds)))


def autoplay(seeds: Sequence[Seeds], rules: str) -> int:
    variant = variant_named(rules)

    def played(seed: str) -> str:
        return records.format_record(seed, coaches.autoplay(VARIANTS[variant].coach, seed), variant)

    return _print_all(map(played, _each(seeds)), sum(map(len, seeds)))


def pick(difficulty: str, count: int) -> int:
    fresh = iter(new_secret_seed, None)
    fitting = (s for s in fresh if (graded := grading.grade(s)) and graded.grade == difficulty)
    return _print_all(itertools.islice(fitting, count), count)


def puzzle(level: int, count: int) -> int:
    found = puzzles.fresh(level, iter(new_secret_seed, None))
    return _print_all((it.record for it in itertools.islice(found, count)), count)


def _each(groups: Sequence[Seeds]) -> Iterator[str]:
    return (str(seed) for group in groups for seed in group)


def _print_all(lines: Iterable[str], total: int) -> int:
    """Print the lines with a progress bar, until they end or the pipe is closed."""
    for line in tqdm(lines, total=total, unit=" deals", disable=None, leave=False):
        if not _print(line):
            break
    return 0


def _print_verdicts(results: Iterable[tuple[str, bool]]) -> int:
    """Prints each record's line. Returns 1 if any failed, even after the pipe is closed."""
    passed = pipe_open = True
    for line, is_valid in tqdm(results, unit=" records", disable=None, leave=False):
        passed &= is_valid
        pipe_open = pipe_open and _print(line)
        if not (pipe_open or passed):
            break
    return 0 if passed else 1


def _print(line: str) -> bool:
    with tqdm.external_write_mode() if sys.stdout.isatty() else nullcontext():
        return print_result(line)
