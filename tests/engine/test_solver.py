from random import Random

import pytest

from bot.engine.cards import ACE, DECK
from bot.engine.records import replay
from bot.engine.rules import Deal, Position, play
from bot.engine.search.depth_first import find_win
from bot.engine.search.table import encode, pack, rows_of
from bot.engine.solver import REVIEW_BUDGET, Solution, solve
from tests.cases import rows
from tests.engine.games import can_be_won, cards


@pytest.mark.sweep
def test_it_wins_exactly_the_reference_deals_that_can_be_won():
    for seed, _, best in rows("deals"):
        solution = solve(seed)
        assert solution.status == ("won" if best == "48" else "no-win"), seed
        assert replay(seed, solution.moves).score == (48 if best == "48" else 0), seed


def test_holding_a_discard_back_wins_deal_829():
    assert solve("829").status == "no-win"
    assert replay("829", solve("829", thorough=True, budget=REVIEW_BUDGET).moves).is_won


def test_a_thorough_search_keeps_the_quick_win():
    assert solve("2", thorough=True) == solve("2")


def test_a_deal_that_ends_in_a_flash_is_proved_lost_at_once():
    assert solve("50", thorough=True, budget=2000) == Solution("no-win")


@pytest.mark.parametrize("budget", [-5, 0, 10])
@pytest.mark.parametrize("thorough", [False, True])
def test_running_out_of_budget_claims_nothing(budget, thorough):
    assert solve("2", thorough=thorough, budget=budget) == Solution("unknown")


def test_a_deal_is_not_called_impossible_on_the_quick_search_alone():
    assert solve("1", budget=30_000).status == "no-win"
    assert solve("1", thorough=True, budget=30_000).status == "unknown"


def verdicts(position):
    """Whether a win is found without and with holding back, by the solver and by brute force."""
    table, deals = pack(position.columns), rows_of(encode(position.stock))
    dealt = play(position, Deal())
    return (
        [bool(find_win(table, deals, thorough=flag, budget=10**6)) for flag in (False, True)],
        [can_be_won(dealt, holding_back=flag) for flag in (False, True)],
    )


def ending(random, deals):
    """A few cards on the table and some deals to come, with all four aces among them."""
    others = [card for card in DECK if card.rank != ACE]
    deck = [*DECK[-4:], *random.sample(others, 4 * deals + random.randint(-2, 2))]
    random.shuffle(deck)
    columns = [[], [], [], []]
    for card in deck[4 * deals :]:
        random.choice(columns).append(card)
    return Position(tuple(map(tuple, columns)), tuple(deck[: 4 * deals]))


def test_pruning_never_changes_the_verdict_on_an_ending():
    random = Random(1)
    wins = 0
    for deals in [2] * 100 + [3] * 100:
        position = ending(random, deals)
        found, truth = verdicts(position)
        assert found == truth, position
        wins += truth[1]
    assert 40 < wins < 160


@pytest.mark.parametrize(
    ("columns", "stock"),
    [
        ("AS 2S|AD||", "8S KS AH AC 5H KC 7S 3S"),
        ("9S 6S|AS|8S|AC", "9H 2H 3D QS AH AD 5S 3S"),
        ("AH 3C|2S||AD 4S", "JD KC AC 5S 8S 2C AS 3H 7H 8H 9D 9S"),
        ("9C AH|AS|TS|7H", "6H AC AD KD QS 2S 9H JC 4H 5S 8H 7D"),
    ],
)
def test_endings_that_need_a_discard_held_back_are_won(columns, stock):
    position = Position(tuple(map(cards, columns.split("|"))), cards(stock))
    assert verdicts(position) == ([False, True], [False, True])
