"""A game's last screen, and the analysis of luck and skill that joins it."""

import json

import pytest

from bot.engine.analysis import analyse
from bot.engine.coach import autoplay
from bot.ui import screen
from cogs import shortcuts
from cogs.play import ending
from tests.contests.steps import DAY, score
from tests.engine.games import best_choices
from tests.play.scenes import choices_of, figures_on, words_on
from tests.strategies import best, casual

WON_BY_THE_COACH = "00000000000000000000000000000021"


@pytest.mark.parametrize(("deal", "style"), [("2", 0), ("7", 1), ("145", 2)])
async def test_the_ending_states_the_games_luck_and_its_best_moves(ann, deal, style):
    board = await ann.play_out(await ann.slash("play", deal=deal), style)
    right = analyse(deal, casual(deal, style))
    chosen = choices_of(deal, casual(deal, style))
    assert board.stored.embeds[0]["description"].startswith(f"## {right.score} of 48")
    assert figures_on(board) == (best_choices(chosen), chosen.choices, round(right.luck))
    assert "cost" not in board.text
    assert f"the {right.expected:.0f} that good play usually scores" in board.text


async def test_an_ending_shows_the_next_step_and_review_and_folds_the_rest(ann):
    await ann.slash("preferences", auto_discard=False)
    board = await ann.play_out(await ann.slash("play", deal="2"))
    shown, folded = board.text, ["Same cards", "Review", "More"]
    assert board.labels == folded
    assert (await ann.press(board, "More")).id == board.id
    assert board.labels[:3] == folded
    assert {"Easy game", "Watch moves", "Beat my score", "Undo last move", "Proof"} < set(
        board.labels
    )
    assert len(set(board.labels)) == len(board.labels)
    assert board.text == "\n".join(it for it in shown.split("\n") if "<:au_" not in it)
    assert (await ann.press(board, "More")).labels == folded


async def test_buttons_that_would_take_too_many_rows_come_in_pages(ann, monkeypatch):
    board = await ann.press(await ann.play_out(await ann.slash("play", deal="2")), "More")
    offered = set(board.labels)
    await ann.press(board, "More")
    monkeypatch.setattr(screen, "ROW_PIXELS", 190)  # as a language with longer words would have it
    paged = set((await ann.press(board, "More")).labels)
    while not board.control("Next ›").get("disabled"):
        paged |= set((await ann.press(board, "Next ›")).labels)
    assert paged == offered | {"‹ Previous", "Next ›"}


async def test_an_onlooker_unfolds_a_private_copy_without_the_players_own_buttons(ann, bob):
    board = await ann.make(await ann.slash("play", deal="145"), best("145"))
    copy = await bob.press(board, "More")
    assert copy.private
    assert "You won" not in copy.text
    assert copy.labels == ["Review", "More", "Watch moves", "Same cards", "Proof"]
    assert "Proof" not in board.labels
    assert (await bob.press(copy, "More")).id == copy.id
    daily = await ann.give_up(await ann.slash("daily"))
    assert "sealed" in (await bob.press_id(copy, f"extras:{daily.game_id}:1")).text


async def test_history_opens_a_game_with_the_buttons_of_its_ending_as_often_as_asked(ann):
    board = await ann.press(await ann.play_out(await ann.slash("play", deal="2")), "More")
    history = await ann.slash("history")
    listed, ids = history.text, {history.controls[0]["custom_id"]}
    for _ in range(2):
        page = await ann.press(await ann.pick(history, board.game_id), "More")
        assert (page.text, page.labels) == (board.text, board.labels)
        ids.add(history.controls[0]["custom_id"])
    assert len(ids) == 3, "a client forgets what was picked only if the menu's id is new"
    assert history.text == listed


async def test_an_ending_is_sent_once_with_its_analysis(world, ann):
    board, moves = await ann.slash("play", deal="2"), casual("2")
    await ann.make(board, moves[:-1])
    before = len(world.env.http_requests)
    await ann.make(board, moves[-1:])
    sent = world.env.http_requests[before:]
    assert {request.method for request in sent} == {"POST"}
    assert "Best move in" in json.dumps(sent[-1].json)


async def test_a_feature_can_lead_an_ending_and_offer_a_button(ann, monkeypatch):
    async def add(_request, _game):
        offer = shortcuts.play_daily()
        return ending.Addition(headline="Bob wins", news=["First.", "Second."], offers=[offer])

    monkeypatch.setattr(ending, "_ADDERS", [(0, add)])
    board = await ann.give_up(await ann.slash("play", deal="1"))
    description = board.stored.embeds[0]["description"]
    assert description.startswith("## Bob wins\n**0 of 48**\nGiven up")
    assert description.endswith("First.")
    assert board.labels[-2:] == ["More", "Play today's daily"]


@pytest.mark.sweep
async def test_a_regulars_daily_ends_in_45_words_even_with_news(world, ann, bob):
    await ann.slash("preferences", auto_discard=False)
    news = {}
    for day in range(1, 10):
        if day != 8:
            await score(bob, 1)
            board = await ann.play_out(await ann.slash("daily"))
            assert words_on(board) <= 45, board.text
            remarks = board.stored.embeds[0]["description"].split("\u200b\n")[-1].split("\n")
            assert [line[0] for line in remarks[:3]] == ["🎯", "*", "🔥"]
            assert len(remarks) <= 4
            news[day] = "".join(remarks[3:])
        await world.wait(DAY)
    assert [day for day, line in news.items() if "🧊" in line] == [7, 9]


async def test_only_a_lost_daily_offers_an_easy_game(world, ann, bob):
    lost = await ann.give_up(await ann.slash("daily"))
    assert "Easy game" in lost.labels
    assert "Practice · easy" in (await ann.press(lost, "Easy game")).text
    world.sql("UPDATE contests SET seeds = ?", WON_BY_THE_COACH)
    won = await bob.make(await bob.slash("daily"), autoplay(WON_BY_THE_COACH))
    assert "You won" in won.text
    assert "Easy game" not in won.labels


async def test_an_older_game_gets_its_analysis_when_it_is_opened(world, ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    stored = world.sql("SELECT * FROM accounts")
    world.sql("DELETE FROM accounts")
    page = await ann.pick(await ann.slash("history"), board.game_id)
    assert figures_on(page) == figures_on(board) is not None
    assert world.sql("SELECT * FROM accounts") == stored


async def test_an_old_board_of_a_finished_game_says_why_the_press_did_nothing(world, ann):
    old = await ann.slash("play", deal="1")
    new = await ann.give_up(await ann.make(await ann.slash("play"), "2"))
    world.sql("DELETE FROM accounts")
    await ann.press(old, "Deal")
    assert "## 1 of 48\nGiven up\nThis game was over already" in old.text
    assert old.moves == "2"
    assert figures_on(old) == figures_on(new) is not None


@pytest.mark.parametrize("command", [None, "play", "daily"])
async def test_a_damaged_game_ends_says_so_and_blocks_nothing(world, ann, errors, command):
    board = await ann.slash(command or "play")
    world.sql("UPDATE games SET moves = 'nonsense'")
    last = await (ann.slash(command) if command else ann.press(board, "Deal"))
    assert "## 0 of 48\nIts stored moves are damaged" in last.text
    assert "Review" not in last.labels
    assert figures_on(last) is None
    assert world.sql("SELECT outcome, moves FROM games") == [("damaged", "nonsense")]
    assert "Discard all" in (await ann.slash("play")).labels
    (logged,) = errors()
    assert "Game 1 is damaged" in logged
    assert board.seed not in logged
    assert "over already" not in last.text, "it was in progress until this press"
