"""Calls that the worker process makes. This module imports the engine alone, to keep it small."""

from collections.abc import Sequence

from bot.engine import coaches, grading, puzzles
from bot.engine.account import totals
from bot.engine.records import parse_moves, positions_of
from bot.engine.seeds import fingerprint
from bot.engine.variants import VARIANTS, Variant


def grade_all(seeds: Sequence[str]) -> list[tuple[str, str, int | None]]:
    """The grade and seed of those that have a grade. They have no par."""
    return [(graded.grade.value, seed, None) for seed in seeds if (graded := grading.grade(seed))]


def find_pars(variant: Variant, seeds: Sequence[str]) -> list[tuple[str, str, int | None]]:
    """The variant, seed and par of those that its coach wins."""
    pars = ((seed, coaches.par(VARIANTS[variant].coach, seed)) for seed in seeds)
    return [(str(variant), seed, par) for seed, par in pars if par is not None]


def figures(seed: str, moves: str) -> tuple[float, float, float, float, bool] | None:
    """Expected score, luck, cards lost, accuracy, and whether its ending makes a puzzle.

    None if it is not a game.
    """
    try:
        positions = positions_of(seed, made := parse_moves(moves))
    except ValueError:
        return None
    return *totals(positions, made), puzzles.has_puzzle(positions)


def find_puzzles(level: int, base: str, shuffles: int) -> list[str]:
    """The records of the puzzles among that many shuffles, which are drawn from a fresh seed."""
    seeds = (fingerprint(f"{base} {number}")[:32] for number in range(shuffles))
    return [puzzle.record for puzzle in puzzles.fresh(level, seeds)]
