"""A press on a shared board that meets what somebody else did just before."""

import pytest

OPENING = "2 d 4 3 2"  # of number 1: it leaves a gap, and no discard


@pytest.fixture
async def board(ann):
    return await ann.slash("play", together=True, deal="1")


async def test_agreeing_to_a_replaced_proposal_does_not_end_the_game(world, ann, bob, board):
    await bob.press(board, "Give up")
    agree_to_give_up = board.control("Yes, give up")["custom_id"]
    await bob.press(board, "Deal")
    assert "Bob wants to deal" in board.text
    assert "withdrawn" in (await ann.press_id(board, agree_to_give_up)).text
    assert world.sql("SELECT moves, outcome FROM games") == [("", None)]


async def test_a_choice_that_another_takes_back_frees_whoever_made_it(ann, bob, board):
    await ann.press(board, "Take turns")
    await bob.make(board, OPENING)
    await bob.press(board, 0)
    assert "anyone but Bob" in board.text
    await ann.press(board, "Undo")
    assert "anyone but" not in board.text
    await bob.press(board, 0)
    assert board.moves == f"{OPENING} 1-2"
