"""Fit the Firing Squad coach's weights, and print them for bot/engine/search/squad_worth.py.

At each choice in a game, a rival table is played out against the same stock as the chosen one.
Least squares then explains the difference in their results by the difference in their traits.
The shuffles are seeded and none is a numbered deal.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from bot.engine.cards import DECK
from bot.engine.rules import DEALS
from bot.engine.search.squad_tables import Squad, cards_left, routes, tidy
from bot.engine.search.squad_worth import Traits, blend, traits, worth
from bot.engine.search.table import ACES, BARE, Row, bits_of, deal, encode, rows_of

SEED = 1
GAMES_PER_PASS = (1000, 2000, 4000)
WIN_BONUS = 6
"""What a win is worth beyond its score, in discards."""
RIVALS = 4
MOST_TABLES = 100
FIRST_GUESS = {"card": -1.0, "ace_at_foot": 1.0, "stubborn_cover": -0.5, "free_reserve": 1.0}

Weights = Sequence[Sequence[float]]
"""By the number of deals left."""


def ranked(squad: Squad, rows: list[Row], weights: Weights) -> list[Squad]:
    """Deal the first row, and list the tables that could be left, best first."""
    stops = list(routes(tidy(deal(squad[0], rows[0]), squad[1]), MOST_TABLES))
    if len(stops) == 1 or len(rows) == 1:
        return sorted(stops, key=cards_left)
    to_come = cards_of(rows[1:])
    return sorted(stops, key=lambda stop: -worth(stop, to_come, weights[len(rows) - 1]))


def cards_of(rows: list[Row]) -> int:
    return bits_of(card for row in rows for card in row)


def result(squad: Squad, rows: list[Row], weights: Weights) -> int:
    for turn in range(len(rows)):
        squad = ranked(squad, rows[turn:], weights)[0]
    return WIN_BONUS * (cards_left(squad) == len(ACES)) - cards_left(squad)


def comparisons(random: Random, weights: Weights) -> Iterator[list[float]]:
    """From one game: each rival's lead in traits, weighted early and late, then in result."""
    rows = rows_of(encode(random.sample(DECK, len(DECK))))
    squad: Squad = (BARE, 0)
    choices = []
    for turn in range(DEALS):
        squad, *others = ranked(squad, rows[turn:], weights)
        if others:
            choices.append((squad, random.choice(others[:RIVALS]), rows[turn + 1 :]))
    outcome = result(squad, rows[DEALS:], weights)
    for chosen, rival, rest in choices:
        to_come, early = cards_of(rest), len(rest) / DEALS
        lead = np.subtract(traits(rival, to_come), traits(chosen, to_come))
        yield [*lead * early, *lead * (1 - early), result(rival, rest, weights) - outcome]


def main() -> None:
    random = Random(SEED)
    start = end = [FIRST_GUESS.get(name, 0.0) for name in Traits._fields]
    samples: list[list[float]] = []
    for games in GAMES_PER_PASS:
        weights = [blend(start, end, left) for left in range(DEALS + 1)]
        samples += [sample for _ in range(games) for sample in comparisons(random, weights)]
        leads, gains = np.array(samples)[:, :-1], np.array(samples)[:, -1]
        # A light ridge keeps traits that move together from cancelling with large weights.
        fitted = np.linalg.solve(leads.T @ leads + 30 * np.eye(leads.shape[1]), leads.T @ gains)
        start, end = fitted.round(2).reshape(2, -1).tolist()
    print(f"AT_START = Traits{tuple(start)}\nAT_END = Traits{tuple(end)}")


if __name__ == "__main__":
    main()
