"""Auto-discard, and its one offer."""

import re

from bot.engine.records import replay, verify
from bot.ui.screen import BLUE
from tests.strategies import casual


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


async def test_the_first_ending_alone_offers_auto_discard_with_what_it_saves(world, ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    moves = casual("2")
    saved = replay("2", moves).score
    assert f"would have saved {saved} of these {len(moves)} presses" in board.text
    assert "Turn auto-discard on" in (await ann.press(board, "More")).labels
    elsewhere = world.person("Ann", world.add_server(), ann.actor.user)
    for player in (ann, elsewhere):
        second = await player.give_up(await player.slash("play", deal="1"))
        await player.press(second, "More")
        assert "uto-discard" not in second.text + "".join(second.labels)


async def test_taking_the_offer_turns_it_on_for_whoever_pressed(ann, bob):
    board = await ann.give_up(await ann.slash("play", deal="1"))
    await ann.press(board, "More")
    answer = await bob.press(board, "Turn auto-discard on")
    assert answer.private
    assert "Auto-discard is on" in answer.text
    assert (await bob.slash("play", deal="1")).moves == "2"
    assert (await ann.slash("play", deal="1")).moves == ""


async def test_a_player_who_has_it_on_is_not_offered_it(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.give_up(await ann.slash("play", deal="1"))
    await ann.press(board, "More")
    assert "uto-discard" not in board.text + "".join(board.labels)


async def test_a_first_game_that_became_practice_still_ends_with_the_offer(ann):
    board = await ann.slash("play")
    await ann.press(board, "Hint")
    await ann.press(board, "Switch to practice")
    await ann.play_out(board)
    assert "Turn auto-discard on" in (await ann.press(board, "More")).labels
