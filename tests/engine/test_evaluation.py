from itertools import accumulate, permutations
from random import Random
from statistics import fmean

import pytest

from benchmarks.skill.expected import by_count, forecasts
from bot.engine.cards import DECK
from bot.engine.coach import autoplay, hint
from bot.engine.records import replay
from bot.engine.rules import play
from bot.engine.search import evaluation
from bot.engine.search.evaluation import expected_score, pick_table
from bot.engine.search.network import estimate
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import bits_of, encode, pack
from tests.engine.games import cards, shuffles, wayward


def test_the_order_of_the_columns_and_the_names_of_the_suits_change_no_estimate():
    random = Random(1)
    for seed in shuffles(30):
        positions = accumulate(wayward(replay(seed), random), play, initial=replay(seed))
        columns, stock, *_ = random.choice([it for it in positions if it.stock])
        suits = dict(zip("CDHS", random.sample("CDHS", 4), strict=True))
        *renamed, other_stock = (
            [card._replace(suit=suits[card.suit]) for card in pile] for pile in (*columns, stock)
        )
        random.shuffle(renamed)
        assert estimate(pack(renamed), bits_of(encode(other_stock))) == estimate(
            pack(columns), bits_of(encode(stock))
        )


def test_with_one_deal_left_the_expected_score_is_the_coachs_exact_average():
    for seed in shuffles(8):
        positions = accumulate(autoplay(seed), play, initial=replay(seed))
        *_, before = (position for position in positions if position.stock)
        scores = []
        for stock in permutations(before.stock):
            position = before._replace(stock=stock)
            while not position.is_over:
                position = play(position, hint(position.columns, frozenset(position.stock)).move)
            scores.append(position.score)
        found = expected_score(pack(before.columns), bits_of(encode(before.stock)))
        assert found == pytest.approx(fmean(scores))


def test_only_a_few_of_a_tables_many_ways_to_go_are_weighed(monkeypatch):
    weighed = []
    monkeypatch.setattr(evaluation, "estimate", lambda *it: weighed.append(it) or estimate(*it))
    piles = cards("7C 6C 5C 4C 3C 2C"), cards("7H 6H 5H 4H 3H 2H")
    options = reachable_tables(pack(((), (), *piles)))
    pick_table(options, bits_of(encode(set(DECK) - {*piles[0], *piles[1]})))
    assert 0 < len(weighed) <= 10 < len(options)


@pytest.mark.sweep
def test_the_expected_score_is_near_the_real_average_in_every_tenth_of_its_range():
    for tenth in by_count([it for seed in shuffles(5000, seed=7) for it in forecasts(seed, 0)]):
        assert abs(fmean(value - score for value, score in tenth)) <= 0.3
