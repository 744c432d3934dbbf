"""What a player is told of their choices and their luck, for each way in which a game can go."""

import re

import pytest

from bot.engine.coach import autoplay
from bot.engine.records import parse_moves, replay
from tests.contests.steps import DAY, full_score, score
from tests.engine.games import best_choices
from tests.play.scenes import choices_of, figures_on, review_page, try_mistake
from tests.strategies import casual

NEW_COLUMNS = "choices, mistakes, choice_cost, choice_accuracy, coach_score"
FORGET_CHOICES = f"UPDATE accounts SET ({NEW_COLUMNS}) = (NULL, NULL, NULL, NULL, NULL)"


async def screens_of(person, board):
    page = await person.pick(await person.slash("history"), board.game_id)
    return [board, page, await review_page(person, board, "Summary")]


def assert_compared_with_the_coach(screens, seed):
    for screen in screens:
        assert "luck" not in screen.text.lower()
        assert "Deal by deal" not in screen.labels
        assert re.search(rf"coach.* scored \*\*{replay(seed, autoplay(seed)).score}\*", screen.text)


async def test_a_daily_is_compared_with_the_coach_and_the_field_and_not_by_luck(world, ann, bob):
    await score(world.person("Gave up"), 1)
    hidden, admin = world.person("Hidden"), world.person("Admin", manage_guild=True)
    await hidden.play_out(await hidden.slash("daily"), 3)
    await admin.slash("server hide", player=hidden)
    first = await bob.play_out(await bob.slash("daily"), 1)
    assert "other players" not in (await review_page(bob, first, "Summary")).text
    board = await ann.play_out(await ann.slash("daily"))
    review = await review_page(ann, board, "Summary")
    assert_compared_with_the_coach([review], board.seed)
    assert f"The other players average **{full_score(board.seed, 1)}**" in review.text
    assert not re.search("luck|average", board.text.lower())


@pytest.mark.parametrize(("margin", "is_news"), [(-1, False), (0, False), (1, True)])
async def test_beating_the_coach_is_news_on_a_dailys_ending_and_in_review(
    world, ann, margin, is_news
):
    board = await ann.play_out(await ann.slash("daily"))
    coach = full_score(board.seed, 0) - margin
    world.sql("UPDATE accounts SET coach_score = ?", coach)
    ending, review = await ann.slash("daily"), await ann.press(board, "Review")
    assert ("coach" in ending.text) == is_news
    for screen in (ending, review):
        assert (f"Better than the coach, who scored **{coach}**" in screen.text) == is_news


async def test_a_graded_game_and_its_retry_say_nothing_of_luck(ann):
    board = await ann.play_out(await ann.slash("play", difficulty="hard"))
    retry = await ann.play_out(await ann.press(board, "Same cards"))
    assert_compared_with_the_coach([*await screens_of(ann, board), retry], board.seed)


async def test_a_game_played_from_a_scorecard_says_nothing_of_luck(ann, bob):
    card = await ann.press(await ann.give_up(await ann.slash("play", deal="2")), "@beat")
    assert_compared_with_the_coach([await bob.play_out(await bob.press(card, "Play"))], "2")


async def test_a_duel_keeps_the_rivals_score_out_of_its_comparison(ann, bob):
    duel = await ann.slash("duel", opponent=bob, deals=3)
    await bob.play_out(await bob.press(duel, "Accept"))
    board = await ann.play_out(await ann.press(duel, "Play"), 1)
    screens = [board, await review_page(ann, board, "Summary")]
    assert_compared_with_the_coach(screens[1:], board.seed)
    assert not any("average" in screen.text for screen in screens)


@pytest.mark.parametrize(
    ("how", "named"),
    [
        ("give up", "🏳️ Given up"),
        ("switch", "🎓 Turned into practice"),
        ("time out", "⌛ Out of time"),
        ("end", "⏹️ The tournament was ended early"),
        ("cancel", "⏹️ The tournament was cancelled"),
    ],
)
async def test_a_stop_is_named_and_is_no_mistake(world, ann, how, named):
    admin = world.person("Admin", manage_guild=True)
    if how in ("give up", "switch"):
        board = await ann.slash("play")
    else:
        board = await ann.press(await admin.slash("tournament create", name="Cup"), "Play")
    game, moves = board.game_id, autoplay(board.seed)[:25]
    await ann.make(board, moves)
    if how == "give up":
        await ann.give_up(board)
    elif how == "switch":
        await ann.press(await ann.press(board, "Hint"), "Switch to practice")
    elif how == "time out":
        await world.wait(30 * DAY)
    else:
        await admin.press(await admin.slash(f"tournament {how}", name="Cup"), f"{how.title()} the")
    history = await ann.slash("history")
    page = await ann.pick(history, game)
    review, card = await ann.press(page, "Review"), await ann.press(page, "@beat")
    assert named.split(" ", 1)[1] in page.text
    assert named in review.text
    assert named in card.text
    assert ("🏳️" in card.text) == (how == "give up")
    choices = choices_of(page.seed, moves).choices
    assert figures_on(page) == figures_on(review) == (choices, choices, None)
    assert "ask" not in review.routes
    assert "Mistakes" not in review.labels
    for screen in (history, page, review, card, await ann.press(page, "Proof")):
        assert ("does not count" in screen.text.lower()) == (how == "cancel")
    assert await world.audit() == []


async def test_a_finished_game_of_a_cancelled_tournament_is_void_wherever_it_shows(world, ann):
    admin = world.person("Admin", manage_guild=True)
    news = await admin.slash("tournament create", name="Cup", deals=1)
    board = await ann.play_out(await ann.press(news, "Play"))
    assert "does not count" not in board.text
    await admin.press(await admin.slash("tournament cancel", name="Cup"), "Cancel the")
    history = await ann.slash("history")
    page = await ann.pick(history, board.game_id)
    others = [await ann.press(page, which) for which in ("Review", "Watch moves", "Proof", "@beat")]
    for screen in (history, page, *others):
        assert "does not count" in screen.text.lower()


@pytest.mark.parametrize("undone", [0, 12])
async def test_a_game_begun_from_a_position_is_charged_only_from_there(world, ann, undone):
    moves = casual("2")
    review = await ann.press(await ann.play_out(await ann.slash("play", deal="2")), "Review")
    question = await ann.press(await try_mistake(ann, review), "Show answer")
    board = await ann.press(question, "Play from here")
    for _ in range(undone):
        await ann.press(board, "Undo")
    start = len(parse_moves(board.moves))
    await ann.make(board, moves[start:])
    right = choices_of("2", moves, start)
    assert len(right.mistakes) == (2 if undone else 1)
    assert figures_on(board) == (best_choices(right), right.choices, None)
    assert "Counted from the position" in board.text
    assert world.sql("SELECT begun_after FROM games") == [(None,), (start,)]
    assert await world.audit() == []


async def test_an_earlier_analysis_is_judged_anew_and_keeps_its_figures(world, ann):
    board = await ann.give_up(await ann.make(await ann.slash("play", deal="2"), casual("2")[:40]))
    world.sql(FORGET_CHOICES)
    assert await world.audit() == []
    world.sql("UPDATE accounts SET expected = expected + 1, luck = luck - 1")  # by other weights
    kept = "SELECT expected, luck, lost, accuracy FROM accounts"
    before = world.sql(kept)
    page = await ann.pick(await ann.slash("history"), board.game_id)
    assert figures_on(page) == figures_on(board) is not None
    assert world.sql(kept) == before
    assert await world.audit() == []


async def test_only_a_contest_from_before_charges_a_stop_in_ordering_its_ties(world, ann):
    board = await ann.slash("daily")
    await ann.give_up(await ann.make(board, autoplay(board.seed)[:25]))
    entry = "SELECT accuracy FROM entries"
    assert world.sql(entry) == [(100,)]
    world.sql("UPDATE contests SET charges_stops = 1")
    ((charged,),) = world.sql(
        "UPDATE entries SET accuracy = (SELECT accuracy FROM accounts) RETURNING accuracy"
    )
    world.sql(FORGET_CHOICES)
    await ann.slash("daily")
    assert world.sql("SELECT choice_accuracy FROM accounts") == [(100,)]
    assert world.sql(entry) == [(charged,)] != [(100,)]
    assert await world.audit() == []


@pytest.mark.parametrize("forged", ["choices = 9", "mistakes = '{}'", "coach_score = 1"])
async def test_the_audit_checks_what_is_stored_of_the_choices(world, ann, forged):
    await ann.give_up(await ann.make(await ann.slash("daily"), "d d d"))
    world.sql(f"UPDATE accounts SET {forged}")
    assert "its analysis" in (await world.audit())[0]
