from functools import cache
from itertools import islice
from random import Random

import pytest

from benchmarks.puzzles import peeker, thoughtless, win_share
from bot.engine import puzzles
from bot.engine.cards import ACE, CARDS, DECK
from bot.engine.coach import autoplay
from bot.engine.ideas import blockage, idea
from bot.engine.puzzles import (
    LEVELS,
    MOST_SHIFTS,
    WARM_UP,
    Trick,
    find,
    fresh,
    from_game,
    is_lost,
    play_out,
    trick_needed,
    winning_line,
)
from bot.engine.records import format_moves, parse_moves, positions_of, replay, verify
from bot.engine.rules import DEAL, Discard, Position, Shift, discard_all, play
from bot.engine.search.depth_first import OutOfBudgetError
from bot.engine.solver import solve
from tests.engine import said
from tests.strategies import casual, legal_moves, seed_source

FULL_LEVELS = LEVELS[1:]
levels = pytest.mark.parametrize("level", FULL_LEVELS)


@cache
def some(level, count=3):
    return list(islice(fresh(level, iter(seed_source(f"puzzles {level}"), None)), count))


@cache
def endings():
    """Positions on and just off the winning lines of real deals, with up to three deals left."""
    random, found = Random(1), []
    for seed in map(str, range(1, 25)):
        line = solve(seed, budget=20_000).moves
        late = [at for at, _ in steps(replay(seed), line) if at.deals_left <= 3]
        for position in late[::2]:
            found += [position, play(position, random.choice(legal_moves(position)))]
    return found


def steps(position, line):
    for move in line:
        yield position, move
        position = play(position, move)


def end_of(position, line):
    for move in line:
        position = play(position, move)
    return position


def winnable(position):
    """Try every legal move."""
    found, seen = [position], set()
    while found:
        if (before := found.pop()).is_won:
            return True
        if before[:2] not in seen:
            seen.add(before[:2])
            found += [play(before, move) for move in legal_moves(before)]
    return False


def ending(columns, stock=""):
    def cards(names):
        return tuple(CARDS[name] for name in names.split())

    left = len(f"{columns.replace('|', ' ')} {stock}".split())
    return Position(tuple(map(cards, columns.split("|"))), cards(stock), DECK[: 52 - left])


def check_puzzle(puzzle, level):
    start = puzzle.position
    assert autoplay(puzzle.seed)[: len(puzzle.moves)] == puzzle.moves
    assert (puzzle.level, start.deals_left, start.discards) == (level, level, [])
    assert start.gaps
    line = winning_line(start)
    assert verify(f"{puzzle.record} {format_moves(line)}").status == "won"
    assert sum(isinstance(move, Shift) for move in line) <= MOST_SHIFTS[level]
    assert all(isinstance(move, Discard) for at, move in steps(start, line) if at.discards)
    assert idea(start, line).message not in (said.DIG, said.ONLY_DISCARDS)
    assert trick_needed(start) is Trick.LONE
    for player in thoughtless(Random(1)).values():
        assert win_share([puzzle], player) == 0


@pytest.mark.sweep
@levels
def test_a_puzzle_is_a_real_ending_with_a_short_win_that_takes_thought(level):
    for puzzle in some(level):
        check_puzzle(puzzle, level)
        assert find(puzzle.seed, level) == puzzle


@pytest.mark.sweep
@levels
def test_looking_one_move_ahead_wins_under_a_quarter(level):
    for puzzle in some(level, 60):
        check_puzzle(puzzle, level)
    assert win_share(some(level, 60), peeker(Random(1))) < 0.25


@pytest.mark.parametrize("level", [-1, 4])
def test_there_are_only_three_levels_and_the_warm_up(level):
    with pytest.raises(ValueError, match="1, 2 or 3"):
        find("1", level)


@pytest.mark.parametrize("seed", ["216", "398", "441", "687", "904", "1096"])
def test_a_warm_up_is_won_by_moving_the_right_covering_card(seed):
    start = find(seed, WARM_UP).position
    assert (start.deals_left, start.discards, find(seed, 1)) == (1, [], None)
    line = winning_line(start)
    assert end_of(start, line).is_won
    assert all(len(at.columns[m.column]) > 1 for at, m in steps(start, line) if type(m) is Shift)
    assert all(isinstance(move, Discard) for at, move in steps(start, line) if at.discards)
    assert win_share([find(seed, WARM_UP)], thoughtless(Random(1))["never fills"]) == 0


def test_a_lost_ending_plays_out_to_a_card_that_blocks_another():
    starts = [*endings()[::3], replay("1", [DEAL] * 9)]
    lost = [it for it in starts if is_lost(it)]
    assert {it.deals_left for it in lost} == {0, 1, 2, 3}
    for end in map(play_out, lost):
        assert (end.is_over, end.is_won, end.gaps) == (True, False, [])
        card, under = blockage(end)
        assert any(column[-1] == card and under in column[:-1] for column in end.columns)
        assert ACE in (card.rank, under.rank)


def test_a_brief_search_gives_the_full_answer_or_says_that_it_ran_out():
    starts = [it for it in endings()[::3] if not it.is_over]
    lost = [it for it in starts if is_lost(it)]
    assert lost == list(filter(puzzles.is_lost, starts)) != starts
    for search, positions in ((puzzles.is_lost, starts), (play_out, lost)):
        ran_out = 0
        for position in positions:
            try:
                assert search(position, 4) == search(position)
            except OutOfBudgetError:
                ran_out += 1
        assert 0 < ran_out < len(positions)


def test_the_searches_agree_with_trying_every_move():
    answers = set()
    for position in (it for it in endings() if it.deals_left <= 1):
        answers.add(can_win := winnable(position))
        assert bool(position.is_won or winning_line(position)) == can_win != is_lost(position)
    assert answers == {True, False}


@pytest.mark.sweep
def test_no_win_is_true_of_longer_endings():
    lost = [it for it in endings() if it.deals_left > 1 and is_lost(it)]
    assert lost
    assert not any(map(winnable, lost))


@pytest.mark.parametrize("shortening_budget", [0, 60, 5000])
def test_asking_again_after_every_move_leads_to_the_win(monkeypatch, shortening_budget):
    monkeypatch.setattr(puzzles, "_SHORTENING_BUDGET", shortening_budget)
    starts = [it for it in endings()[::23] if winning_line(it)]
    assert starts
    for position in starts:
        seen = set()
        while not position.is_won:
            assert position not in seen
            seen.add(position)
            line = winning_line(position)
            assert end_of(position, line).is_won
            position = play(position, line[0])
        assert winning_line(position) == ()


def test_a_search_that_runs_out_does_not_claim_a_loss(monkeypatch):
    start = some(3)[0].position
    monkeypatch.setattr(puzzles, "_PROOF_BUDGET", 1)
    assert winning_line(start)
    monkeypatch.setattr(puzzles, "_SHORTENING_BUDGET", 1)
    assert not winning_line(start) and not is_lost(start)


def test_a_win_that_needs_a_discard_held_back_is_found():
    position = ending("AD|7S|AH TD|6C", "AC 4D QC AS")
    assert not winnable(discard_all(position)[0])
    line = winning_line(position)
    assert (line[0], trick_needed(position)) == (DEAL, Trick.HOLD)
    assert end_of(position, line).is_won


@pytest.mark.parametrize(
    ("columns", "stock", "line", "sentence"),
    [
        (
            "AD|7S|AH TD|6C",
            "AC 4D QC AS",
            "d 3 2 2 4-2 4 1-4 3",
            "Keep the 10♦ although it could go: later it clears the 4♦.",
        ),
        (
            "JS AD|AC 5H|AH 3S 4H|",
            "2H 3D 4D AS",
            "1-4 d 2 1 1 4-1 3 3 3 2",
            "Keep the 4♥ although it could go, and let the 4♦ land on it.",
        ),
        ("2D||AC AD|", "2S JH AH AS", "1 d 2 1", "Have a gap ready where the A♠ will land."),
        (
            "AH||AS|AD",
            "9D QD 2H AC",
            "1-2 d 1 4-1 2 3",
            "Put the A♥ where the Q♦ will land: it comes back into view in time to clear the 2♥.",
        ),
        (
            "|QC|5C AH|AD",
            "2D AC AS TS",
            "2-1 3-2 3 d 4 1 1",
            "Put the Q♣ where the 2♦ will land: both go, and that opens a gap.",
        ),
        (
            "AC|AH||5D",
            "KD QS AS AD",
            "1-3 d 1 2 4-1 4",
            "Have a gap ready where the K♦ will land, so that it covers nothing.",
        ),
        ("AH|||7S AC", "5S AD AS 9C", "1-2 4-1 d 1 4 4", "Put the A♥ where the A♦ will land."),
        ("AS|AC||AH TD AD", "", "4-3 4", "Move the A♦ into a gap to uncover the 10♦."),
        ("AD|AS|7H|", "AH AC 5H 6H", "d 3 4 3", "Take every discard: nothing more is needed."),
    ],
)
def test_a_solution_has_its_idea_in_a_sentence(columns, stock, line, sentence):
    position, moves = ending(columns, stock), parse_moves(line)
    assert end_of(position, moves).is_won
    assert said.in_english(idea(position, moves)) == sentence


def test_an_idea_is_true_of_its_line():
    heard = set()
    for start in endings()[::3]:
        if not (line := winning_line(start)):
            continue
        why, passed = idea(start, line), list(steps(start, line))
        heard.add(why.message)
        card, lower = why.facts.get("card"), why.facts.get("lower")
        coming = why.facts.get("coming") or why.facts.get("ace")
        lies_on = {
            at.stock[i]: at.columns[i] for at, move in passed if move == DEAL for i in range(4)
        }
        taken = {at.columns[m.column][-1]: (at, m) for at, m in passed if isinstance(m, Discard)}
        moved = [at.columns[m.column] for at, m in passed if isinstance(m, Shift)]
        if lower:
            at, move = taken[lower]
            assert at.beaten_by(move.column) == card
        match why.message:
            case said.GAP_FOR_ACE | said.GAP_FOR_CARD:
                assert lies_on[coming] == ()
                assert (coming.rank == ACE) == (why.message == said.GAP_FOR_ACE)
            case said.UNDER_COMING | said.BACK_IN_VIEW | said.BOTH_GO:
                assert lies_on[coming] == (card,)
                assert card in [column[-1] for column in moved]
                assert why.message != said.BOTH_GO or {card, coming} <= set(taken)
            case said.HOLD_TO_CLEAR | said.HOLD_BACK:
                held = [at.columns[i][-1] for at, m in passed if m == DEAL for i in at.discards]
                assert card in held
            case said.DIG:
                assert (why.facts["under"], card) in [column[-2:] for column in moved]
            case said.ONLY_DISCARDS:
                assert not moved
    assert len(heard) >= 6


@pytest.mark.sweep
def test_a_lost_game_offers_its_latest_ending_that_could_have_been_won():
    offered = set()
    for seed in map(str, range(1, 301)):
        game = casual(seed)
        dealt = {at.deals_left - 1: play(at, m) for at, m in steps(replay(seed), game) if m == DEAL}
        could = [level for level in FULL_LEVELS if winning_line(dealt[level])]
        assert puzzles.has_puzzle(positions_of(seed, game)) == bool(from_game(seed, game))
        if replay(seed, game).is_won or not could:
            assert from_game(seed, game) is None
            continue
        puzzle = from_game(seed, game)
        offered.add(puzzle.level)
        assert puzzle.level == puzzle.position.deals_left == could[0]
        assert puzzle.position in (dealt[puzzle.level], discard_all(dealt[puzzle.level])[0])
        assert end_of(puzzle.position, winning_line(puzzle.position)).is_won
    assert offered == set(FULL_LEVELS)


def test_a_won_game_or_one_given_up_early_offers_no_puzzle():
    puzzle = some(3)[0]
    assert from_game(puzzle.seed, (*puzzle.moves, *winning_line(puzzle.position))) is None
    assert from_game(puzzle.seed, puzzle.moves[:10]) is None
    assert from_game(puzzle.seed, puzzle.moves).level == 3
