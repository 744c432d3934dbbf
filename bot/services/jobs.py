"""Calls that the worker process makes. This module imports the engine alone, to keep it small."""

from collections.abc import Sequence

from bot.engine import grading
from bot.engine.account import account
from bot.engine.records import parse_moves


def grade_all(seeds: Sequence[str]) -> list[tuple[str, str]]:
    """The grade and seed of those that have a grade."""
    return [(graded.grade.value, seed) for seed in seeds if (graded := grading.grade(seed))]


def figures(seed: str, moves: str) -> tuple[float, float, float, float] | None:
    """A game's expected score, luck, cards lost and accuracy. None if it is not a game."""
    try:
        found = account(seed, parse_moves(moves))
    except ValueError:
        return None
    return found.expected, found.luck, found.lost, found.accuracy
