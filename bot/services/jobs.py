"""Calls that the worker process makes. This module imports the engine alone, to keep it small."""

import json
from collections.abc import Sequence
from functools import lru_cache

from bot.engine import coach, grading, puzzles, squad_coach
from bot.engine.analysis import CARD, move_cost, totals
from bot.engine.choices import summarize_choices
from bot.engine.records import parse_moves, positions_of, replay
from bot.engine.seeds import fingerprint
from bot.engine.variants import Variant


def grade_all(seeds: Sequence[str]) -> list[tuple[str, str, int | None]]:
    """The grade and seed of those that have a grade. They have no par."""
    return [(graded.grade.value, seed, None) for seed in seeds if (graded := grading.grade(seed))]


def find_pars(variant: Variant, seeds: Sequence[str]) -> list[tuple[str, str, int | None]]:
    """The variant, seed and par of those that its coach wins."""
    pars = ((seed, squad_coach.par(seed)) for seed in seeds)
    return [(str(variant), seed, par) for seed, par in pars if par is not None]


def summarize(
    seed: str, moves: str, start: int = 0, with_coach: bool = False
) -> tuple[object, ...] | None:
    """The fields of an `AnalysisSummary`, judging the moves from `start` on. None for no game."""
    try:
        positions = positions_of(seed, made := parse_moves(moves))
    except ValueError:
        return None
    chosen = summarize_choices(positions, made, start)
    not_chosen = sum(map(move_cost, positions, made[:start])) + move_cost(positions[-1], None)
    costliest = sorted(chosen.mistakes, key=lambda mistake: -mistake.lost)
    return (
        *totals(positions[-1].score, round(chosen.lost * CARD) + not_chosen),
        puzzles.has_puzzle(positions),
        chosen.choices,
        json.dumps({mistake.index: mistake.lost for mistake in costliest}),
        chosen.lost,
        chosen.accuracy if chosen.choices else None,
        _coach_score(seed) if with_coach else None,
    )


@lru_cache(maxsize=1024)  # a contest's games all have the same seeds
def _coach_score(seed: str) -> int:
    return replay(seed, coach.autoplay(seed)).score


def find_puzzles(level: int, base: str, shuffles: int) -> list[str]:
    """The records of the puzzles among that many shuffles, which are drawn from a fresh seed."""
    seeds = (fingerprint(f"{base} {number}")[:32] for number in range(shuffles))
    return [puzzle.record for puzzle in puzzles.fresh(level, seeds)]
