"""Finding a better move, and the quiz on a player's own mistakes."""

import re

import pytest

from bot.engine.cards import face
from bot.engine.choices import Rating, judge_move
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import DEAL, Shift
from bot.services.play.presses import Press, moves_for
from tests.contests.steps import DAY
from tests.habits import erase, exported
from tests.play.scenes import choices_of, review_page, try_mistake
from tests.strategies import casual


def costliest(seed):
    return sorted(choices_of(seed, casual(seed)).mistakes, key=lambda mistake: -mistake.lost)


MOVES, MISTAKES = casual("2"), costliest("2")
ANSWERS = {
    Rating.BEST: "✅ **Yes, no move is better.** ",
    Rating.BETTER: "👍 **Better, but not the best.** ",
    Rating.NO_BETTER: "❌ **That is no better.** ",
    Rating.NO_CHANGE: "That card was alone",
}


@pytest.fixture
async def review(ann):
    return await ann.press(await ann.play_out(await ann.slash("play", deal="2")), "Review")


def asked(question):
    """How many moves of its game had been made."""
    return int(question.control("@q-show")["custom_id"].split(":")[2])


def moves_in(position):
    can_move = [n for n, it in enumerate(position.columns) if it and position.gaps]
    moves = [moves_for(position, Press("card", n))[0] for n in can_move or position.discards]
    return [*moves, DEAL] if position.stock else moves


def place_of(move):
    return 4 if move == DEAL else move.column


async def test_a_question_gives_its_answer_only_on_request_and_then_plays_on(ann, review):
    question = await try_mistake(ann, review)
    assert question.private
    assert "Find a better move" in question.text
    assert "uncovers" not in review.text + question.text
    assert (await ann.press(question, "Show answer")).id == question.id
    card = replay("2", MOVES[: MISTAKES[0].index]).columns[MISTAKES[0].better.column][-1]
    assert f"💡 **Move {face(card)} into the gap.** That uncovers the 9♥" in question.text
    again = await ann.press(question, "Play from here")
    assert (again.seed, again.moves) == ("2", format_moves(MOVES[: MISTAKES[0].index]))


async def test_every_move_that_can_be_tried_is_rated_with_a_reason(ann):
    review = await ann.press(await ann.play_out(await ann.slash("play", deal="7")), "Review")
    played, seen = casual("7"), set()
    for number, mistake in enumerate(costliest("7")[:3]):
        position = replay("7", played[: mistake.index])
        for move in moves_in(position):
            rating = judge_move(position, move, played[mistake.index]).rating
            question = await ann.press(await try_mistake(ann, review, number), place_of(move))
            assert re.search(rf"{re.escape(ANSWERS[rating])}.", question.text)
            assert ("Show answer" in question.labels) == (rating is not Rating.BEST)
            assert not (position.stock and "changes nothing" in question.text)
            seen.add(rating)
    assert seen == set(Rating)


async def test_a_better_move_that_is_not_the_best_leads_on_and_comes_back(world, ann):
    review = await ann.press(await ann.play_out(await ann.slash("play", deal="7")), "Review")
    number, made, move = next(
        (number, mistake.index, move)
        for number, mistake in enumerate(costliest("7"))
        for position in [replay("7", casual("7")[: mistake.index])]
        for move in moves_in(position)
        if judge_move(position, move, casual("7")[mistake.index]).rating is Rating.BETTER
    )
    question = await ann.press(await try_mistake(ann, review, number), place_of(move))
    assert "Show answer" in question.labels
    assert asked(await ann.press(question, "Next mistake")) != made
    await world.wait(DAY)
    assert asked(await ann.press(await ann.press(review, "Summary"), "@quiz")) == made


async def test_pressing_the_gap_is_no_answer(world, ann, review):
    question = await try_mistake(ann, review)
    assert isinstance(MISTAKES[0].better, Shift)
    await ann.press(question, MISTAKES[0].better.gap)
    assert "Press the card that should go into the gap" in question.text
    assert world.sql("SELECT * FROM quiz_answers") == []


async def test_the_quiz_asks_each_mistake_once_and_a_missed_one_the_next_day(world, ann, review):
    first, second, third = MISTAKES
    question = await ann.press(await ann.press(review, "Summary"), "@quiz")
    assert "3 mistakes left to try" in question.text
    assert asked(question) == first.index
    await ann.press(question, place_of(MOVES[first.index]))
    await ann.press(question, place_of(first.better))
    assert "comes back in tomorrow's quiz" in question.text, "only the first try counts"
    assert asked(await ann.press(question, "Next mistake")) == second.index
    await ann.press(question, place_of(second.better))
    assert "comes back" not in question.text
    world.jump_to(world.now() + 60)
    assert asked(await ann.press(question, "Next mistake")) == third.index
    assert "no more mistakes" in (await ann.press(question, "Show answer")).text
    assert "quiz" not in question.routes + (await ann.slash("stats")).routes

    await world.restart(at=world.now() + DAY)
    question = await ann.press(review, "@quiz")
    assert asked(question) == first.index
    await ann.press(await ann.press(question, place_of(first.better)), "Next mistake")
    assert asked(question) == third.index
    await ann.press(question, place_of(third.better))
    await world.wait(DAY)
    assert "no more mistakes" in (await ann.press(review, "@quiz")).text
    assert await world.audit() == []


async def test_a_miss_comes_back_when_the_servers_day_turns(world, admin, ann):
    await admin.slash("server settings", hour=6)
    await world.wait(until="2026-01-05 05:00")
    review = await ann.press(await ann.play_out(await ann.slash("play", deal="2")), "Review")
    await ann.press(await try_mistake(ann, review, 2), "Show answer")
    await ann.press(review, "Summary")
    for time, left in (("05:59", 2), ("06:01", 3)):
        world.jump_to(f"2026-01-05 {time}")
        assert f"{left} mistakes left" in (await ann.press(review, "@quiz")).text


async def test_answers_are_exported_audited_and_erased(world, ann, review):
    await ann.press(await try_mistake(ann, review), "Show answer")
    (answer,) = (await exported(ann))["quiz_answers"]
    assert answer["made"] == MISTAKES[0].index
    world.sql("UPDATE quiz_answers SET made = 0")
    assert "quiz answer" in (await world.audit())[0]
    await erase(ann)
    assert world.sql("SELECT * FROM quiz_answers") == []


async def test_undoing_the_ending_withdraws_its_questions(world, ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    review = await ann.press(board, "Review")
    await ann.press(await try_mistake(ann, review), "Show answer")
    for _ in range(20):
        await ann.press(board, "Undo")
    assert "still being played" in (await ann.press(review, "@ask")).text
    await ann.give_up(board)
    assert "no mistake there" in (await ann.press(review, "@ask")).text
    assert await world.audit() == []


async def test_anyone_may_try_anothers_mistake_but_it_joins_no_quiz(world, ann, bob):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    review = await review_page(bob, board, "Summary")
    assert "quiz" not in review.routes
    question = await bob.press(await try_mistake(bob, review), "Show answer")
    assert question.labels == ["Play from here"]
    assert world.sql("SELECT * FROM quiz_answers") == []


async def test_a_sealed_games_question_shows_no_unseen_card_and_is_its_players_alone(ann, bob):
    board = await ann.give_up(await ann.make(await ann.slash("daily"), "d d d"))
    question = await try_mistake(ann, await ann.press(board, "Review"))
    made, shown = asked(question), [question.text]
    for which in ("Deal", "Show answer"):
        shown.append((await ann.press(question, which)).text)
    for card in replay(board.seed, parse_moves("d " * made)).stock:
        assert not re.search(rf"(?<!\d){face(card)}|<:au_{str(card).lower()}", "".join(shown))
    assert question.labels == ["Next mistake"]
    page = await bob.slash("preferences")
    for name in ("ask", "q-deal", "q-show"):
        assert "sealed" in (await bob.press_id(page, f"{name}:{board.game_id}:{made}")).text


async def test_a_mistake_made_before_a_switch_to_practice_is_asked_once(ann):
    board = await ann.make(await ann.slash("play"), "d d d")
    await ann.press(await ann.press(board, "Hint"), "Switch to practice")
    review = await review_page(ann, await ann.give_up(board), "Summary")
    mistakes = len(choices_of(board.seed, parse_moves("d d d")).mistakes)
    assert f"🎓 {mistakes} mistake" in (await ann.press(review, "@quiz")).text
