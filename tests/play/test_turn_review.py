"""Firing Squad played alone: its par, its ending, and the review of its turns."""

import pytest

from bot.engine.par import USUAL_PAR, over_par
from bot.engine.records import format_moves
from bot.engine.squad_coach import par
from tests.play.scenes import words_on
from tests.play.squad_scenes import a_win_that_one_press_can_throw_away, opened_at
from tests.squad import SQUAD, coached, finish

# A wasted use at the opening, and then a deal over three cards that could go.
SLOPPY = "2 1-r r-2 d d"
LOST_BY_THE_COACH = "32"


@pytest.mark.parametrize(
    ("won", "uses", "its_par", "counts"),
    [(True, 3, 4, -1), (True, 30, 4, 10), (False, 0, 4, 10), (True, 6, None, 1), (True, 1, 0, 1)],
)
def test_a_loss_has_its_price_and_no_win_counts_worse(won, uses, its_par, counts):
    assert over_par(won=won, uses=uses, par=its_par) == counts


@pytest.mark.parametrize(
    ("wasted", "its_par", "words"),
    [
        (0, 2, "Won with 2 uses, on par"),
        (1, 2, "Won with 3 uses, 1 over par"),
        (0, 3, "Won with 2 uses, 1 under par"),
        (0, None, "Won with 2 uses\n"),
    ],
)
async def test_the_ending_leads_with_uses_and_par(world, ann, wasted, its_par, words):
    board = await ann.slash("play", deal="2", rules=SQUAD)
    assert "Reserve · 0 uses · par 2" in board.text
    world.sql("UPDATE games SET par = ?", its_par)
    ending = await finish(ann, board, wasted)
    assert ending.stored.embeds[0]["description"].startswith(f"## 🏆 {words}")
    assert f"{2 + wasted} uses" in (await ann.slash("history")).text


async def test_a_shuffle_that_the_coach_loses_has_the_usual_par_and_does_not_say_so(world, ann):
    assert par(LOST_BY_THE_COACH) is None
    board = await ann.slash("play", deal=LOST_BY_THE_COACH, rules=SQUAD)
    assert f"Reserve · 0 uses · par {USUAL_PAR}\n" in board.text
    assert f"par {USUAL_PAR}" in (await finish(ann, board)).text
    assert "Only a win can be under par." in board.text


async def test_an_undone_use_does_not_count_and_a_switch_to_practice_keeps_the_par(world, ann):
    board = await ann.make(await ann.slash("play", rules=SQUAD), "1-r")
    assert "Reserve · 1 use ·" in board.text
    assert "Reserve · 0 uses" in (await ann.press(board, "@undo")).text
    await ann.press_id(board, f"practise:{board.game_id}:2:hint")
    assert world.sql("SELECT par FROM games") == [(par(board.seed),)] * 2


async def test_practice_with_a_difficulty_is_on_a_shuffle_that_the_coach_wins(world, ann):
    board = await ann.slash("play", rules=SQUAD, difficulty="easy")
    assert "Hint" in board.labels
    assert par(board.seed) is not None
    assert world.sql("SELECT kind, par, difficulty FROM games") == [
        ("practice", par(board.seed), None)
    ]


async def test_each_turn_that_could_have_gone_better_can_be_tried_again(world, ann):
    board = await ann.make(await ann.slash("play", deal="1", rules=SQUAD), SLOPPY)
    review = await ann.press(await ann.give_up(board), "Review")
    assert "Mistake 1 of 2" in review.text
    assert "At the opening: 1 use too many" in review.text
    assert "Played: 1 card cleared · 1 use · reserve free\n" in review.text
    assert "Better: 1 card cleared · 0 uses" in review.text

    await ann.press(review, "Next")
    assert "After deal 1: " in review.text
    assert "Played: 0 cards" in review.text
    assert "wins the game" not in review.text
    assert words_on(review) <= 70
    again = await ann.press(review, "Try it")
    assert again.moves == "2 1-r r-2 d"
    assert "Practice · Firing Squad" in again.text

    # The turns that it was given are not its own, and a page past the end is the last.
    second = await ann.press(await ann.give_up(again), "Review")
    assert "Mistake" not in second.text
    assert "stopped early" in second.text
    assert "After deal 1" in (await ann.press_id(review, "turns:1:99")).text


async def test_the_better_line_is_stepped_through_as_far_as_the_deal(ann):
    board = await ann.make(await ann.slash("play", deal="1", rules=SQUAD), SLOPPY)
    review = await ann.press(await ann.press(await ann.give_up(board), "Review"), "Next")
    page = review.text
    assert "move 0 of 4" in (await ann.press(review, "Show me")).text
    assert "Next: Discard 5♥" in review.text
    assert "Discarded 5♥" in (await ann.press(review, "Step")).text
    assert "The end." in (await ann.press(review, "⏭️")).text
    assert "**11 deals** left" in review.text
    assert (await ann.press(review, "‹ Review")).text == page
    assert "Mistake 1 of 2" in (await ann.press_id(review, "better:1:9:0")).text


async def test_a_last_turn_that_threw_the_win_away_says_so(world, ann):
    seed, moves, fatal = a_win_that_one_press_can_throw_away()
    board = await ann.make(await opened_at(world, ann, moves, seed), [fatal])
    review = await ann.press_id(board, f"turns:{board.game_id}:99")
    assert "The better way wins the game" in review.text
    await ann.press(await ann.press(review, "Show me"), "⏭️")
    assert "**48** of 48" in review.text


async def test_the_coachs_own_game_has_no_turn_to_better(world, ann):
    ending = await finish(ann, await ann.slash("play", deal="2", rules=SQUAD))
    review = await ann.press(ending, "Review")
    assert "no turn could have gone better" in review.text
    assert review.labels == ["Watch moves", "Same cards"]
    assert ending.moves == format_moves(coached("2"))


async def test_in_a_running_contest_only_its_player_sees_it_and_cannot_retry(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob, rules=SQUAD)
    ending = await finish(bob, await bob.press(duel, "Accept"), wasted=1)
    review = await bob.press(ending, "Review")
    assert "Mistake 1 of 1" in review.text
    assert "play" not in review.routes
    for custom_id in ("turns:1:0", "better:1:0:1"):
        assert "sealed" in (await ann.press_id(await ann.slash("help"), custom_id)).text


async def test_a_classic_game_has_no_turns_to_page_through(world, ann):
    ending = await ann.give_up(await ann.slash("play"))
    assert "no reserve" in (await ann.press_id(ending, "turns:1:0")).text
