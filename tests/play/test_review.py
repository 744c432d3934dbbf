"""Reviews and replays, through the real worker process."""

import json
import re

import pytest

from bot.engine.analysis import analyse
from bot.engine.cards import face
from bot.engine.records import format_moves, parse_moves, replay, verify
from bot.runtime.rate_limits import REVIEW
from bot.ui.screen import GREY
from cogs.tournaments.tournament import PLAIN_SHUFFLES
from tests.play.scenes import choices_of, figures_on, review_page, try_mistake, words_on, workers
from tests.strategies import best, casual


async def chances(person, board):
    return await review_page(person, board, "Could it be won?")


@pytest.mark.sweep
async def test_a_deal_is_called_impossible_only_when_that_was_proved(ann):
    async def verdict(deal):
        return (await chances(ann, await ann.give_up(await ann.slash("play", deal=deal)))).text

    assert "still possible when the game stopped" in await verdict("829")
    assert "Nobody could have won this shuffle" in await verdict("50")
    assert "I can't tell" in await verdict("1")


async def test_a_win_needs_no_sight_of_the_stock_if_the_coach_won(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="145"), "d d"))
    assert "Yes. I looked at the stock" in (await chances(ann, board)).text
    world.sql("UPDATE accounts SET coach_score = 48")
    assert "Yes. The coach won it" in (await chances(ann, board)).text


async def test_a_replay_steps_both_ways_by_move_and_by_deal(ann, bob):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 d"))
    replay = await bob.press(await bob.press(board, "Proof"), "Watch moves")
    assert "move 0 of 5" in replay.text
    assert "Next: Discard 2♦" in replay.text
    for label, move in (
        ("Step", 1),
        ("Deal »", 2),
        ("Deal »", 5),
        ("‹ Back", 4),
        ("« Deal", 2),
    ):
        await bob.press(replay, label)
        assert f"move {move} of 5" in replay.text
    assert f"**{verify('1 2 d').number}** of 48" in replay.text


async def play_from(person, review, number=0):
    question = await person.press(await try_mistake(person, review, number), "Show answer")
    return await person.press(question, "Play from here")


def leave_no_time_for_a_search(world, player):
    world.env.bot.ctx.rate_limit.spend(player.id, 120 - REVIEW + 1)


async def test_dealing_over_discards_is_a_mistake_and_the_winning_line_wins(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="145"), "d " * 12))
    review = await ann.press(board, "Review")
    assert review.private
    assert "Mistake 1 of" in review.text
    question = await try_mistake(ann, review)
    assert "could go, and dealing covers it" in (await ann.press(question, "Deal")).text
    assert "💡 **Discard " in (await ann.press(question, "Show answer")).text
    await ann.press(review, "Could it be won?")
    assert "The last chance: **After deal" in review.text
    await world.restart()
    assert (await chances(ann, board)).text == review.text
    assert workers() == [], "the analysis and the search are made once"

    line = await ann.press(review, "Show the win")
    await ann.press(line, "⏭️")
    assert "**48** of 48" in line.text


async def test_a_review_has_a_chart_of_each_deals_luck_and_mistakes(ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    review, right = await review_page(ann, board, "Deal by deal"), analyse("2", casual("2"))
    chart = re.findall(r"^`\s?(\d+)` (.+)$", review.stored.embeds[0]["description"], re.M)
    assert [int(deal) for deal, _ in chart] == list(range(13))
    for (_, marks), stage in zip(chart, right.stages, strict=True):
        assert marks.count("🟩") - marks.count("🟧") == pytest.approx(stage.luck, abs=1)
        assert ("❌" in marks) == (stage.lost > 0.1)
    squares = "".join(marks for _, marks in chart)
    await ann.press(review, "‹ Summary")
    assert squares.count("🟩") - squares.count("🟧") == figures_on(review)[-1]
    assert "A choice is a turn" in review.text
    assert f"This game scored **{right.score}**" in review.text
    assert figures_on(review) == figures_on(board)


async def test_the_costliest_choices_come_first_each_with_its_board_and_a_retry(ann):
    moves = casual("2")
    board = await ann.play_out(await ann.slash("play", deal="2"))
    review = await ann.press(board, "Review")
    worst = sorted(choices_of("2", moves).mistakes, key=lambda choice: -choice.lost)
    for number, choice in enumerate(worst):
        again = await play_from(ann, review, number)
        assert f"Mistake {number + 1} of 3" in review.text
        (cost,) = re.findall(r"([\d.]+) card", review.text)
        assert float(cost) == pytest.approx(choice.lost, abs=0.051)
        assert review.control("Next ›").get("disabled", False) == (number == 2)
        assert "Practice" in again.text
        assert again.private
        assert (again.seed, again.moves) == ("2", format_moves(moves[: choice.index]))
        cards = review.text.split("\n\u200b")[0].replace("aim", "gap")
        names = [re.findall(r"<:au_(\w+)\w{4}:", text) for text in (cards, again.text)]
        assert names[1][:-4] == names[0]
        await ann.give_up(again)


async def test_trying_a_position_of_a_ranked_game_changes_no_ranking(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play"), "d d d"))
    before = world.sql("SELECT * FROM tallies")
    await ann.give_up(await play_from(ann, await ann.press(board, "Review")))
    assert world.sql("SELECT * FROM tallies") == before != []
    assert await world.audit() == []


async def test_a_game_begun_from_a_position_is_in_no_statistics_even_if_undone(world, ann):
    review = await ann.press(await ann.play_out(await ann.slash("play", deal="2")), "Review")
    before = world.sql("SELECT * FROM score_counts")
    again = await play_from(ann, review)
    assert not re.search("Discarded|Dealt|Moved", again.text)
    await ann.make(again, casual("2")[len(again.moves.split()) :])
    assert world.sql("SELECT * FROM score_counts") == before != []
    assert await world.audit() == []
    await ann.press(again, "Undo")
    assert world.sql("SELECT * FROM score_counts") == before
    assert await world.audit() == []


async def test_a_review_leads_to_the_games_puzzle_and_names_no_move_of_the_win(ann):
    review = await chances(ann, await ann.play_out(await ann.slash("play", deal="2")))
    assert "chance" in review.text
    assert not re.search("[♣♦♥♠]|<:", review.text)
    assert "line" not in review.routes
    assert "p-deal" in (await ann.press(review, "🧩 Win this ending")).routes


async def test_a_won_game_needs_no_hindsight(ann):
    board = await ann.make(await ann.slash("play", deal="145"), best("145"))
    review = await review_page(ann, board, "Summary")
    assert "This game scored **48**" in review.text
    assert "Could it be won?" not in review.labels


async def test_a_refused_search_leaves_the_rest_and_is_tried_again_later(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="145"), "d d"))
    leave_no_time_for_a_search(world, ann)
    review = await chances(ann, board)
    assert "Show the win" not in review.labels
    assert "again" in review.text, "no search was made, and asking again would make one"
    await world.wait(120)
    assert "Show the win" in (await chances(ann, board)).labels


async def test_a_search_that_runs_out_of_time_leaves_the_rest(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="1"), "d"))
    world.env.bot.ctx.worker._long.cpu_seconds = 0.01
    review = await chances(ann, board)
    assert "couldn't search" in review.text
    assert figures_on(await ann.press(review, "‹ Summary")) == figures_on(board)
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
    review = await chances(ann, board)
    assert "The latest chance that I found: **At the opening**" in review.text
    line = await ann.press(review, "Show the win")
    assert "**48** of 48" in (await ann.press(line, "⏭️")).text
    await world.wait(120)
    assert "At the opening" not in (await chances(ann, board)).text


async def test_a_sealed_game_shows_its_own_player_only_what_they_have_seen(world, ann, bob):
    board = await ann.give_up(await ann.make(await ann.slash("daily"), "d d d"))
    review = await ann.press(board, "Review")
    assert set(review.routes) == {"ask", "mistake", "review-page"}
    answer = await chances(ann, board)
    assert "Yes. This shuffle was picked because it can be won" in answer.text
    assert answer.labels == ["‹ Summary"]
    replayed = await ann.press(await review_page(ann, board, "Watch moves"), "⏭️")
    for card in replay(board.seed, parse_moves("d d d")).stock:
        for screen in (review, replayed):
            assert not re.search(rf"(?<!\d){face(card)}|<:au_{str(card).lower()}", screen.text)

    game = board.game_id
    others = [f"review:{game}", f"replay:{game}", f"step:{game}:played:1"]
    others += [f"mistake:{game}:0", f"review-page:{game}:summary", f"review-page:{game}:win"]
    anyones = [f"line:{game}", f"step:{game}:winning:9", f"play:from={game}=1"]
    for person, ids in ((ann, anyones), (bob, others + anyones)):
        page = await person.slash("preferences")
        for custom_id in ids:
            assert "stays sealed" in (await person.press_id(page, custom_id)).text, custom_id
    await world.wait(86400)
    assert "stays secret" not in (await chances(ann, board)).text
    assert "Play from here" in (await ann.press(await try_mistake(ann, review), "Show")).labels


async def test_a_sealed_shuffle_that_nobody_called_winnable_keeps_its_secret(admin, ann):
    news = await admin.slash("tournament create", name="Cup", difficulty=PLAIN_SHUFFLES)
    answer = await chances(ann, await ann.give_up(await ann.press(news, "Play")))
    assert "That stays secret" in answer.text
    assert "Yes" not in answer.text


@pytest.mark.parametrize("command", ["play", "daily"])
async def test_no_page_of_a_review_has_over_70_words_or_two_figures_for_skill(ann, bob, command):
    await bob.play_out(await bob.slash("daily"))
    board = await ann.slash(command)
    await ann.make(board, "d " * 12)
    while "extras" not in board.routes:
        await ann.press(
            board, next(n for n, it in enumerate(board.controls) if it["style"] != GREY)
        )
    review, game = await ann.press(board, "Review"), board.game_id
    pages = [f"review-page:{game}:{topic}" for topic in ("summary", "chart", "win")]
    for page in (f"mistake:{game}:0", f"mistake:{game}:99", *pages):
        assert (await ann.press_id(review, f"{page}|test")).id == review.id
        assert words_on(review) <= 70, review.text
        assert len(re.findall("Best move in|cost |ccuracy", review.text)) <= 1


@pytest.mark.parametrize("text_board", [False, True])
async def test_the_tallest_review_is_whole_and_within_limits(world, text_board):
    player = world.person("𝓦" * 32)
    await player.slash("preferences", text_board=text_board)
    board = await player.give_up(
        await player.make(await player.slash("play", deal="145"), "d " * 12)
    )
    # No game's costliest mistakes come this late, but these draw the tallest boards.
    world.sql("UPDATE accounts SET mistakes = ?", json.dumps({11: 3, 10: 2, 9: 1}))
    review = await player.press(board, "Review")
    assert "Mistake 1 of 3" in review.text
    assert review.text.count("\n") >= 12
    assert ("<:au_" in review.text) != text_board
    assert ("`>" in review.text.replace("\xa0", "")) == text_board
