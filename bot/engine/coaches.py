"""Hints and whole games from the coach of any variant."""

from bot.engine import coach, squad_coach
from bot.engine.cards import Card
from bot.engine.rules import Column, Move
from bot.engine.variants import Coach


def hint(
    whose: Coach, columns: tuple[Column, ...], reserve: Card | None, unseen: frozenset[Card]
) -> coach.Hint:
    """The best move and its reason, from which cards are still to come but not their order."""
    match whose:
        case Coach.EXPECTED_SCORE:
            return coach.hint(columns, unseen)
        case Coach.RESERVE_PLANNER:
            return squad_coach.hint(columns, reserve, unseen)


def autoplay(whose: Coach, seed: str) -> tuple[Move, ...]:
    """The game that following every hint gives."""
    match whose:
        case Coach.EXPECTED_SCORE:
            return coach.autoplay(seed)
        case Coach.RESERVE_PLANNER:
            return squad_coach.autoplay(seed)


def par(whose: Coach, seed: str) -> int | None:
    """The uses of the reserve with which the coach wins. None if it loses, or has no reserve."""
    match whose:
        case Coach.EXPECTED_SCORE:
            return None
        case Coach.RESERVE_PLANNER:
            return squad_coach.par(seed)
