"""Repeatable secret seeds, which no fitting or tuning has seen."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from bot.engine.grading import Grade, grade


def shuffles(name: str) -> Iterator[str]:
    return (sha256(f"{name} {number}".encode()).hexdigest()[:32] for number in count())


def graded_deals(name: str, each: int) -> tuple[dict[Grade, list[str]], int]:
    """At least this many deals of each grade, and how many shuffles it took to find them."""
    found: dict[Grade, list[str]] = {level: [] for level in Grade}
    seeds, tried = shuffles(name), 0
    while min(map(len, found.values())) < each:
        tried += 1
        if graded := grade(seed := next(seeds)):
            found[graded.grade].append(seed)
    return found, tried
