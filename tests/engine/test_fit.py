"""The fitting program has its own copy of the rules and the network, which must match ours."""

import importlib
import runpy
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bot.engine.records import replay
from bot.engine.rules import play
from bot.engine.search import network, weights
from bot.engine.search.reachable import blind
from bot.engine.search.table import BITS, bits_of, count, encode, in_order, pack
from bot.engine.search.traits import traits
from tests.engine.games import shuffles, wayward


@pytest.fixture
def fit(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    return importlib.import_module("fit")


@pytest.fixture(scope="module")
def positions():
    random = Random(1)
    return [
        position
        for seed in shuffles(12)
        for moves in [wayward(replay(seed), random, care=random.choice([0, 0.8, 1]))]
        for position in accumulate(moves, play, initial=replay(seed))
        if position.stock
    ]


def arrays(fit, positions):
    tables = fit.Tables.bare(len(positions))
    for index, position in enumerate(positions):
        for column, pile in enumerate(position.columns):
            tables.cards[index, column, 1 : len(pile) + 1] = encode(pile)
            tables.heights[index, column] = len(pile)
    return tables, np.array([bits_of(encode(position.stock)) for position in positions])


def test_it_reaches_the_tables_that_the_engine_does(fit, positions):
    tables, _ = arrays(fit, positions)
    tables.settle()
    stops, origins = fit.blind(tables)
    found = [set() for _ in positions]
    for origin, columns in zip(origins, stops.cards.tolist(), strict=True):
        piles = ([card for card in reversed(column) if card] for column in columns)
        found[origin].add(in_order([sum(c << BITS * i for i, c in enumerate(it)) for it in piles]))
    assert found == [set(map(in_order, blind(pack(it.columns)))) for it in positions]
    assert max(map(len, found)) > 5


def test_it_sees_the_traits_that_the_engine_does(fit, positions):
    theirs = fit.traits(*arrays(fit, positions))
    ours = [traits(pack(it.columns), bits_of(encode(it.stock))) for it in positions]
    for found, expected in zip(theirs, zip(*ours, strict=True), strict=True):
        np.testing.assert_allclose(found.T, np.array(expected, float), atol=1e-4)


def test_the_engine_reads_from_the_weights_what_was_fitted(fit, positions, monkeypatch):
    fitted = fit.fit(seed=1, rounds=2, games=64)
    written = {}
    exec(fit.source(fitted, "a test"), written)
    for name in filter(str.isupper, written):
        monkeypatch.setattr(weights, name, written[name])
    estimate = runpy.run_path(network.__file__)["estimate"]
    for position in positions[::10]:
        table = pack(position.columns)
        batch = fit.Batch(*fit.traits(*arrays(fit, [position])), position.deals_left)
        (gain,), (win,) = fitted.predict(batch)
        assert estimate(table, bits_of(encode(position.stock))) == pytest.approx(
            (52 - count(table) - gain, win), abs=0.01
        )


def test_a_seed_gives_the_same_weights_every_time_and_another_seed_others(fit):
    first, again, other = (fit.source(fit.fit(seed, 1, games=32), "") for seed in (1, 1, 2))
    assert first == again != other


def test_the_committed_weights_name_the_programs_own_defaults(fit):
    assert f"--seed {fit.SEED} --rounds {fit.ROUNDS}`" in weights.__doc__
    assert weights.WIN_WORTH == fit.WIN_WORTH


@pytest.mark.sweep
def test_a_short_fit_already_learns_what_to_expect(fit):
    turns = fit.play(
        fitted := fit.fit(seed=2, rounds=60, games=1024), np.random.default_rng(3), 4096
    )
    gain, _ = fitted.predict(turns[6].batch)
    expected, left = (turns[6].counts + gain)[:4096], turns[-1].best_left[:4096]
    assert np.corrcoef(expected, left)[0, 1] > 0.6
