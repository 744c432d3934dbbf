"""The fitting program has its own copy of the network, which must match ours."""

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
from bot.engine.search.table import bits_of, count, encode, pack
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


def test_the_engine_reads_from_the_weights_what_was_fitted(fit, positions, monkeypatch):
    fitted = fit.fit(seed=1, rounds=2, games=64)
    written = {}
    exec(fit.source(fitted, "a test"), written)
    for name in filter(str.isupper, written):
        monkeypatch.setattr(weights, name, written[name])
    estimate = runpy.run_path(network.__file__)["estimate"]
    for position in positions[::10]:
        table, to_come = pack(position.columns), bits_of(encode(position.stock))
        batch = fit.Batch.of([table], np.array([to_come]), position.deals_left)
        (gain,), (win,) = fitted.predict(batch)
        assert estimate(table, to_come) == pytest.approx((52 - count(table) - gain, win), abs=0.01)


def test_a_seed_gives_the_same_weights_every_time_and_another_seed_others(fit):
    first, again, other = (fit.source(fit.fit(seed, 1, games=32), "") for seed in (1, 1, 2))
    assert first == again != other


def test_the_committed_weights_name_the_programs_own_defaults(fit):
    assert f"--seed {fit.SEED} --rounds {fit.ROUNDS}`" in weights.__doc__
    assert weights.WIN_WORTH == fit.WIN_WORTH


@pytest.mark.sweep
def test_a_short_fit_already_learns_what_to_expect(fit):
    turns = fit.play(
        fitted := fit.fit(seed=2, rounds=40, games=256), np.random.default_rng(3), 2048
    )
    gain, _ = fitted.predict(turns[6].batch)
    expected, left = (turns[6].counts + gain)[:2048], turns[-1].best_left[:2048]
    assert np.corrcoef(expected, left)[0, 1] > 0.6
