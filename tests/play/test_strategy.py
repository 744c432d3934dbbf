"""/help's strategy page, and its positions."""

import re

import pytest

from benchmarks.skill import principles
from bot.engine.analysis import best_table
from bot.engine.choices import Rating, judge_move
from bot.engine.records import parse_moves
from bot.engine.rules import DEAL
from bot.engine.search.table import in_order, pack
from bot.services.play.presses import follow
from bot.ui.words import NAMED_CARDS
from cogs.play.strategy import PRINCIPLES
from tests.strategies import legal_moves

DEAL_BUTTON, DISCARD_ALL, UNDO = 4, 5, 6


async def position(person, number):
    page = await person.pick(await person.slash("help"), "strategy")
    return await person.press(page, f"Try {number}")


def test_each_principle_is_measured():
    assert len(PRINCIPLES) == len(principles.PRINCIPLES)


@pytest.mark.parametrize("principle", PRINCIPLES, ids=lambda it: it.seed)
def test_the_coach_plays_the_solution_and_faults_every_other_start(principle):
    start, solution = principle.position, parse_moves(principle.solution)
    assert in_order(pack(follow(start, solution)[0].columns)) == best_table(start)
    best = [it for it in legal_moves(start) if judge_move(start, it).rating is Rating.BEST]
    assert best == [(*solution, DEAL)[0]]
    named = {NAMED_CARDS[name] for name in re.findall(r"{(\w+)}", principle.explanation)}
    assert named
    assert named <= {card for column in start.columns for card in column}


async def test_the_positions_are_played_one_after_another_and_nothing_is_stored(world, ann):
    screen = await position(ann, 1)
    assert screen.private
    for number, principle in enumerate(PRINCIPLES, start=1):
        assert f"position {number} of 5" in screen.text
        for move in parse_moves(principle.solution):
            await ann.press(screen, move.column)
        assert "Well played" in (await ann.press(screen, DEAL_BUTTON)).text
        last = await ann.press(screen, 1) if number < len(PRINCIPLES) else screen
    assert last.routes == ["principle-next", "play"]
    assert world.sql("SELECT * FROM games") == []


async def test_a_weaker_turn_is_explained_and_can_be_tried_again(ann):
    screen = await position(ann, 3)
    start = screen.text
    for press in (1, DISCARD_ALL, DEAL_BUTTON):
        await ann.press(screen, press)
    assert "There was a better way" in screen.text
    assert "opens a gap for" in screen.text
    assert (await ann.press(screen, "Try again")).text == start


async def test_idle_presses_say_so_and_undo_takes_back_the_last_move(ann):
    screen = await position(ann, 4)
    start, buttons = screen.text, list(screen.controls)
    for idle, why in {1: "into the gap", 2: "changes nothing", DISCARD_ALL: "nothing to"}.items():
        assert why in (await ann.press(screen, idle)).text
        assert screen.controls == buttons
    assert (await ann.press(screen, 0)).text != start
    assert (await ann.press(screen, UNDO)).text == start
    assert (await ann.press(screen, UNDO)).text == start


@pytest.mark.parametrize("custom_id", ["principle:5", "principle-press:0:s4", "principle-press:0:"])
async def test_a_button_that_was_never_ours_is_refused(ann, custom_id):
    assert "no longer works" in (await ann.press_id(await ann.slash("help"), custom_id)).text


async def test_an_idle_press_points_at_no_button_when_none_is_lit(ann):
    screen = await ann.press(await position(ann, 4), 0)
    assert "No useful move is left. Press **Deal**." in (await ann.press(screen, 1)).text
