"""What holds on every board: privacy, second taps, hints, and presses that change nothing."""

import pytest

from bot.engine import squad_coach
from bot.engine.cards import CARDS
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import Position, Release, Store
from bot.services.play.presses import Press, Undoes, can_release_and_deal, is_harmless
from bot.services.together.changes import PATIENCE_SECONDS
from cogs.play.tutorial import LESSONS
from tests.play.scenes import said
from tests.play.squad_scenes import SQUAD, position
from tests.puzzles import scenes as puzzles
from tests.strategies import casual

DAY = 86400
ANYTHING, MOVES, NOTHING = Undoes


def table(layout, coming="", **more):
    *columns, stock = (tuple(map(CARDS.get, it.split())) for it in (*layout.split("|"), coming))
    return Position(tuple(columns), stock, **more)


@pytest.mark.parametrize(
    "custom_id",
    ["deal:{}:0", "deal:{}:7", "look:{}:0", "more:{}:0", "quit:{}:0", "auto:{}:0:1", "reopen:{}:0"],
)
async def test_an_old_public_button_never_shows_or_plays_a_secret_daily(world, ann, custom_id):
    public, daily = await ann.slash("play"), await ann.slash("daily")
    shown = public.text
    answer = await ann.press_id(public, custom_id.format(daily.game_id))
    assert (answer.private, answer.game_id, public.text) == (True, daily.game_id, shown)
    assert world.sql("SELECT moves, outcome FROM games") == [("", None)] * 2


@pytest.mark.parametrize("custom_id", ["deal:{}:0", "extras:{}:1", "end-auto:{}:1"])
async def test_an_old_public_button_never_shows_a_secret_ending(ann, custom_id):
    public, daily = await ann.slash("play"), await ann.give_up(await ann.slash("daily"))
    shown = public.text
    answer = await ann.press_id(public, custom_id.format(daily.game_id))
    assert (answer.private, "Given up" in answer.text, public.text) == (True, True, shown)


async def test_a_puzzle_or_another_channels_board_is_never_drawn_on_a_public_one(world, ann):
    puzzles.stock_library(world)
    await ann.slash("puzzle")
    elsewhere = world.person("Cy", world.channel.guild.create_text_channel("staff"))
    theirs, public = await elsewhere.slash("play", together=True), await ann.slash("play")
    shown = public.text
    for custom_id in ("p-look:1", "p-gap:1:0:-", "p-show:1:0", "p-step:1:0"):
        assert (await ann.press_id(public, custom_id)).private
    for name in ("t-deal", "t-reopen"):
        answer = await ann.press_id(public, f"{name}:{theirs.game_id}:0")
        assert "no longer stored" in answer.text
    assert (public.text, theirs.moves) == (shown, "")


async def test_a_hidden_player_is_moved_from_their_public_board_to_a_private_one(ann, admin):
    public = await ann.make(await ann.slash("play", deal="1"), "2")
    await admin.slash("server hide", player=ann)
    board = await ann.press(public, "Deal")
    assert (public.text, public.controls) == ("This game is private now.", [])
    assert board.private
    assert (await ann.make(board, "d")).moves == "2 d"


FLASH, DISCARD, GAP = "2C | 3D | 4H | 5S", "2C | 3C | 4H | 5S", "6D 2C | 7D 3H | 4S |"
COMING = "9C 9D 9H 9S"


@pytest.mark.parametrize(
    ("at", "press", "harmless_where_undo_takes_back"),
    [
        (table(FLASH, COMING), Press("deal"), {ANYTHING, MOVES, NOTHING}),
        (table(DISCARD, COMING), Press("deal"), {ANYTHING}),
        (table(GAP, COMING), Press("deal"), {ANYTHING}),
        (table(FLASH, COMING, has_reserve=True), Press("deal"), {ANYTHING}),
        (table("2C | 3D | 4H |", COMING), Press("deal"), {ANYTHING, MOVES}),
        (table(DISCARD, COMING), Press("card", 0), {ANYTHING, MOVES}),
        (table(DISCARD), Press("all"), {ANYTHING, MOVES, NOTHING}),
        (table(GAP, COMING), Press("card", 0), {ANYTHING, MOVES}),
        (table(GAP), Press("card", 0), set()),  # it ends the game, and another card could move
        (table("6D 2C | 3H | 4S |"), Press("card", 0), {ANYTHING, MOVES}),
    ],
)
def test_a_quick_press_is_made_only_if_it_costs_nothing(at, press, harmless_where_undo_takes_back):
    assert {it for it in Undoes if is_harmless(at, (), press, it)} == harmless_where_undo_takes_back


async def test_with_auto_discard_a_double_tap_deals_only_if_nothing_else_could_be_done(ann):
    await ann.slash("preferences", auto_discard=True)
    board, ignored = await ann.slash("play"), []
    while (at := replay(board.seed, parse_moves(board.moves))).stock:
        before = board.moves
        has_choice = bool(at.gaps) and any(len(column) > 1 for column in at.columns)
        ignored.append(not await ann.tap_again(board, "Deal"))
        assert ignored[-1] == has_choice == (board.moves == before)
        if has_choice:
            await ann.press(board, "Deal")
    assert set(ignored) == {True, False}


async def test_a_second_tap_marks_no_scorecard_and_wipes_no_verdict(world, ann):
    board = await ann.make(await ann.slash("play", deal="1"), "d")
    assert not await ann.tap_again(board, "Hint")
    assert not await ann.tap_again(board, "Undo")
    assert world.sql("SELECT moves, helped FROM games") == [("d", 0)]

    turn = await ann.press_id(await ann.slash("help"), "principle:0")
    assert not await ann.tap_again(turn, "Deal")
    await ann.press(turn, "Deal")
    assert not any([await ann.tap_again(turn, 0), await ann.tap_again(turn, 1)])


async def test_a_second_tap_ends_no_first_try(world, ann):
    puzzles.stock_library(world)
    board = await ann.slash("puzzle")
    for index, route in enumerate(board.routes):
        if route in ("p-col", "p-deal", "p-undo", "p-hint", "p-show"):
            assert not await ann.tap_again(board, index), route
    assert world.sql("SELECT presses, helped FROM puzzles") == [("", 0)]


@pytest.mark.parametrize("together", [False, True])
async def test_pressing_a_hinted_card_makes_the_hinted_move(ann, together):
    moves = squad_coach.autoplay("11")
    made = next(
        n for n, it in enumerate(moves) if isinstance(it, Store) and position("11", moves[:n]).gaps
    )
    board = await ann.slash("play", deal="11", rules=SQUAD, together=together)
    await ann.press(await ann.make(board, moves[:made]), "Hint")
    assert "to the reserve.**" in board.text
    await ann.press(board, moves[made].column)
    assert board.moves == format_moves(moves[: made + 1])


async def test_return_and_deal_tells_both_and_takes_one_undo(ann):
    moves = squad_coach.autoplay("1")
    made = next(
        n
        for n, move in enumerate(moves)
        if isinstance(move, Release) and can_release_and_deal(position("1", moves[:n]))
    )
    board = await ann.make(await ann.slash("play", deal="1", rules=SQUAD), moves[:made])
    assert "from the reserve into the gap. Dealt " in (await ann.press(board, "Return +")).text
    await ann.press(board, "Undo")
    assert "back to the stock" in board.text and "back to the reserve" in board.text
    assert board.moves == format_moves(moves[:made])


async def test_an_ending_names_a_last_deal_whose_cards_were_discarded_at_once(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal="1")
    for _ in range(12):
        await ann.press(board, "Deal")
    assert "No moves left" in board.text
    assert "Dealt " in board.text and "Auto-discarded " in board.text


async def test_the_text_board_says_which_cards_can_go_and_which_gap_is_marked(ann):
    await ann.slash("preferences", text_board=True)
    board = await ann.slash("play", deal="1")
    assert "Can be discarded: 2 of diamonds." in board.text
    await ann.press(await ann.make(board, "2"), 1)
    assert "Column 2: the marked gap." in board.text


async def test_asking_for_a_hard_game_of_firing_squad_does_not_resume_the_easy_one(ann):
    await ann.slash("play", rules=SQUAD, difficulty="easy")
    asked = await ann.slash("play", rules=SQUAD, difficulty="hard")
    assert "no levels of difficulty" in said(await ann.press(asked, "Give it up"))


async def test_a_shared_boards_last_move_can_be_taken_back_until_the_next_game(world, ann, bob):
    board, moves = await ann.slash("play", together=True, deal="2"), casual("2")
    await bob.press(await ann.make(board, moves), "Undo last move")
    assert (board.moves, "**Bob:** ↩️" in board.text) == (format_moves(moves[:-1]), True)
    await bob.press(await ann.make(board, moves[-1:]), "Next game")
    assert "another game since" in (await bob.press(board, "Undo last move")).text
    assert await world.audit() == []


async def test_anyone_can_stop_taking_turns_once_play_has_stalled(world, ann, bob):
    board = await ann.slash("play", together=True, deal="1")
    await ann.press(board, "Take turns")
    await bob.make(board, "2 d 4 3 2 1-2")
    assert "anyone but Bob. Ann set this rule." in board.text
    assert "anyone can <t:" in (await bob.press(board, "Take turns")).text
    await world.wait(PATIENCE_SECONDS)
    assert "Take turns: off" in (await bob.press(board, "Take turns")).labels
    assert "Only whoever started" in (await bob.press(board, "Take turns")).text


@pytest.mark.parametrize(
    ("streak", "freezes", "warning"),
    [(0, 0, "does not count"), (3, 0, "ends your streak** of 3 days"), (7, 1, "spends a freeze")],
)
async def test_giving_up_a_daily_says_what_it_costs(world, ann, streak, freezes, warning):
    board = await ann.slash("daily")
    world.sql(
        """UPDATE members SET streak = ?, freezes = ?,
        streak_day = (SELECT day_number - 1 FROM contests)""",
        streak,
        freezes,
    )
    assert warning in (await ann.press(board, "Give up")).text


async def test_a_lesson_is_not_offered_straight_after_it_was_taken(world, ann, bob):
    await ann.press_id(await ann.slash("help"), f"lesson:{len(LESSONS)}:0")
    assert "learn" not in (await ann.slash("play")).routes
    assert "learn" in (await bob.slash("play")).routes

    puzzles.stock_library(world)
    board = await ann.slash("puzzle")
    await ann.press_id(board, board.control("@p-lesson")["custom_id"].replace(":0:0", ":9:0"))
    assert "p-lesson" not in (await ann.press(board, "On to the puzzle")).routes
