"""A game's last screen, and the analysis of luck and skill that joins it."""

import asyncio
import json
import time

import pytest

from bot.engine.analysis import analyse
from bot.ui import screen
from tests.play.scenes import choices_of, figures_on, said, workers
from tests.strategies import best, casual


def last_two_sent(world):
    return [
        (request.method, json.dumps(request.json, ensure_ascii=False))
        for request in world.env.http_requests[-2:]
    ]


@pytest.mark.parametrize(("deal", "style"), [("2", 0), ("7", 1), ("145", 2)])
async def test_the_ending_states_the_games_luck_and_what_its_choices_cost(ann, deal, style):
    board = await ann.play_out(await ann.slash("play", deal=deal), style)
    right = analyse(deal, casual(deal, style))
    chosen = choices_of(deal, casual(deal, style))
    assert board.stored.embeds[0]["description"].startswith(f"## {right.score} of 48")
    lost = pytest.approx(right.lost, abs=0.051)
    assert figures_on(board) == (chosen.best, chosen.choices, lost, round(right.luck))
    assert f"the {right.expected:.0f} that good play usually scores" in board.text


async def test_an_ending_shows_the_next_step_and_review_and_folds_the_rest(ann):
    board = await ann.play_out(await ann.slash("play", deal="2"))
    shown, folded = board.text, ["Retry", "Review", "More"]
    assert board.labels == folded
    assert (await ann.press(board, "More")).id == board.id
    assert board.labels[:3] == folded
    assert {"Easy game", "Replay", "Beat my score", "Undo last move", "Proof"} < set(board.labels)
    assert len(set(board.labels)) == len(board.labels)
    assert board.text == shown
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
    assert copy.labels == ["Review", "More", "Replay", "Retry", "Proof"]
    assert len(board.labels) == 3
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


async def test_the_result_is_sent_first_and_its_analysis_after(world, ann):
    await ann.play_out(await ann.slash("play", deal="2"))
    (answer, result), (edit, whole) = last_two_sent(world)
    assert (answer, edit) == ("POST", "PATCH")
    assert "No moves left" in result
    assert "Best move in" not in result
    assert "Best move in" in whole


@pytest.mark.parametrize("then", ["reopen:1:{turn}", "proof:1"])
async def test_a_press_made_before_the_analysis_arrives_leaves_the_right_screen(world, ann, then):
    """Undo changes the message, which must stay changed. Proof does not, so the analysis is due."""
    board, moves = await ann.slash("play", deal="2"), casual("2")
    await ann.make(board, moves[:-1])
    await ann.press(board, "Hint")
    (worker,) = workers()
    backend, pressed = world.env.backend, []
    world.alter_interactions(pressed.append)

    async def until(condition):
        while not condition():
            await asyncio.to_thread(time.sleep, 0.01)

    async def press_meanwhile():
        try:
            await until(lambda: "extras" in board.routes)
            ((turn,),) = world.sql("SELECT turn FROM games")
            payload = pressed[0]
            again = backend.new_interaction(3, world.channel.id, ann.id, int(payload["guild_id"]))
            again.source_message_id = board.id
            data = {**payload["data"], "custom_id": then.format(turn=turn)}
            second = {**payload, "id": str(again.id), "token": again.token, "data": data}
            backend.subscribers[-1]("INTERACTION_CREATE", second)
            await until(lambda: again.responded)
        finally:
            worker.resume()

    worker.suspend()
    await asyncio.gather(ann.make(board, moves[-1:]), press_meanwhile())
    await world.env.settle()
    if then.startswith("reopen"):
        assert said(board).startswith("↩️")
        assert world.sql("SELECT * FROM accounts") == []
    else:
        assert figures_on(board)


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
    ending = await (ann.slash(command) if command else ann.press(board, "Deal"))
    assert "## 0 of 48\nIts stored moves are damaged" in ending.text
    assert "Review" not in ending.labels
    assert figures_on(ending) is None
    assert world.sql("SELECT outcome, moves FROM games") == [("damaged", "nonsense")]
    assert "Discard all" in (await ann.slash("play")).labels
    (logged,) = errors()
    assert "Game 1 is damaged" in logged
    assert board.seed not in logged
    assert "over already" not in ending.text, "it was in progress until this press"
