from contextlib import suppress
from random import Random
from statistics import mean

import pytest

from bot.engine import squad_coach
from bot.engine.cards import ACE, DECK
from bot.engine.records import replay
from bot.engine.rules import DEAL, IllegalMoveError, Release, Shift, Store, play
from bot.engine.search.squad_worth import SquadTraits
from bot.engine.seeds import deck_for
from bot.engine.squad_coach import autoplay, can_clear_more, count_uses, hint, par
from tests.engine import said
from tests.engine.games import SQUAD, followed, random_game, table


def before_the_deal(position):
    """Where the hints lead, up to the next deal or the end."""
    for before, advice in followed(position):
        if advice.move == DEAL:
            break
        position = play(before, advice.move)
    return position


def pars(deals):
    return [found for deal in deals if (found := par(str(deal))) is not None]


def test_autoplay_is_the_game_that_the_hints_give():
    for seed in "12345":
        hints = followed(replay(seed, (), SQUAD))
        assert autoplay(seed) == tuple(advice.move for _, advice in hints)


@pytest.mark.parametrize("dealt", range(12))
def test_the_order_of_the_stock_changes_no_move_before_it_shows(monkeypatch, dealt):
    seed, seen = str(100 + dealt), 4 + 4 * dealt
    deck, game = deck_for(seed), autoplay(seed)
    known = [index for index, move in enumerate(game) if move == DEAL][dealt] + 1
    for order in range(3):
        other = (*deck[:seen], *Random(order).sample(deck[seen:], 52 - seen))
        monkeypatch.setattr("bot.engine.records.deck_for", lambda _seed, other=other: other)
        assert autoplay(seed)[:known] == game[:known]


@pytest.mark.parametrize("most_tables", [8, 20, 500])
def test_hints_end_any_game_without_looping_however_short_the_search(monkeypatch, most_tables):
    monkeypatch.setattr(squad_coach, "_MOST_TABLES", most_tables)
    for number in range(1, 13):
        positions = random_game(number, SQUAD)[1]
        for start in positions[len(positions) // 2], replay(str(number), [DEAL] * number, SQUAD):
            *_, (last, advice) = followed(start)
            assert play(last, advice.move).is_over


def test_a_lone_card_is_stored_so_that_a_higher_one_stays_in_view():
    steps = list(followed(table("5S AS|AH|AD|AC", score=47)))
    assert isinstance(steps[0][1].move, Store)
    assert (
        said.in_english(steps[0][1].why)
        == "That opens a gap for the A♠, on the way to clearing the 5♠."
    )
    assert play(steps[-1][0], steps[-1][1].move).is_won


def test_a_gap_made_for_the_deal_is_explained(monkeypatch):
    only_gaps = [2.0 * (name == "gap") for name in SquadTraits._fields]
    monkeypatch.setattr(squad_coach, "AT_START", only_gaps)
    monkeypatch.setattr(squad_coach, "AT_END", only_gaps)
    advice = hint(table("AC|AD|AH|AS").columns, None, frozenset(DECK[:48]))
    assert advice.move == Store(0)
    assert said.in_english(advice.why) == "That opens a gap, and the A♣ can wait in the reserve."


def test_what_a_hint_says_is_true():
    heard = set()
    for number in range(1, 61):
        positions = random_game(number, SQUAD)[1]
        for before, advice in followed(positions[min(number, len(positions) - 1)]):
            move, code, facts = advice.move, advice.why.message, advice.why.facts
            after = play(before, move)
            heard.add(code)
            tops = {column[-1]: i for i, column in enumerate(after.columns) if column}
            assert {it for name, it in facts.items() if name not in ("card", "goal")} <= set(tops)
            if "goal" in facts:
                assert facts["goal"] in before_the_deal(after).foundation
            match code:
                case said.RETURNS_TO_GO:
                    assert after.beaten_by(tops[before.reserve]) == facts["higher"]
                case said.RETURNS_TO_CLEAR:
                    assert after.beaten_by(tops[facts["lower"]]) == before.reserve
                case said.UNCOVERS_LOWER:
                    assert after.beaten_by(tops[facts["under"]]) == facts["higher"]
                case said.UNCOVERS_HIGHER:
                    assert after.beaten_by(tops[facts["lower"]]) == facts["under"]
                case said.MAKES_GAP_FOR | said.MAKES_GAP_TO_CLEAR:
                    assert move.column in after.gaps
                    assert next(followed(after))[1].move.column == tops[facts["card"]]
                case said.FREES_RESERVE:
                    assert isinstance(move, Release)
                case said.ACE_TO_FOOT:
                    assert after.columns[move.gap][0].rank == ACE
                case said.KEEPS_RESERVE | said.SAVES_A_USE:
                    assert move == DEAL
                    assert can_clear_more(before)
                    free = without_discarding(before, storing=False)
                    assert not any(position.discards for position in free)
                case said.NOTHING_TO_CLEAR:
                    assert move == DEAL
                    assert not can_clear_more(before)
                case said.NOTHING_LEFT:
                    assert not any(position.discards for position, _ in followed(after))
    assert heard >= {
        said.MAKES_GAP_TO_CLEAR,
        said.DIGS_TO_CLEAR,
        said.SAVES_A_USE,
        said.NOTHING_TO_CLEAR,
        said.RETURNS_TO_GO,
        said.RETURNS_TO_CLEAR,
        said.FREES_RESERVE,
        said.KEEPS_RESERVE,
    }


def without_discarding(position, storing=True):
    """Every position that moves into gaps and the reserve lead to, by the rules alone."""
    moves = [kind(i) for kind in [Release, *[Store] * storing] for i in range(4)]
    moves += [Shift(i, gap) for i in range(4) for gap in range(4)]
    found = [position]
    for before in found:
        for move in moves:
            with suppress(IllegalMoveError):
                if (after := play(before, move)) not in found:
                    found.append(after)
    return found


def test_whether_more_can_be_cleared_agrees_with_trying_every_move():
    assert can_clear_more(table("JS|3C 6C KD|JH 3H TH|KS 5S 2C"))
    answers = []
    for number in range(1, 7):
        for position in random_game(number, SQUAD)[1]:
            answers.append(can_clear_more(position))
            assert answers[-1] == any(it.discards for it in without_discarding(position))
    assert set(answers) == {True, False}


def test_a_card_that_can_go_without_the_reserve_goes_before_the_deal():
    start = table("AH 4D|AS|2D 2S 9C 3C|")
    rest = [card for card in DECK if not any(card in column for column in start.columns)]
    for deals in range(1, 12):
        advice = hint(start.columns, None, frozenset(rest[-4 * deals :]))
        assert advice.move != DEAL


def test_par_is_the_uses_of_a_game_that_the_coach_wins():
    found = {seed: par(seed) for seed in ("1", "2", "32")}
    for seed, uses in found.items():
        moves = autoplay(seed)
        assert uses == (count_uses(moves) if replay(seed, moves, SQUAD).is_won else None)
    assert None in found.values()


def test_a_shuffle_keeps_the_par_that_earlier_games_on_it_were_held_to():
    assert pars(range(1, 21)) == [6, 2, 6, 2, 4, 5, 5, 6, 8, 4, 4, 5, 5, 6, 5, 4, 1, 4, 5, 4]


def test_following_the_hints_wins_most_games_with_few_uses():
    found = pars(range(1, 51))
    assert len(found) > 40
    assert mean(found) < 6.5


@pytest.mark.sweep
def test_following_the_hints_wins_85_in_100_of_the_first_2000_deals_with_few_uses():
    found = pars(range(1, 2001))
    assert len(found) >= 1700
    assert mean(found) <= 6.5
