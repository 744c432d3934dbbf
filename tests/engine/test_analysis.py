from itertools import accumulate, pairwise
from random import Random
from statistics import fmean

import pytest

from benchmarks.players import at_random, game, greedy
from bot.engine.analysis import analyse
from bot.engine.coach import autoplay, hint
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import (
    COLUMNS,
    DEAL,
    Discard,
    IllegalMoveError,
    Shift,
    discard_all,
    opening,
    play,
)
from bot.engine.seeds import deck_for
from bot.services import jobs
from tests.engine import said
from tests.engine.games import reordered, shuffles, stacked, wayward, wayward_game
from tests.strategies import legal_moves


@pytest.fixture
def analysis_of(monkeypatch):
    """Analyse a game on any deck."""

    def on(deck, moves):
        monkeypatch.setattr("bot.engine.records.deck_for", lambda _seed: deck)
        return analyse("1", moves)

    return on


def hundredths(figure):
    assert figure == round(figure, 2)
    return round(100 * figure)


def hinted(position):
    return hint(position.columns, frozenset(position.stock))


def all_kinds_of_game(count):
    random = Random(2)
    for seed in shuffles(count):
        moves = wayward(replay(seed), random, care=random.choice([0.3, 0.9, 1]))
        yield seed, moves
        yield seed, moves[: random.randrange(len(moves))]
        yield seed, game(seed, greedy)


def test_the_figures_add_up_exactly_for_the_game_and_for_each_stage():
    for seed, moves in all_kinds_of_game(15):
        found = analyse(seed, moves)
        assert found.score == replay(seed, moves).score
        expected, luck, lost = map(hundredths, (found.expected, found.luck, found.lost))
        assert 100 * found.score == expected + luck - lost
        assert lost == sum(hundredths(choice.lost) for choice in found.choices)
        assert lost == sum(hundredths(stage.lost) for stage in found.stages)
        assert len(found.stages) == 1 + moves.count(DEAL)
        value = expected
        for stage in found.stages:
            value += hundredths(stage.luck) - hundredths(stage.lost)
            assert value == hundredths(stage.value)
        assert value == 100 * found.score


def test_accuracy_falls_as_more_is_lost_and_is_100_only_for_a_flawless_game():
    analyses = sorted((analyse(*it) for it in all_kinds_of_game(15)), key=lambda it: it.lost)
    accuracies = [found.accuracy for found in analyses]
    assert accuracies == sorted(accuracies, reverse=True)
    assert accuracies[0] == 100
    assert 0 <= accuracies[-1] < 20
    for found in analyses:
        assert (found.accuracy == 100) == (found.lost == 0) == (not found.choices)


def test_each_costly_choice_comes_in_order_with_the_hint_that_it_passed_over():
    for seed, moves in all_kinds_of_game(10):
        choices = analyse(seed, moves).choices
        assert [it.index for it in choices] == sorted({it.index for it in choices})
        for choice in choices:
            advice = hinted(replay(seed, moves[: choice.index]))
            assert choice.better == advice.move
            assert choice.lost > 0
            assert [choice.better] != moves[choice.index : choice.index + 1]


def test_following_every_hint_is_flawless():
    assert not any(analyse(seed, autoplay(seed)).choices for seed in shuffles(40))


def test_hints_cost_nothing_after_a_careless_start_either():
    random = Random(3)
    for seed in shuffles(30):
        moves = wayward(replay(seed), random, care=0.3)
        moves = moves[: (careless := random.randrange(len(moves)))]
        position = replay(seed, moves)
        while not position.is_over:
            moves.append(hinted(position).move)
            position = play(position, moves[-1])
        assert all(choice.index < careless for choice in analyse(seed, moves).choices)


def test_the_order_of_discards_the_gap_chosen_and_shuffling_lone_cards_cost_nothing():
    random = Random(4)
    unlike_the_coach = 0
    for seed in shuffles(40):
        position, moves = replay(seed), []
        while not position.is_over:
            move = hinted(position).move
            lone = [index for index in COLUMNS if len(position.columns[index]) == 1]
            if position.gaps and lone and random.random() < 0.4:
                move = Shift(random.choice(lone), random.choice(position.gaps))
            elif isinstance(move, Discard):
                move = Discard(random.choice(position.discards))
            elif isinstance(move, Shift):
                move = Shift(move.column, random.choice(position.gaps))
            unlike_the_coach += move != hinted(position).move
            moves.append(move)
            position = play(position, move)
        assert analyse(seed, moves).lost == 0
    assert unlike_the_coach > 200


def test_filling_a_gap_before_taking_a_discard_costs_nothing():
    swapped = 0
    for seed in shuffles(60):
        moves = list(autoplay(seed))
        positions = list(accumulate(moves, play, initial=replay(seed)))
        for index, (discard, shift) in enumerate(pairwise(moves)):
            if not (isinstance(discard, Discard) and shift in legal_moves(positions[index])):
                continue
            early = play(positions[index], shift)
            if isinstance(shift, Shift) and shift.column != discard.column:
                assert play(early, discard) == positions[index + 2]
                reordered_moves = [*moves[:index], shift, discard, *moves[index + 2 :]]
                assert analyse(seed, reordered_moves).lost == 0
                swapped += 1
    assert swapped > 10


def test_the_order_of_the_unseen_cards_cannot_change_what_a_choice_lost(analysis_of):
    random = Random(5)
    compared = 0
    for seed in shuffles(40):
        deck, deals = deck_for(seed), random.randrange(12)
        moves = wayward_game(deck, random)
        shared = [index for index, move in enumerate(moves) if move == DEAL][deals] + 1
        other_deck = reordered(deck, deals, random)
        *_, fork = accumulate(moves[:shared], play, initial=opening(other_deck))
        one = analysis_of(deck, moves)
        other = analysis_of(other_deck, moves[:shared] + wayward(fork, random))
        before = [choice for choice in one.choices if choice.index < shared]
        assert before == [choice for choice in other.choices if choice.index < shared]
        assert one.stages[: deals + 1] == other.stages[: deals + 1]
        compared += len(before)
    assert compared > 100


def only_dealing(seed):
    moves = [DEAL] * 12
    return moves + discard_all(replay(seed, moves))[1]


def test_a_game_that_only_deals_is_told_that_its_choices_lost_it():
    analyses = [analyse(seed, only_dealing(seed)) for seed in shuffles(30)]
    assert all(found.lost > 10 and found.accuracy < 40 for found in analyses)
    assert fmean(found.lost for found in analyses) > 28


def test_every_deal_over_an_open_discard_is_charged():
    for seed, moves in all_kinds_of_game(15):
        charged = {choice.index for choice in analyse(seed, moves).choices}
        positions = accumulate(moves, play, initial=replay(seed))
        for index, (move, position) in enumerate(zip(moves, positions, strict=False)):
            assert index in charged or not (move == DEAL and position.discards)


def test_dealing_over_a_gap_that_would_free_an_ace_is_charged(analysis_of):
    found = analysis_of(stacked("AS 2H 9D 8H 7C 3S 9S 4D"), parse_moves("2 d 2 d"))
    choice, _giving_up = found.choices
    assert (choice.index, choice.better) == (3, Shift(0, 1))
    start = replay("1", parse_moves("2 d 2"))
    assert hinted(start).why.message == said.UNCOVERS_HIGHER
    assert 0.5 < choice.lost < 3


def test_giving_up_loses_all_that_was_still_to_come():
    found = analyse("1", [])
    (choice,) = found.choices
    assert (found.score, choice.index) == (0, 0)
    assert choice.lost == pytest.approx(found.expected + found.luck)
    assert abs(found.luck) < 2


def test_after_the_last_deal_a_loss_is_counted_exactly():
    found = 0
    for seed in shuffles(80):
        best = list(autoplay(seed))
        score = replay(seed, best).score
        for index in range(len(best) - best[::-1].index(DEAL), len(best)):
            position = replay(seed, best[:index])
            endings = [[move] for move in legal_moves(position) if play(position, move).is_over]
            for moves in (best[:index] + ending for ending in [[], *endings][index % 3 > 0 :]):
                lost = score - replay(seed, moves).score
                assert analyse(seed, moves).lost == lost
                found += lost > 0
    assert found > 40


def test_a_thousand_idle_moves_cost_nothing_and_take_no_more_work(monkeypatch):
    calls = []
    monkeypatch.setattr("bot.engine.analysis.reachable_tables", lambda it: calls.append(it) or [it])
    idle = analyse("1", parse_moves("2 " + "4-2 2-4 " * 499 + "d"))
    assert len(calls) <= 2
    assert idle.stages == analyse("1", parse_moves("2 d")).stages


def test_the_stored_totals_are_the_analyses_figures_wherever_a_game_stops():
    random = Random(1)
    for seed in shuffles(20):
        whole = wayward(replay(seed), random)
        for moves in (whole, whole[: random.randrange(len(whole))], []):
            full = analyse(seed, moves)
            figures = full.expected, full.luck, full.lost, full.accuracy
            assert jobs.summarize(seed, format_moves(moves))[:4] == figures
            assert full.luck == pytest.approx(sum(stage.luck for stage in full.stages))


def test_moves_that_are_not_a_game_are_refused():
    with pytest.raises(IllegalMoveError):
        analyse("1", [Discard(0)])


@pytest.mark.sweep
def test_luck_evens_out_for_good_and_careless_players_alike():
    seeds = shuffles(2000, seed=6)
    for choose in (greedy, at_random(Random(1))):
        assert abs(fmean(analyse(seed, game(seed, choose)).luck for seed in seeds)) < 0.4


@pytest.mark.sweep
@pytest.mark.xfail(strict=True, reason="The fit puts 1.2 cards down to bad luck: see analysis.md")
def test_luck_evens_out_within_a_card_for_a_game_that_only_deals():
    analyses = [analyse(seed, only_dealing(seed)) for seed in shuffles(2000, seed=6)]
    assert abs(fmean(it.luck for it in analyses)) < 1


@pytest.mark.sweep
def test_only_dealing_is_put_down_to_choices_and_hardly_at_all_to_luck():
    analyses = [analyse(seed, only_dealing(seed)) for seed in shuffles(2000, seed=6)]
    assert abs(fmean(it.luck for it in analyses)) < 0.05 * fmean(it.lost for it in analyses)
