"""Calls that the worker process makes. This module imports the engine alone, to keep it small."""

from collections.abc import Sequence

from bot.engine import grading, solver


def grade_all(seeds: Sequence[str]) -> list[tuple[str, str]]:
    """The grade and seed of those that have a grade."""
    return [(graded.grade.value, seed) for seed in seeds if (graded := grading.grade(seed))]


def find_win(seed: str) -> solver.Solution:
    """A thorough search, so that `no-win` is a proof."""
    if graded := grading.grade(seed):
        return solver.Solution("won", graded.line)
    return solver.solve(seed, thorough=True, budget=solver.REVIEW_BUDGET)
