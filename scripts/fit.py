"""Fit the expected score and the coach's weights by self-play, and write them for the engine.

Every game is a random shuffle drawn from the seed. No numbered deal plays any part.
"""

import argparse
import os
import sys
import textwrap
import time
from pathlib import Path
from typing import NamedTuple

# One thread adds up in one order, and is no slower on matrices this small.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from fit_network import ROWS, TABLE_UNITS, Array, Batch, Network

from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import BARE, CODES, Table, count, deal, discards, in_order, lift

WEIGHTS = Path(__file__).parents[1] / "bot/engine/search/weights.py"
SEED = 1
ROUNDS = 1200
GAMES_A_ROUND = 4096
WIN_WORTH = 100
"""The coach gives up one card of expected score for each 1 in this many of winning."""

_STEPS_A_ROUND = 8
_RATE = 0.006
# How far a table's target is how its game went on, rather than the next table's estimate.
_TRACE = 0.5
# The analysis must also value tables that no good player would leave.
_CARELESS_GAMES = 0.2
_RIVAL_SPREAD = 0.5
_RIDGE = 100


class Turn(NamedTuple):
    """The tables left for a deal, and what the coach could make of each once it was dealt.

    Each game's own table comes first. Then come the rivals: tables that a game passed over.
    """

    batch: Batch
    counts: Array
    rivalled: Array
    """The game that each rival belongs to."""
    best_left: Array
    best_win: Array
    followed: Array
    """Whether each game then went on from the coach's table."""


def play(
    network: Network,
    random: np.random.Generator,
    games: int,
    careless_share: float = _CARELESS_GAMES,
) -> list[Turn]:
    """Games of the coach, some of which start by dealing over discards and gaps."""
    decks = random.permuted(np.tile(np.array(list(CODES.values())), (games, 1)), axis=1)
    to_come = (1 << decks).sum(1)
    neglect = (random.random(games) < careless_share) * random.uniform(0.2, 2, games)
    careless_until = random.integers(0, ROWS - 1, games)
    discarding = random.uniform(-0.6, 0.6, games)
    tables, rivalled = [BARE] * games, np.arange(0)
    batch = Batch.of(tables, to_come, ROWS)
    turns = []
    for rows_left in reversed(range(ROWS)):
        counts, row = _counts(tables), decks[:, 4 * rows_left : 4 * rows_left + 4]
        to_come = to_come - (1 << row).sum(1)
        game_of = np.concatenate([np.arange(games), rivalled])
        dealt = [(a, b, c, d) for a, b, c, d in row[game_of].tolist()]
        tables = list(map(deal, tables, dealt))
        careless = np.flatnonzero((random.random(games) < neglect) & (rows_left > careless_until))
        neglected = [_half_cleared(tables[game], discarding[game], random) for game in careless]
        reached = [dict.fromkeys(map(in_order, reachable_tables(table))) for table in tables]
        coached = [table for found in reached for table in found]
        origins = np.repeat(np.arange(len(tables)), list(map(len, reached)))
        if not rows_left:
            left = np.array([min(map(count, found)) for found in reached])
            turns.append(Turn(batch, counts, rivalled, left, left == 4, np.zeros(games, bool)))
            break
        options = coached + neglected
        owners = np.concatenate([game_of[origins], careless])
        seen = Batch.of(options, to_come[owners], rows_left)
        gain, win = network.predict(seen)
        left = _counts(options) + gain
        merits = (WIN_WORTH * win - left)[: len(coached)]
        best = _best(merits, origins)
        chosen = best[:games].copy()
        chosen[careless] = len(coached) + np.arange(len(careless))
        turns.append(Turn(batch, counts, rivalled, left[best], win[best], chosen == best[:games]))

        merits += random.gumbel(0, _RIVAL_SPREAD, len(merits))
        merits[best] = -np.inf
        rivals = _best(merits, origins)[:games]
        rivalled = np.flatnonzero(rivals != best[:games])
        kept = np.concatenate([chosen, rivals[rivalled]])
        tables, batch = [options[index] for index in kept], seen.take(kept)
    return turns


def _counts(tables: list[Table]) -> Array:
    return np.array(list(map(count, tables)))


def _half_cleared(table: Table, chance: float, random: np.random.Generator) -> Table:
    """Take discards, going on to each one with this chance."""
    while random.random() < chance and (columns := discards(table)):
        table = lift(table, columns[0])
    return table


def _best(merits: Array, origins: Array) -> Array:
    """For each origin in turn, the index of its greatest merit."""
    most = np.full(origins.max() + 1, -np.inf)
    np.maximum.at(most, origins, merits.astype(float))
    leaders = np.flatnonzero(merits == most[origins])
    _, first = np.unique(origins[leaders], return_index=True)
    return leaders[first]


def learn(network: Network, turns: list[Turn], rate: float) -> None:
    """Temporal-difference learning: move each estimate towards what came after it.

    A table and its rival met the same deal, so their difference is nearly free of its luck.
    """
    games = len(turns[0].followed)
    lessons = []
    left, win = turns[-1].best_left[:games], turns[-1].best_win[:games]
    for turn in reversed(turns):
        trace = _TRACE * turn.followed
        left = trace * left + (1 - trace) * turn.best_left[:games]
        win = trace * win + (1 - trace) * turn.best_win[:games]
        lessons.append((turn, left - turn.counts[:games], win))
    for part in np.array_split(np.arange(games), _STEPS_A_ROUND):
        for turn, gains, wins in lessons:
            network.compare(turn.batch.take(part), gains[part], wins[part])
            rivals = np.arange(*np.searchsorted(turn.rivalled, [part[0], part[-1] + 1]))
            if len(rivals):
                pairs = np.concatenate([turn.rivalled[rivals], games + rivals])
                gains = turn.best_left[pairs] - turn.counts[pairs]
                network.compare(turn.batch.take(pairs), gains, turn.best_win[pairs], paired=True)
        network.step(rate)


def calibrate(network: Network, random: np.random.Generator, rounds: int, games: int) -> None:
    """Learning favours differences over levels. So end by fitting the scores to whole games."""
    size = TABLE_UNITS + 1
    squares = np.tile(_RIDGE * np.eye(size), (ROWS, 1, 1))
    products = np.zeros((ROWS, size))
    for _ in range(rounds):
        turns = play(network, random, games, careless_share=0.5)
        left, coached = turns[-1].best_left, np.arange(games)
        for row, turn in enumerate(reversed(turns)):
            if row:
                coached = coached[turn.followed[coached]]
            batch = turn.batch.take(coached)
            errors = left[coached] - turn.counts[coached] - network.predict(batch)[0]
            units = np.vstack([network.last_units(batch), np.ones(len(coached))])
            squares[row] += units @ units.T
            products[row] += units @ errors
    network.adjust_gains(np.linalg.solve(squares, products[..., None])[..., 0])


def fit(seed: int, rounds: int, games: int = GAMES_A_ROUND) -> Network:
    random = np.random.default_rng(seed)
    network = Network(random)
    network.standardise([turn.batch for turn in play(network, random, games)])
    for done in range(rounds):
        turns = play(network, random, games)
        learn(network, turns, _RATE * (1 - done / rounds))
        if (done + 1) % 50 == 0:
            gain, win = network.predict(turns[0].batch)
            print(
                f"round {done + 1} of {rounds}, {time.process_time():.0f} s: "
                f"expects {52 - gain[0]:.2f} cards and {win[0]:.2%} wins",
                file=sys.stderr,
            )
    calibrate(network, random, rounds // 6 + 1, games)
    return network


def source(network: Network, command: str) -> str:
    """The text of the weights module. Each unit's weights are followed by its bias."""
    layers = {
        "COLUMN": np.hstack(network.first_layer("column")),
        "SUIT": np.hstack(network.first_layer("suit")),
        "TABLE": network.weights["table"],
        "TABLE_BIASES": network.weights["table_bias"],
        "OUT": np.array([np.hstack(network.last_layer(row + 1)) for row in range(ROWS)]),
    }
    text = f'"""Written by `{command}`. Do not edit."""\n\nWIN_WORTH = {WIN_WORTH}\n'
    for name, layer in layers.items():
        numbers = " ".join(f"{number:.5f}" for number in layer.ravel())
        text += f'\n{name} = """\n{textwrap.fill(numbers, 100)}\n"""\n'
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {GAMES_A_ROUND} games")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    command = f"python scripts/fit.py --seed {arguments.seed} --rounds {arguments.rounds}"
    network = fit(arguments.seed, arguments.rounds)
    arguments.output.write_text(source(network, command), encoding="utf-8")


if __name__ == "__main__":
    main()
