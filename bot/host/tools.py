"""The commands that need only the engine."""

import itertools
import json
import sys
from collections.abc import Iterable, Iterator, Sequence

from tqdm import tqdm

from bot.config import SettingsError, lines_of
from bot.engine import coaches, grading, puzzles, records, solver
from bot.engine.analysis import Totals, analyse
from bot.engine.seeds import deck_for, new_secret_seed
from bot.engine.variants import VARIANTS, Variant
from bot.parsing.deals import tidy_record
from bot.storage.errors import fix_for

Seeds = Sequence[str] | range

MOST_BYTES = 256 * 2**20  # of a file, or of one line from a pipe
_BLANK = " \t\xa0\u200b\ufeff\x1a`"  # with the fence of a code block, and DOS's end mark


def deal(seed: str) -> int:
    print(" ".join(map(str, deck_for(seed))))
    return 0


def verify(file: str) -> int:
    status = 0
    for verdict in _verdicts_on(file):
        _print(str(verdict))
        if verdict.status == "illegal":
            status = 1
    return status


def review(file: str) -> int:
    status = 0
    for reviewed in map(_review_of, _verdicts_on(file)):
        _print(json.dumps(reviewed))
        if "error" in reviewed:
            status = 1
    return status


def _review_of(verdict: records.Verdict) -> dict[str, object]:
    if verdict.status == "illegal":
        return {"error": str(verdict)}
    if not VARIANTS[verdict.variant].has_analysis:
        return {"error": "only games under the classic rules have an analysis"}
    found = analyse(verdict.seed, verdict.moves)
    totals = {name: getattr(found, name) for name in ("score", *Totals._fields)}
    choices = [
        {"move": c.index + 1, "lost": c.lost, "better": records.format_moves([c.better])}
        for c in found.choices
    ]
    return {"seed": verdict.seed, **totals, "choices": choices}


def solve(seeds: Sequence[Seeds], thorough: bool, budget: int | None) -> int:
    def solved(seed: str) -> str:
        found = solver.solve(seed, thorough=thorough, budget=budget or solver.DEFAULT_BUDGET)
        return f"{seed} {found.status} {records.format_moves(found.moves)}".rstrip()

    return _print_all(map(solved, _each(seeds)), sum(map(len, seeds)))


def autoplay(seeds: Sequence[Seeds], rules: str) -> int:
    variant = Variant(rules)

    def played(seed: str) -> str:
        return records.format_record(seed, coaches.autoplay(VARIANTS[variant], seed), variant)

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


def _verdicts_on(file: str) -> Iterator[records.Verdict]:
    for record in tqdm(_records_in(file), unit=" records", disable=None, leave=False):
        yield records.verify(tidy_record(record))


def _records_in(file: str) -> Iterator[str]:
    """The lines that are not blank, of which there must be one. `-` is standard input."""
    name = "standard input" if file == "-" else file
    found = False
    try:
        with open(0 if file == "-" else file, "rb", closefd=file != "-") as source:
            # Whoever writes to a pipe may be waiting for the answer to their last line.
            read = source.read if source.seekable() else source.readline
            while data := read(MOST_BYTES):
                if len(data) == MOST_BYTES:
                    raise SettingsError(f"{name} is over 256 MB: pipe it in, one record to a line.")
                for line in lines_of(data, name):
                    if record := line.strip(_BLANK):
                        found = True
                        yield record
    except OSError as error:
        raise SettingsError(f"Cannot read {name} ({error.strerror}): {fix_for(error)}.") from None
    if not found:
        raise SettingsError(f"No record is in {name}. A record is a seed and moves: 1 2 d 4 3.")


def _print_all(lines: Iterable[str], total: int) -> int:
    for line in tqdm(lines, total=total, unit=" deals", disable=None, leave=False):
        _print(line)
    return 0


def _print(line: str) -> None:
    if sys.stdout.isatty():
        tqdm.write(line)  # above the progress bar
    else:
        print(line)
