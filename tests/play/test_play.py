"""Classic and practice games, by button."""

from contextlib import suppress
from random import Random

import pytest

from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.variants import Variant
from bot.sentences import Refusal
from bot.services.context import Player
from bot.services.play import presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import MOST_MOVES
from bot.ui.screen import GOLD
from tests.cases import RECORDS
from tests.strategies import casual


def moves_of(case):
    return parse_moves(RECORDS[case].partition(" ")[2])


async def test_a_game_is_won_across_a_restart(world, ann):
    moves = moves_of("a win, one ace in each column")
    board = await ann.slash("play", deal="145")
    await ann.make(board, moves[:30])
    await world.restart()
    await ann.make(board, moves[30:])
    assert "You won" in board.text
    assert board.stored.embeds[0]["color"] == GOLD
    assert board.labels[:3] == ["Easy game", "Review", "More"]
    assert RECORDS["a win, one ace in each column"] in (await ann.press(board, "Proof")).text


async def test_a_classic_game_is_lost_across_a_restart_and_only_then_shows_its_seed(world, ann):
    board = await ann.slash("play")
    seed, moves = board.seed, casual(board.seed)
    assert not board.private
    assert "Fingerprint" not in board.text
    await ann.make(board, moves[:20])
    await world.restart()
    await ann.make(board, moves[20:])
    assert f"## {replay(seed, moves).score} of 48\nNo moves left" in board.text
    proof = await ann.press(board, "Proof")
    assert f"{seed} {format_moves(moves)}" in proof.text

    retry = await ann.press(proof, "Same cards")
    assert (retry.seed, retry.moves) == (seed, "")
    assert "Practice" in retry.text
    await ann.give_up(retry)
    again = await ann.press(board, "New game")
    assert again.seed != seed
    assert "Practice" not in again.text


async def test_a_win_that_holds_a_discard_back_can_be_played_by_button(ann):
    board = await ann.slash("play", deal="829")
    await ann.make(board, moves_of("a win that holds a discard back"))
    assert "You won" in board.text


async def test_giving_up_asks_first_and_scores_the_game_as_it_stands(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d 4")
    await ann.press(board, "Give up")
    await ann.press(board, "Keep playing")
    assert "Deal" in board.labels
    await ann.give_up(board)
    assert "## 2 of 48\nGiven up" in board.text


async def test_a_game_stops_at_the_move_cap_and_can_still_be_ended_and_verified(world, ann):
    board = await ann.slash("play", deal="1")
    shuffles = "2 " + "1-2 2-1 " * (MOST_MOVES // 2 - 1)
    world.sql("UPDATE games SET moves = ?", shuffles.strip())
    await ann.press(board, "Deal")
    assert "limited to 1,000 moves" in (await ann.press(board, "Deal")).text
    await ann.give_up(board)
    proof = await ann.press(board, "Proof")
    assert (await proof.handle.attachments[0].read()).decode() == f"1 {shuffles}d\n"


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("auto_discard", [False, True])
async def test_a_remembered_press_gives_what_a_replay_from_the_start_gives(
    ctx, variant, auto_discard
):
    state, _ = await starting.start(ctx, Player(1, 5, "Ann"), GameRequest("7", variant=variant))
    state = state._replace(game=state.game._replace(auto_discard=auto_discard))
    buttons = [presses.Press("card", column) for column in range(4)]
    buttons += map(presses.Press, ("deal", "all", "undo"))
    chance, games = Random(7), []
    while not state.position.is_over and len(games) < 100:
        with suppress(Refusal):
            state = presses.apply(presses.replay_game(state.game), chance.choice(buttons))
            games.append(presses.replay_game(state.game))
    assert len(games) > 20
    for game, position, last, _ in games:
        moves = parse_moves(game.moves)
        start = int(game.marks.split()[-1]) if game.marks else 0
        assert position == replay("7", moves, variant)
        assert last == presses.follow(replay("7", moves[:start], variant), moves[start:])[1]
