"""Fit the Firing Squad coach's weights, and print them for bot/engine/search/squad_worth.py.

At each choice in a game, a rival table is played out against the same stock as the chosen one.
Least squares then explains the difference in their results by the difference in their traits.
The shuffles are seeded and none is a numbered deal.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from bot.engine.cards import DECK
from bot.engine.rules import DEALS
from bot.engine.search.squad_tables import SquadRoute, routes
from bot.engine.search.squad_worth import SquadTraits, best_first, blend, outcome, traits
from bot.engine.search.table import BARE, Row, bits_of, deal, encode, rows_of

SEED = 1
GAMES_PER_PASS = (500, 1000, 1500)
RIVALS = 3
MOST_TABLES = 100
FIRST_GUESS = {
    "card": -0.4,
    "ace_at_foot": 1.0,
    "stuck_cover": -1.0,
    "free_reserve": 5.0,
    "reserve_freed": 8.0,
}

Weights = Sequence[Sequence[float]]
"""By the number of deals left."""


def ranked(last: SquadRoute, rows: list[Row], weights: Weights) -> Iterator[SquadRoute]:
    """Deal the first row, and give the routes to the tables that could be left, best first."""
    found = list(islice(routes(deal(last.table, rows[0]), last.reserve), MOST_TABLES))
    if len(found) == 1 or len(rows) == 1:
        return iter(sorted(found, key=lambda route: route.cards_left))
    return best_first(found, cards_of(rows[1:]), weights[len(rows) - 1])


def cards_of(rows: list[Row]) -> int:
    return bits_of(card for row in rows for card in row)


def result(last: SquadRoute, rows: list[Row], weights: Weights) -> float:
    """How the game ends from this table on, less the uses still to be made."""
    uses = 0
    for turn in range(len(rows)):
        last = next(ranked(last, rows[turn:], weights))
        uses += last.uses
    return outcome(last._replace(uses=uses))


def comparisons(random: Random, weights: Weights) -> Iterator[list[float]]:
    """From one game: each rival's lead in traits, weighted early and late, then in result."""
    rows = rows_of(encode(random.sample(DECK, len(DECK))))
    chosen, uses = SquadRoute(BARE, 0), 0
    choices = []
    for turn in range(DEALS):
        chosen, *others = islice(ranked(chosen, rows[turn:], weights), 1 + RIVALS)
        uses += chosen.uses
        if others:
            choices.append((chosen, random.choice(others), rows[turn + 1 :], uses))
    ending = result(chosen, rows[DEALS:], weights)
    for chosen, rival, rest, uses_so_far in choices:
        to_come, early = cards_of(rest), len(rest) / DEALS
        theirs, ours = (traits(it.table, it.reserve, to_come) for it in (rival, chosen))
        lead = np.subtract(theirs, ours)
        gain = result(rival, rest, weights) - (ending - (uses - uses_so_far))
        yield [*lead * early, *lead * (1 - early), gain]


def main() -> None:
    random = Random(SEED)
    start = end = [FIRST_GUESS.get(name, 0.0) for name in SquadTraits._fields]
    samples: list[list[float]] = []
    for games in GAMES_PER_PASS:
        weights = [blend(start, end, left) for left in range(DEALS + 1)]
        samples += [sample for _ in range(games) for sample in comparisons(random, weights)]
        leads, gains = np.array(samples)[:, :-1], np.array(samples)[:, -1]
        # A light ridge keeps traits that move together from cancelling with large weights.
        ridge, before = 30 * np.eye(leads.shape[1]), np.array(start + end)
        change = np.linalg.solve(leads.T @ leads + ridge, leads.T @ (gains - leads @ before))
        start, end = (before + change).round(2).reshape(2, -1).tolist()
    print(f"AT_START = SquadTraits{tuple(start)}\nAT_END = SquadTraits{tuple(end)}")


if __name__ == "__main__":
    main()
