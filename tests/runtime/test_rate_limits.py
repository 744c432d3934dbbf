"""Each player's share of the costly work."""

import pytest

from bot.runtime.rate_limits import RateLimit
from bot.sentences import Refusal
from tests.conftest import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def spent(clock):
    """Player 1 has used all of their 120 seconds."""
    limit = RateLimit(clock)
    for _ in range(4):
        limit.spend(1, 30)
    return limit


def wait_for(limit, cost):
    with pytest.raises(Refusal) as refused:
        limit.spend(1, cost)
    return refused.value.sentence.facts["seconds"]


def test_the_wait_that_is_named_is_enough_and_asking_early_adds_nothing(clock, spent):
    assert wait_for(spent, 10) == 10
    clock.time += 9.5
    assert wait_for(spent, 10) == 1
    clock.time += 0.5
    spent.spend(1, 10)
    assert wait_for(spent, 4) == 4


def test_one_players_debt_costs_another_nothing(spent):
    spent.spend(2, 120)
    assert wait_for(spent, 1) == 1


def test_a_long_rest_earns_no_more_than_the_usual_credit(clock, spent):
    clock.time += 86400
    spent.spend(1, 120)
    assert wait_for(spent, 1) == 1


def test_borrowing_is_never_refused_and_says_how_long_to_wait(spent):
    assert [spent.borrow(1, 5), spent.borrow(1, 5), spent.borrow(2, 5)] == [5, 10, 0]
