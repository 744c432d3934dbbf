"""What the board of Firing Squad shows and asks, and how few presses it needs."""

import pytest

from bot.engine.cards import CARDS, DECK
from bot.engine.records import format_moves
from bot.engine.rules import DEAL, Discard, Position, Release, Store
from bot.engine.squad_coach import autoplay, can_clear_more
from bot.ui.grid import unicode_grid
from bot.ui.screen import BLUE, GREY
from cogs.play import board as drawing
from tests.play.scenes import said
from tests.play.squad_scenes import SQUAD, a_win_that_one_press_can_throw_away, opened_at, position
from tests.strategies import seed_source


def table(layout, stock=()):
    columns = tuple(tuple(CARDS[name] for name in cards.split()) for cards in layout.split("|"))
    return Position(columns, stock, has_reserve=True)


def test_every_card_that_can_move_is_blue_where_lone_cards_matter():
    at, grid = table("AH 3H | AC 7C | AS | AD 8D"), unicode_grid(spoken=False)
    row = drawing.buttons(at, grid, str)[0]
    assert [it["style"] for it in row] == [BLUE] * 4


@pytest.mark.parametrize(
    ("layout", "style"),
    [("JS | 3C 6C KD | JH 3H TH | KS 5S 2C", GREY), ("JS | 3C | 4H | 5D", BLUE)],
)
def test_deal_is_blue_only_when_the_reserve_clears_nothing(layout, style):
    rows = drawing.buttons(table(layout, DECK[:4]), unicode_grid(spoken=False), str)
    assert rows[1][0]["style"] == style


async def test_a_press_that_throws_a_ranked_game_away_asks_first(world, ann):
    seed, moves, fatal = a_win_that_one_press_can_throw_away()
    board = await opened_at(world, ann, moves, seed)
    await ann.press_id(board, f"look:{board.game_id}:0")
    assert [it["style"] for it in board.controls[:4]] == [BLUE] * 4
    assert "can still be cleared" in said(board)
    assert "to finish" not in board.text

    await ann.press(board, fatal.column)
    assert "That move ends the game" in board.text
    assert not await ann.tap_again(board, "End the game")
    await ann.press(board, "Keep playing")
    assert board.moves == format_moves(moves)

    await ann.press(board, fatal.column)
    await ann.press(board, "End the game")
    assert "No moves left" in board.text
    assert board.moves == format_moves([*moves, fatal])
    assert await world.audit() == []


async def test_practice_ends_without_asking(world, ann):
    seed, moves, fatal = a_win_that_one_press_can_throw_away()
    board = await opened_at(world, ann, moves, seed, deal="1")
    assert "No moves left" in (await ann.press(board, fatal.column)).text


async def test_a_ranked_game_with_nothing_more_to_clear_says_so_and_just_ends(world, ann):
    seed, game = next(
        (seed, game)
        for seed in iter(seed_source("squad"), None)
        if isinstance((game := autoplay(seed))[-1], Store)
    )
    assert not can_clear_more(position(seed, game[:-1]))
    board = await opened_at(world, ann, game[:-1], seed)
    await ann.press_id(board, f"look:{board.game_id}:0")
    assert "Move a card to the reserve to finish." in said(board)
    assert "No moves left" in (await ann.press(board, game[-1].column)).text


async def test_one_press_returns_the_reserves_card_and_deals_and_undo_cannot_peek(world, ann):
    seed = seed_source("squad")()
    game = autoplay(seed)
    made = next(n for n, it in enumerate(game) if isinstance(it, Release) and game[n + 1] == DEAL)
    board = await opened_at(world, ann, game[:made], seed)
    await ann.press(board, "Return + Deal")
    assert board.moves == format_moves(game[: made + 2])
    assert board.control("Return + Deal")["disabled"]
    assert "Undoing a deal needs a practice game" in (await ann.press(board, "Undo")).text


async def test_a_good_game_takes_no_more_than_one_press_for_each_choice(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal="1", rules=SQUAD)
    game = [move for move in autoplay("1") if not isinstance(move, Discard)]
    left, pressed = list(game), 0
    while left:
        move, pressed = left.pop(0), pressed + 1
        if isinstance(move, Release) and left[:1] == [DEAL]:
            left.pop(0)
            await ann.press(board, "Return + Deal")
        elif isinstance(move, Release):
            await ann.press(board, "@release")
        else:
            await ann.press(board, "Deal" if move == DEAL else move.column)
    assert board.moves == format_moves(autoplay("1"))
    assert pressed < len(game)


async def test_the_board_says_how_to_store_a_card_while_a_gap_is_open(ann):
    board = await ann.make(await ann.slash("play", deal="1", rules=SQUAD), "2")
    assert "press **Reserve** first" in said(board)
    assert "**Reserve** first" not in said(await ann.make(board, "1-r"))
