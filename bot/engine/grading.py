"""Grade a deal by how often sensible players who cannot see the stock win it."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle, islice
from random import Random

from bot.engine.lines import line_through
from bot.engine.players import (
    Player,
    Taste,
    gap_filler,
    play_out,
    wavering_expert,
    wavering_planner,
)
from bot.engine.rules import Move
from bot.engine.seeds import deck_for
from bot.engine.table import ACES, BARE, RANK, Row, Table, count, encode, rows_of


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Graded:
    grade: Grade
    line: tuple[Move, ...]


# The share of the panel's games that is won. The bands stand apart, so that a player with other
# habits still finds the grades in order.
_BANDS = {Grade.EASY: (0.82, 1.0), Grade.MEDIUM: (0.36, 0.64), Grade.HARD: (0.1, 0.26)}
_GAMES = 48
_GAMES_FOR_A_FIRST_WIN = 4
_THOUGHTLESS_GAMES = 20
_MAX_THOUGHTLESS_WINS = 4


def grade(seed: str) -> Graded | None:
    """The deal's grade and a winning line, or None if it fits no grade. Always the same answer."""
    rows = rows_of(encode(deck_for(seed)))
    random = Random(seed)
    wins = []
    for games, member in enumerate(islice(cycle(_PANEL), _GAMES), start=1):
        stops = play_out(BARE, rows, member(random))
        if _is_won(stops):
            wins.append(stops)
        elif not wins and games == _GAMES_FOR_A_FIRST_WIN:
            return None
    for level, (least, most) in _BANDS.items():
        if least <= len(wins) / _GAMES <= most and _takes_skill(rows, random):
            return Graded(level, line_through(seed, wins[0][1:]))
    return None


def _is_won(stops: list[Table]) -> bool:
    return count(stops[-1]) == len(ACES)


def _takes_skill(rows: list[Row], random: Random) -> bool:
    """Filling gaps from the left must lose, and filling them at random must seldom win."""
    if _is_won(play_out(BARE, rows, gap_filler(lambda _card, _after: 0))):
        return False
    careless = gap_filler(lambda _card, _after: random.random())
    wins = sum(_is_won(play_out(BARE, rows, careless)) for _ in range(_THOUGHTLESS_GAMES))
    return wins <= _MAX_THOUGHTLESS_WINS


def _any_taste(random: Random) -> Taste:
    return Taste(random.uniform(0.8, 3), random.uniform(0, 1.2), random.uniform(-0.7, 0.2))


def _all_rounder(random: Random) -> Player:
    return wavering_planner(_any_taste(random), random, noise=0.6)


def _ace_minder(random: Random) -> Player:
    """Cares only for discards and aces, and so often has to guess."""
    taste = Taste(random.uniform(0.8, 3), 0, random.uniform(-0.7, 0.1))
    return wavering_planner(taste, random, noise=0.4)


def _short_sighted(random: Random) -> Player:
    rate = _any_taste(random).rate
    return gap_filler(lambda _card, after: rate(after) + random.random() / 2)


def _card_minder(random: Random) -> Player:
    """Goes by the card in hand, aces above all, and by the discards that follow at once."""
    ace, rank = random.uniform(0.5, 5), random.uniform(0.03, 0.2)
    return gap_filler(
        lambda card, after: (
            ace * (card in ACES) + rank * (card & RANK) - count(after) + random.random() / 4
        )
    )


def _expert(random: Random) -> Player:
    return wavering_expert(random, noise=4)


_PANEL = (_all_rounder, _ace_minder, _card_minder, _short_sighted, _expert)
