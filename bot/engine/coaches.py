"""Hints and whole games under any rules: one coach plays with a reserve, and one without."""

from bot.engine import coach, squad_coach
from bot.engine.cards import Card
from bot.engine.rules import Column, Move
from bot.engine.variants import Ruleset


def hint(
    rules: Ruleset, columns: tuple[Column, ...], reserve: Card | None, unseen: frozenset[Card]
) -> coach.Hint:
    """The best move and its reason, from which cards are still to come but not their order."""
    if rules.has_reserve:
        return squad_coach.hint(columns, reserve, unseen)
    return coach.hint(columns, unseen)


def autoplay(rules: Ruleset, seed: str) -> tuple[Move, ...]:
    """The game that following every hint gives."""
    return squad_coach.autoplay(seed) if rules.has_reserve else coach.autoplay(seed)
