"""Reviews and replays, through the real worker process."""

import json
import re

import pytest

from bot.engine.account import account
from bot.engine.cards import face
from bot.engine.records import format_moves, parse_moves, replay, verify
from bot.runtime.rate_limits import REVIEW
from bot.runtime.worker_process import Budget
from tests.play.scenes import figures_on, workers
from tests.strategies import best, casual


async def test_a_deal_is_called_impossible_only_when_that_was_proved(ann):
    async def luck(deal):
        board = await ann.give_up(await ann.slash("play", deal=deal))
        return (await ann.press(board, "Review")).stored.embeds[-1]["description"]

    assert "The way to win" in await luck("829")
    assert "Nobody could have won this deal" in await luck("50")
    assert "My search stopped before" in await luck("1")


async def test_a_replay_steps_both_ways_by_move_and_by_deal(ann, bob):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 d"))
    replay = await bob.press(await bob.press(board, "Proof"), "Replay")
    assert "move 0 of 5" in replay.text
    assert "Next: Discard 2♦" in replay.text
    for label, move in (("Step", 1), ("Deal »", 2), ("Deal »", 5), ("‹ Back", 4), ("« Deal", 2)):
        await bob.press(replay, label)
        assert f"move {move} of 5" in replay.text
    assert f"**{verify('1 2 d').number}** of 48" in replay.text


def choices_in(review):
    return [embed for embed in review.stored.embeds if "Better:" in embed["description"]]


def hindsight_in(review):
    (found,) = [embed for embed in review.stored.embeds if "Hindsight" in embed["title"]]
    return found["description"]


def leave_no_time_for_a_search(world, player):
    world.env.bot.ctx.rate_limit.spend(player.id, 120 - REVIEW)


async def test_dealing_over_discards_is_a_mistake_and_the_winning_line_wins(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="145"), "d " * 12))
    review = await ann.press(board, "Review")
    assert review.private
    assert "Dealt over " in choices_in(review)[0]["description"]
    assert "**Better: Discard " in choices_in(review)[0]["description"]
    assert figures_on(review)[2] < 25
    assert "last position from which a win was still possible" in hindsight_in(review)
    assert "could have won" not in review.text
    await world.restart()
    assert (await ann.press(board, "Review")).text == review.text
    assert len(workers()) == 1, "the search, which has its own process, is made once"

    line = await ann.press(review, "Winning line")
    await ann.press(line, "⏭️")
    assert "**48** of 48" in line.text


async def test_a_review_opens_with_a_chart_of_each_deals_luck_and_mistakes(ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    review, right = await ann.press(board, "Review"), account("2", casual("2"))
    chart = re.findall(r"^`\s?(\d+)` (.+)$", review.stored.embeds[0]["description"], re.M)
    assert [int(deal) for deal, _ in chart] == list(range(13))
    for (_, marks), stage in zip(chart, right.stages, strict=True):
        assert marks.count("🟩") - marks.count("🟧") == max(-4, min(round(stage.luck), 4))
        assert ("❌" in marks) == (stage.lost >= 0.25)
    assert f"This game scored **{right.score}**" in review.text
    assert figures_on(review) == figures_on(board)


async def test_the_costliest_choices_come_first_each_with_its_board_and_a_retry(ann):
    moves = casual("2")
    board = await ann.play_out(await ann.slash("play", deal="2"))
    review = await ann.press(board, "Review")
    worst = sorted(account("2", moves).choices, key=lambda choice: -choice.lost)[:3]
    for number, shown, choice in zip("①②③", choices_in(review), worst, strict=True):
        assert float(shown["title"].split()[-1]) == pytest.approx(choice.lost, abs=0.051)
        again = await ann.press(review, f"Try {number}")
        assert "Practice" in again.text
        assert again.private
        assert (again.seed, again.moves) == ("2", format_moves(moves[: choice.index]))
        cards = shown["description"].split("\n\u200b")[0].replace("aim", "gap")
        names = [re.findall(r"<:au_(\w+)\w{4}:", text) for text in (cards, again.text)]
        assert names[1][:-4] == names[0]
        await ann.give_up(again)


async def test_trying_a_position_of_a_ranked_game_changes_no_ranking(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play"), "d d d"))
    before = world.sql("SELECT * FROM tallies")
    await ann.give_up(await ann.press(await ann.press(board, "Review"), "Try ①"))
    assert world.sql("SELECT * FROM tallies") == before != []
    assert await world.audit() == []


async def test_a_won_game_needs_no_hindsight(ann):
    board = await ann.make(await ann.slash("play", deal="145"), best("145"))
    review = await ann.press(board, "Review")
    assert "This game scored **48**" in review.text
    assert "Hindsight" not in review.text


async def test_a_refused_search_leaves_the_rest_and_is_tried_again_later(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="145"), "d d"))
    leave_no_time_for_a_search(world, ann)
    review = await ann.press(board, "Review")
    assert choices_in(review)
    assert "Winning line" not in review.labels
    assert "again" in hindsight_in(review), "no search was made, and asking again would make one"
    await world.wait(120)
    assert "Winning line" in (await ann.press(board, "Review")).labels


async def test_a_search_that_runs_out_of_time_leaves_the_rest(world, ann):
    board = await ann.give_up(await ann.slash("play", deal="1"))
    world.env.bot.ctx.worker._long._budget = Budget(0.01, 60)
    review = await ann.press(board, "Review")
    assert figures_on(review) == figures_on(board)
    assert choices_in(review)
    assert "Nobody could" not in hindsight_in(review)
    assert world.sql("SELECT * FROM reviews") == []


async def test_a_review_stored_by_the_last_release_still_gives_its_line(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="145"), "d d"))
    old = {
        "mistakes": [[4, "3-1", 0.62, "That uncovers the 8♠, which the A♠ clears."]],
        "missed": [],
        "status": "won",
        "line": format_moves(best("145")),
    }
    world.sql("INSERT INTO reviews VALUES (?, ?)", board.game_id, json.dumps(old))
    leave_no_time_for_a_search(world, ann)
    review = await ann.press(board, "Review")
    assert "At the opening. This is the latest position from which I found" in hindsight_in(review)
    line = await ann.press(review, "Winning line")
    assert "**48** of 48" in (await ann.press(line, "⏭️")).text
    await world.wait(120)
    assert "After deal" in hindsight_in(await ann.press(board, "Review"))


async def test_a_sealed_game_shows_its_own_player_only_what_they_have_seen(world, ann, bob):
    board = await ann.give_up(await ann.make(await ann.slash("daily"), "d d d"))
    review = await ann.press(board, "Review")
    assert choices_in(review)
    assert review.labels == ["Replay"]
    assert "🔮" not in review.text
    replayed = await ann.press(await ann.press(review, "Replay"), "⏭️")
    for card in replay(board.seed, parse_moves("d d d")).stock:
        for screen in (review, replayed):
            assert not re.search(rf"(?<!\d){face(card)}|<:au_{str(card).lower()}", screen.text)

    game = board.game_id
    others = [f"review:{game}", f"replay:{game}", f"step:{game}:played:1"]
    anyones = [f"line:{game}", f"step:{game}:winning:9", f"play:from={game}=1"]
    for person, ids in ((ann, anyones), (bob, others + anyones)):
        page = await person.slash("preferences")
        for custom_id in ids:
            assert "stays sealed" in (await person.press_id(page, custom_id)).text, custom_id
    await world.wait(86400)
    opened = await ann.press(board, "Review")
    assert "🔮" in opened.text
    assert "Try ①" in opened.labels


@pytest.mark.parametrize("text_board", [False, True])
async def test_the_tallest_review_is_whole_and_within_limits(world, text_board):
    player = world.person("𝓦" * 32)
    await player.slash("preferences", text_board=text_board)
    board = await player.give_up(
        await player.make(await player.slash("play", deal="145"), "d " * 12)
    )
    # No search puts a last chance this late, but it draws the tallest board that there can be.
    late = {"status": "won", "index": 11, "line": "d", "proved": True}
    world.sql("INSERT INTO reviews VALUES (?, ?)", board.game_id, json.dumps(late))
    review = await player.press(board, "Review")
    assert len(choices_in(review)) == 3
    assert hindsight_in(review).count("\n") >= 12
