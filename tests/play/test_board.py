"""What the board shows, and what its buttons do."""

import re

import pytest

from bot.engine import rules
from bot.engine.records import parse_moves, replay
from bot.ui.screen import BLUE, GREEN, GREY, RED
from tests.play.scenes import before_a_discard, said
from tests.strategies import best


async def test_buttons_name_their_card_and_show_what_a_press_does(ann):
    board = await ann.slash("play", deal="1")
    assert board.labels[:5] == ["J♦", "2♦", "9♥", "J♣", "Deal"]
    assert [c["style"] for c in board.controls[:5]] == [GREY, GREEN, GREY, GREY, GREY]
    await ann.press(board, "2♦")
    assert board.labels[:4] == ["J♦", "Gap", "9♥", "J♣"]
    assert "Discarded 2♦." in board.text
    assert "**1** of 48" in board.text
    assert board.control("Deal")["style"] == BLUE, "moving a lone card is no use"
    await ann.make(board, "d 4 3 2")
    assert "**11 deals** left" in board.text
    assert board.control("Deal")["style"] == GREY, "there is a gap to fill"
    await ann.press(board, 0)
    assert board.moves == "2 d 4 3 2 1-2"
    assert "Moved 5♦ into the gap." in board.text


async def test_a_chosen_gap_can_be_unchosen_and_takes_even_a_card_that_could_go(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 2")
    before = board.labels
    await ann.press(board, "Gap")
    assert "move into the marked gap" in board.text
    await ann.press(board, "Aim")
    assert board.labels == before
    await ann.press(board, 0)
    assert (board.labels[1], board.control(1)["style"]) == ("5♦", GREEN)
    await ann.make(board, "2 d")
    await ann.press(board, "Undo")
    await ann.make(board, "1-2")
    assert board.moves == "2 d 4 3 2 1-2 2 1-2"


async def test_a_flash_is_announced(ann):
    deal = next(n for n in range(1, 99) if replay(str(n)).is_flash)
    board = await ann.slash("play", deal=str(deal))
    assert "Flash" in board.text
    assert board.control("Deal")["style"] == BLUE
    assert "nothing to discard" in (await ann.press(board, "Discard all")).text


async def test_a_press_that_can_do_nothing_says_why_on_the_board(ann):
    board = await ann.slash("play", deal="21")
    refusal = await ann.press(board, 0)
    assert refusal.id == board.id
    assert "Aces never leave" in refusal.text
    assert "nothing to undo" in (await ann.press(board, "Undo")).text
    await ann.give_up(board)
    board = await ann.slash("play", deal="1")
    assert "No higher card" in (await ann.press(board, "9♥")).text
    await ann.make(board, "d " * 12)
    assert "stock is empty" in (await ann.press_id(board, f"deal:{board.game_id}:12|old")).text
    assert board.moves == " ".join("d" * 12)


@pytest.mark.parametrize("command", ["play", "daily"])
async def test_dealing_over_a_discard_in_a_ranked_game_takes_a_second_press(ann, command):
    board = await ann.slash(command)
    discard = await before_a_discard(ann, board)
    before, card = board.moves.split(), board.labels[discard.column]
    await ann.press(board, "Deal")
    assert board.moves.split() == before
    assert said(board).startswith("⚠️ You can still discard")
    assert card in said(board)
    assert board.control(4)["style"] == RED
    await ann.press(board, "Deal")
    assert board.moves.split() == [*before, "d"]


async def test_a_warning_heeded_is_given_again_at_the_next_discard(ann):
    board = await ann.slash("play")
    await before_a_discard(ann, board)
    await ann.press(board, "Deal")
    await ann.press(board, "Discard all")
    assert board.routes[4] == "deal"
    while GREEN not in [control["style"] for control in board.controls[:4]]:
        await ann.press(board, "Deal")
    before = board.moves
    await ann.press(board, "Deal")
    assert board.moves == before


async def test_a_discard_just_undone_can_be_dealt_over_in_one_press(ann):
    board = await ann.slash("play")
    discard = await before_a_discard(ann, board)
    before = board.moves.split()
    await ann.make(board, [discard])
    await ann.press(board, "Undo")
    await ann.press(board, "Deal")
    assert board.moves.split() == [*before, "d"]


async def test_a_deal_button_of_the_last_release_deals_at_once(ann):
    board = await ann.slash("play")
    await before_a_discard(ann, board)
    before = board.moves.split()
    await ann.press_id(board, f"deal:{board.game_id}:{len(before)}")
    assert board.moves.split() == [*before, "d"]


async def test_practice_deals_over_a_discard_without_asking(ann):
    board = await ann.slash("play", deal="1")
    await ann.press(board, "Deal")
    assert board.moves == "d"


async def test_with_the_stock_gone_deal_is_off_and_the_board_says_what_is_left(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "d " * 11)
    assert not board.control("Deal").get("disabled")
    await ann.make(board, "d")
    assert board.control("Deal")["disabled"]
    assert "No deals left" in board.text
    advice = said(board).splitlines()[-1]
    green = [board.labels[column] for column in replay("1", parse_moves(board.moves)).discards]
    assert advice.startswith("Discard ")
    assert re.findall(r"\w+[♣♦♥♠]", advice) == green


@pytest.mark.parametrize("deal", ["2", "145"])
async def test_the_board_gives_one_piece_of_advice_at_a_time_and_it_is_true(ann, deal):
    board, position = await ann.slash("play", deal=deal), replay(deal)
    for move in best(deal):
        words = said(board) if " discarded\n" in board.text else ""
        advice = re.findall("green button|Only a deal helps|to go on|to finish", words)
        assert len(advice) <= 1, words
        assert ("Only a deal helps" in words) == bool(position.is_flash and position.stock)
        assert ("to go on" in words) == bool(position.discards and not position.stock)
        assert not re.search(r"olumn \d", words), "the board numbers no columns"
        await ann.make(board, [move])
        position = rules.play(position, move)


async def test_a_flash_at_the_opening_is_not_told_to_discard(ann):
    deal = next(n for n in range(1, 99) if replay(str(n)).is_flash)
    board = await ann.slash("play", deal=str(deal))
    assert said(board) == "⚡ **Flash!** Only a deal helps."


async def test_the_rarer_buttons_open_in_place_of_the_others_and_close_again(ann):
    board = await ann.make(await ann.slash("play"), "d")
    usual = board.labels
    assert usual[4:] == ["Deal", "Discard all", "Undo", "More", "🎓 Learn in a minute"]
    await ann.press(board, "More")
    assert board.labels == ["Auto-discard: off", "Hint", "Give up", "Proof", "More", usual[-1]]
    assert len(board.stored.components) == 3, "as many rows as before, so none has moved"
    await ann.press(board, "More")
    assert board.labels == usual
