"""The variants of the game, and all that differs between them. Ask this table, not the name."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.sentences import marked


class Variant(StrEnum):
    CLASSIC = "classic"
    FIRING_SQUAD = "firing-squad"


@dataclass(frozen=True, slots=True)
class Ruleset:
    """All that differs between one variant of the game and another."""

    title: str
    choice: str  # as a command's `rules` option offers it
    record_prefix: str
    has_reserve: bool
    has_grades: bool = False  # easy, medium and hard
    has_analysis: bool = False  # luck, cost and accuracy; and with them hindsight and puzzles
    has_par: bool = False  # of equal cards and wins, fewer uses of the reserve are better


DEFAULT = Variant.CLASSIC
"""What is played when no rules are asked for. Titles leave it unsaid."""

VARIANTS: dict[Variant, Ruleset] = {
    Variant.CLASSIC: Ruleset(
        title=marked("Classic"),
        choice=marked("Classic"),
        record_prefix="",
        has_reserve=False,
        has_grades=True,
        has_analysis=True,
    ),
    Variant.FIRING_SQUAD: Ruleset(
        title=marked("Firing Squad"),
        choice=marked("Firing Squad: with a reserve cell"),
        record_prefix="firing-squad:",
        has_reserve=True,
        has_par=True,
    ),
}
assert set(VARIANTS) == set(Variant), "every variant needs a row in VARIANTS"


def variant_of_record(record: str) -> Variant:
    """The variant whose prefix starts the record."""
    fitting = (it for it, rules in VARIANTS.items() if record.startswith(rules.record_prefix))
    return max(fitting, key=lambda it: len(VARIANTS[it].record_prefix))


def variants_where(holds: Callable[[Ruleset], bool]) -> str:
    """The variants whose rules pass the test, as a list for SQL's `IN`."""
    return f"({', '.join(repr(str(it)) for it, rules in VARIANTS.items() if holds(rules))})"
