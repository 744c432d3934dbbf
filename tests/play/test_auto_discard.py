"""Auto-discard, and the question on endings."""

import re

import pytest

from bot.engine.records import replay, verify
from bot.ui.screen import BLUE
from tests.habits import erase, exported

OFFER = "⚡ Discard for me"


async def test_no_shortcut_discards_an_ace(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal="21")
    for label in ("Discard all", "Deal", "Discard all", "Deal"):
        await ann.press(board, label)
    verdict = verify(f"21 {board.moves}")
    assert verdict.status == "unfinished"
    assert verdict.number > 0
    assert all(card.rank < 14 for card in replay("21", verdict.moves).foundation)


async def test_auto_discard_is_remembered_shows_what_it_took_and_saves_presses(world, ann):
    board = await ann.slash("play", deal="1")
    assert board.moves == "", "it is off by default"
    await ann.press(board, "Auto")
    await ann.give_up(board)
    await world.restart()
    presses = []
    for deal in range(1, 9):
        board, count = await ann.slash("play", deal=str(deal)), 0
        if deal == 1:
            assert "Discarded 2♦." in board.text
        while True:
            before = board.moves
            await ann.press(board, [c["style"] for c in board.controls].index(BLUE))
            count += 1
            if "Review" in board.labels:
                break
            taken = sum(word.isdigit() for word in board.moves[len(before) :].split())
            said = re.search(r"Auto-discarded (.*)", board.text)
            assert taken == (len(re.findall("[♣♦♥♠]", said[1])) if said else 0)
        presses.append(count)
    assert 14 <= sum(presses) / len(presses) <= 20


async def given_up(person):
    return await person.give_up(await person.slash("play", deal="1"))


@pytest.mark.parametrize(("answer", "first_moves"), [(OFFER, "2"), ("No", "")])
async def test_every_ending_asks_until_it_is_answered(world, ann, answer, first_moves):
    elsewhere = world.person("Ann", world.add_server(), ann.actor.user)
    assert OFFER in (await given_up(elsewhere)).labels
    ending = await given_up(ann)
    assert (await ann.press(ending, answer)).id == ending.id
    assert "⋯ on a board" in ending.text
    await world.restart()
    for later in (ending, await given_up(ann), await given_up(elsewhere)):
        assert "end-auto" not in later.routes
    assert later.moves == first_moves


@pytest.mark.parametrize("wanted", [False, True])
async def test_a_preference_is_an_answer_but_another_setting_is_none(ann, wanted):
    await ann.slash("preferences", text_board=True)
    assert OFFER in (await given_up(ann)).labels
    await ann.slash("preferences", auto_discard=wanted)
    await ann.slash("preferences", text_board=False)
    assert OFFER not in (await given_up(ann)).labels


async def test_a_no_is_exported_audited_and_deleted(world, ann):
    ending = await given_up(ann)
    assert (await exported(ann))["preferences"]["auto_discard_answered"] is False
    await ann.press(ending, "No")
    assert (await exported(ann))["preferences"]["auto_discard_answered"] is True
    world.sql("UPDATE players SET auto_discard_answered = 2")
    assert "preference" in (await world.audit())[0]
    await erase(ann)
    assert world.sql("SELECT * FROM players") == []
    assert OFFER in (await given_up(ann)).labels


async def test_an_onlooker_answers_for_themselves_and_in_private(ann, bob):
    board = await given_up(ann)
    answer = await bob.press(board, OFFER)
    assert answer.private
    assert "I take your discards" in answer.text
    assert OFFER in board.labels
    assert (await bob.slash("play", deal="1")).moves == "2"
    assert (await ann.slash("play", deal="1")).moves == ""
