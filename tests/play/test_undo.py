"""Taking presses back, and becoming practice to do so."""

import re

import pytest

from bot.engine import rules
from bot.engine.records import format_moves, parse_moves, replay
from tests.engine.games import best_choices
from tests.play.scenes import choices_of, figures_on, review_page, said
from tests.strategies import casual


async def test_undo_takes_back_a_whole_press_and_in_practice_a_deal(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d")
    await ann.press(board, "Discard all")
    assert len(board.moves.split()) == 5
    for left in ("2 d", "2", ""):
        await ann.press(board, "Undo")
        assert board.moves == left


async def test_undo_gives_back_automatic_discards_before_it_touches_the_deal(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal="1")
    await ann.press(board, "Deal")
    await ann.press(board, "Undo")
    assert board.moves == "2 d"


@pytest.mark.parametrize("wish", ["Undo", "Hint"])
async def test_peeking_in_a_classic_game_scores_it_and_gives_that_in_practice(world, ann, wish):
    board = await ann.slash("play")
    moves = casual(board.seed)
    moves = moves[: [i for i, move in enumerate(moves) if move == rules.DEAL][3] + 1]
    await ann.make(board, moves)
    other_board, classic = await ann.slash("play"), board.game_id
    await ann.press(board, wish)
    await ann.press(board, "Keep playing")
    assert (board.game_id, board.moves) == (classic, format_moves(moves))
    await ann.press(board, wish)
    await ann.press(board, "Switch to practice")
    assert "Practice" in board.text
    if wish == "Hint":
        assert "💡 **" in board.text
        assert board.moves == format_moves(moves)
        await ann.press(board, "Undo")
    assert "went back to the stock" in board.text
    assert board.moves == format_moves(moves[:-1])
    score = replay(board.seed, moves).score
    assert world.sql("SELECT games, total FROM tallies WHERE board = 'classic'") == [(1, score)]
    await ann.press(other_board, "Deal")
    assert other_board.game_id == board.game_id != classic


async def test_undo_says_what_came_back_and_not_the_press_that_still_stands(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d")
    dealt = re.search(r"Dealt (.*)\.", said(board))[1]
    await ann.make(board, "4 3 2 1-2")
    await ann.press(board, "Undo")
    assert said(board) == "↩️ 5♦ went back to its column."
    for _ in range(4):
        await ann.press(board, "Undo")
    assert said(board) == f"↩️ {dealt} went back to the stock."
    await ann.press(board, "Undo")
    assert said(board) == "↩️ 2♦ came back."


async def test_undoing_a_move_says_where_the_card_went_back_to(ann):
    board = await ann.make(await ann.slash("play", deal="1", rules="firing-squad"), "2 1-r")
    card = re.search(r"Moved (.*) to the reserve", said(board))[1]
    await ann.make(board, "r-1")
    await ann.press(board, "Undo")
    assert f"↩️ {card} went back to the reserve." in said(board)
    await ann.press(board, "Undo")
    assert f"↩️ {card} went back to its column." in said(board)


@pytest.mark.parametrize(
    ("deal", "move", "words"),
    [
        ("1", "1-2", "↩️ 5♦ went back to its column."),
        ("2", "3-1", "↩️ K♦ went back to its column.\n↩️ 5♣ came back."),
        ("6", "2-1", "↩️ 2♣ went back to its column.\n↩️ 2♠ came back."),
    ],
)
async def test_undoing_a_move_and_its_automatic_discards_names_each_card_once(
    ann, deal, move, words
):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.make(await ann.slash("play", deal=deal), f"d {move}")
    await ann.press(board, "Undo")
    assert said(board) == words


async def test_undoing_discard_all_names_every_card(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d")
    await ann.press(board, "Discard all")
    cards = re.fullmatch(r"Discarded (.+, .+ and .+)\.", said(board))[1]
    await ann.press(board, "Undo")
    assert said(board) == f"↩️ {cards} came back."


async def test_a_daily_never_takes_back_a_deal(ann):
    board = await ann.make(await ann.slash("daily"), "d")
    assert "Undo stops at the last deal" in (await ann.press(board, "Undo")).text
    assert board.moves == "d"


async def test_the_last_press_of_a_practice_game_can_be_undone_and_counts_once(world, ann):
    board, moves = await ann.play_out(await ann.slash("play", deal="2")), casual("2")
    stats = await ann.stats()
    await ann.press(board, "Undo")
    assert board.moves == format_moves(moves[:-1])
    assert "Discard all" in board.labels
    assert "no finished games" in (await ann.slash("history")).text
    assert await world.audit() == []
    await ann.make(board, moves[-1:])
    assert "No moves left" in board.text
    assert await ann.stats() == stats
    assert await world.audit() == []


async def test_a_game_that_ends_differently_after_an_undo_gets_a_new_analysis_and_review(ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    first = figures_on(await review_page(ann, board, "Summary"))
    for _ in range(20):
        await ann.press(board, "Undo")
    await ann.give_up(board)
    right = choices_of("2", parse_moves(board.moves))
    assert figures_on(board) == figures_on(await review_page(ann, board, "Summary")) != first
    assert figures_on(board)[:2] == (best_choices(right), right.choices)


async def test_an_ending_is_not_undone_by_a_bystander_or_over_a_newer_game(world, ann, bob):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    await ann.press(board, "More")
    assert "someone else's" in (await bob.press(board, "Undo")).text
    await ann.slash("play")
    assert "started another game" in (await ann.press(board, "Undo")).text
    assert world.sql("SELECT outcome FROM games") == [("over",), (None,)]


async def test_a_ranked_ending_cannot_be_undone(world, ann):
    board = await ann.play_out(await ann.slash("play"))
    assert "reopen" not in (await ann.press(board, "More")).routes
    ((turn,),) = world.sql("SELECT turn FROM games")
    assert "over already" in (await ann.press_id(board, f"reopen:1:{turn}")).text
    assert world.sql("SELECT outcome FROM games") == [("over",)]
