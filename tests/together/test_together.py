"""One board for a whole channel."""

import asyncio
import json
from functools import partial

import pytest

from bot.engine import squad_coach
from bot.engine.records import parse_moves
from bot.engine.rules import Release, Shift, Store
from bot.services.context import Player
from bot.services.play import presses
from bot.services.play.game_request import GameRequest
from bot.services.results import personal_data
from bot.services.together import boards, changes
from bot.storage import player_data
from tests.contests.steps import turn_on
from tests.strategies import best

DAY = 86400
OPENING = "2 d 4 3 2"  # of number 1: it leaves a gap, and no discard


@pytest.fixture
def cy(world):
    return world.person("Cy")


@pytest.fixture
async def board(ann):
    return await ann.slash("play", together=True, deal="1")


async def test_anyone_moves_and_the_board_says_who(world, ann, bob, board):
    assert not board.private
    assert "Anyone here may press" in board.text
    await bob.press(board, 1)
    assert "**Bob:** Discarded" in board.text
    await ann.press(board, "Deal")
    assert "**Ann:** " in board.text
    assert board.moves == "2 d"
    assert await world.audit() == []


@pytest.mark.parametrize(("rules", "title"), [("classic", "easy"), ("firing-squad", "Firing")])
async def test_it_is_on_a_winnable_shuffle_and_displaces_no_game(world, ann, rules, title):
    own = await ann.make(await ann.slash("play"), "d")
    shared = await ann.slash("play", together=True, rules=rules)
    assert f"Together · {title}" in shared.text
    assert ("par" in shared.text) == (rules == "firing-squad")
    assert (await ann.slash("play")).game_id == own.game_id


async def test_the_command_brings_it_down_and_the_old_copy_catches_up(ann, bob, cy, board):
    again = await bob.slash("play", together=True, deal="2")
    assert (again.game_id, "one at a time" in again.text) == (board.game_id, True)
    await bob.press(again, 1)
    told = await cy.press(board, "Deal")
    assert told.private
    assert "The game had already moved on" in told.text
    assert "**Bob:** Discarded" in told.text
    assert "**Bob:** Discarded" in board.text
    assert board.moves == "2"


async def test_of_two_presses_at_once_one_is_made(ctx):
    ann, bob = (Player(number, 5, name, 99) for number, name in enumerate(("Ann", "Bob"), 1))
    game = (await boards.start(ctx, ann, GameRequest("1"), "en"))[0].state.game
    deal = partial(changes.press, pressed=presses.Press("deal"))
    made, late = await asyncio.gather(
        *(boards.press(ctx, it, game.id, 0, deal) for it in (ann, bob)),
        return_exceptions=True,
    )
    assert made.state.game.moves == late.state.state.game.moves == "d"
    assert late.state.last_mover.name == "Ann"


async def test_presses_that_share_a_commit_are_each_judged_on_their_own_board(ctx):
    players = [Player(number, 5, f"P{number}", 90 + number) for number in range(1, 5)]
    ids = [(await boards.start(ctx, it, GameRequest("1"), "en"))[0].state.game.id for it in players]
    deal, undo = (partial(changes.press, pressed=presses.Press(it)) for it in ("deal", "undo"))
    asked = zip(players, ids, (0, 0, 7, 0), (deal, undo, deal, deal), strict=True)
    async with ctx.db.exclusive():  # so that they queue up together
        made = asyncio.gather(*(boards.press(ctx, *it) for it in asked), return_exceptions=True)
        await asyncio.sleep(0)
    first, refused, late, last = await made
    assert (type(refused), type(late)) == (presses.NoChange, presses.Outdated)
    stored = [await boards.find(ctx, game_id) for game_id in ids]
    assert [it.state.game.moves for it in stored] == ["d", "", "", "d"]
    assert [it.last_mover.name for it in (first, last, stored[0], stored[3])] == ["P1", "P4"] * 2


@pytest.mark.parametrize(
    ("before", "label", "said", "after"),
    [
        ("", "Deal", "wants to deal, though", "d"),
        ("2 d", "Undo", "wants to take back the last deal", "2"),
    ],
)
@pytest.mark.parametrize("second", ["Cy presses the same", "Cy agrees", "the starter agrees"])
async def test_one_person_cannot_deal_over_a_discard_or_take_back_a_deal(
    ann, bob, cy, board, before, label, said, after, second
):
    await bob.make(board, before)
    for _ in range(2):
        await bob.press(board, label)
    assert f"Bob {said}" in board.text
    assert "needs a second person" in (await bob.press(board, "@t-yes")).text
    assert board.moves == before
    await (ann if "starter" in second else cy).press(board, label if "same" in second else "@t-yes")
    assert board.moves == after
    assert "t-yes" not in board.routes


async def test_anyone_takes_back_a_move_and_the_starter_needs_nobody(ann, bob, cy, board):
    await bob.press(board, 1)
    await cy.press(board, "Undo")
    assert (board.moves, "**Cy:** ↩️ 2♦" in board.text) == ("", True)
    await ann.press(board, "Deal")
    assert board.moves == "d"
    await ann.press(board, "Undo")
    await bob.press(board, "Give up")
    assert (board.moves, "**Ann:** ↩️ Took back" in board.text) == ("", True)


async def test_giving_up_takes_a_second_person_and_can_be_turned_down(ann, bob, cy, board):
    await bob.press(board, "Give up")
    assert "needs a second person" in (await bob.press(board, "Yes, give up")).text
    await cy.press(board, "No, play on")
    assert "withdrawn" in (await cy.press_id(board, "t-yes:1:0:quit")).text
    await bob.press(board, "Give up")
    assert not await cy.tap_again(board, "Yes, give up")
    assert "Given up" in (await cy.press(board, "Yes, give up")).text


async def test_taking_turns_stops_a_second_choice_in_a_row_but_no_discard(ann, bob, cy, board):
    assert "Only whoever started" in (await bob.press(board, "Take turns")).text
    await ann.press(board, "Take turns")
    await bob.make(board, OPENING)
    await bob.press(board, 0)
    assert "anyone but Bob" in board.text
    assert "you made the last choice" in (await bob.press(board, "Deal")).text
    await bob.press(board, "Undo")
    assert "anyone but" not in board.text
    await cy.press(board, 0)
    assert "anyone but Cy" in board.text
    await ann.press(board, "Take turns: on")
    assert "🔁" not in board.text


async def test_it_lapses_a_day_after_its_last_move(world, ann, bob, board):
    world.jump_to(world.now() + DAY - 60)
    await bob.press(board, 1)
    world.jump_to(world.now() + DAY - 60)
    assert (await bob.slash("play", together=True)).game_id == board.game_id
    world.jump_to(world.now() + 120)
    assert "over already" in (await bob.press(board, "Deal")).text
    assert "Closed after a day without a move" in board.text
    assert (await bob.press(board, "Next game")).game_id != board.game_id
    assert await world.audit() == []


async def test_the_ending_credits_all_gives_the_best_and_counts_for_nobody(
    world, ann, bob, cy, board
):
    await bob.press(board, 1)
    await ann.press(board, "Give up")
    await ann.press(board, "Yes, give up")
    assert "first result" in board.text

    won, moves = await ann.slash("play", together=True, deal="145"), best("145")
    await bob.make(won, moves[:1])
    await ann.make(won, moves[1:])
    assert "Won together" in won.text
    assert "Played by Ann and Bob." in won.text
    assert "best so far! Before, it was **1**" in won.text
    review = await cy.press(won, "Review")
    assert (review.private, "The whole channel" in review.text) == (True, True)
    assert "No finished games" in (await ann.slash("stats")).text
    assert world.sql("SELECT * FROM score_counts") == world.sql("SELECT * FROM tallies") == []
    assert await world.audit() == []


async def test_firing_squad_is_played_with_the_reserve_and_hints(ann, bob):
    board = await ann.slash("play", together=True, deal="1", rules="firing-squad")
    await bob.press(board, "Hint")
    assert "💡 **Discard" in board.text
    moves = squad_coach.autoplay("1")
    moves = moves[: [type(move) for move in moves].index(Release) + 1]
    assert {Store, Release} <= {type(move) for move in moves} - {Shift}
    await ann.make(board, moves[:-1])
    await bob.press(board, moves[-1].gap)
    await bob.press(board, "@t-release")
    assert parse_moves(board.moves) == moves


async def test_hiding_takes_the_name_off_and_keeps_the_player_out(world, bob, admin, board):
    await bob.press(board, 1)
    await admin.slash("server hide", player=bob)
    await world.wait()
    assert "Bob" not in board.text
    assert "**Someone:** Discarded" in board.text
    for answer in (await bob.press(board, "Deal"), await bob.slash("play", together=True)):
        assert (answer.private, "hidden you" in answer.text) == (True, True)
    assert board.moves == "2"


async def test_the_starter_is_exported_and_deleted_and_the_others_play_on(world, ann, bob, board):
    await ann.press(board, "Take turns")
    await ann.press(board, 1)
    ctx = world.env.bot.ctx
    exported = json.loads("".join([piece async for piece in personal_data.export(ctx, ann.id)]))
    assert [(it["name"], it["is_starter"]) for it in exported["shared_boards"]] == [("Ann", 1)]

    await ann.press(await ann.press(await ann.slash("privacy"), "@erase?"), "@erase")
    await world.wait()
    assert "Ann" not in board.text
    assert world.sql("SELECT * FROM participants") == []
    await bob.make(board, "d 4 3 2 1-2")
    assert "🔁" not in board.text
    assert await world.audit() == []


async def test_the_audit_finds_presses_that_were_never_made(world, bob, board):
    await bob.press(board, 1)
    world.sql("UPDATE participants SET presses = 9 WHERE name = 'Bob'")
    assert [f"player {bob.id}" in problem for problem in await world.audit()] == [True]


async def test_a_server_that_is_deleted_takes_its_shared_games(ctx):
    await boards.start(ctx, Player(1, 5, "Ann", 99), GameRequest("1"), "en")
    async with ctx.db.transaction() as tx:
        while not await player_data.erase_some_of_server(tx, 5):
            pass
        for table in ("games", "shared_boards", "participants"):
            assert await tx.run(f"SELECT * FROM {table}") == []


async def test_it_needs_leave_to_send_and_keeps_to_the_servers_channel(world, bob, admin, board):
    other = world.channel.guild.create_text_channel("games")
    await admin.slash("server settings", channel=other)
    await admin.press_id(await admin.slash("server settings"), "confine:1")
    for answer in (await bob.press(board, 1), await bob.slash("play", together=True)):
        assert (answer.private, "keeps the game to" in answer.text) == (True, True)

    def mute(payload):
        payload["member"]["permissions"] = "0"

    world.alter_interactions(mute)
    assert "may send messages" in (await bob.press(board, 1)).text
    assert board.moves == ""


async def test_it_works_through_a_user_install_and_stays_in_its_channel(world, ann, bob):
    world.alter_interactions(
        lambda it: it.update(authorizing_integration_owners={"1": str(ann.id)})
    )
    board = await ann.slash("play", together=True, deal="1")
    assert world.sql("SELECT server_id FROM games") == [(0,)]
    await bob.press(board, 1)
    await ann.press(board, "Give up")
    await ann.press(board, "Yes, give up")
    assert "review-page" in (await bob.press(board, "Review")).routes

    outsider = world.person("Di", world.add_server())
    page = await outsider.slash("help")
    assert "no game" in (await outsider.press_id(page, f"review:{board.game_id}")).text
    assert "no longer stored" in (await outsider.press_id(page, f"t-deal:{board.game_id}:0")).text


async def test_it_is_refused_where_nobody_else_could_see_it(world, ann):
    assert "not both" in (await ann.slash("play", together=True, private=True)).text
    assert "Nobody else can press" in (await world.in_dm(ann).slash("play", together=True)).text
    assert world.sql("SELECT * FROM games") == []


async def test_a_server_that_only_plays_together_keeps_its_daily_posts(world, ann):
    await turn_on(world)
    await world.wait()
    for _ in range(3):
        await ann.press(await ann.slash("play", together=True, deal="1"), "Deal")
        await world.wait(DAY)
    assert world.sql("SELECT idle_days FROM servers WHERE channel_id") == [(0,)]
    assert world.posts()[-1].text.startswith("Daily · Sun 4 Jan")


async def test_in_a_group_dm_a_deleted_name_is_edited_out_while_the_token_lasts(world):
    chat = world.group_dm()
    ann, bob = world.person("Ann", chat), world.person("Bob", chat)
    board = await ann.slash("play", together=True, deal="1")
    await bob.press(board, 1)
    assert "**Bob:**" in board.text
    await bob.press(await bob.press(await bob.slash("privacy"), "@erase?"), "@erase")
    await world.wait()
    assert "**Someone:**" in board.text


async def test_turns_start_afresh_and_an_agreed_deal_is_its_proposers(ann, bob, board):
    await ann.press(board, "Deal")  # over a discard, which is a choice
    await ann.press(board, "Take turns")
    assert "Nobody makes two choices in a row. Ann set this rule." in board.text
    await ann.press(board, "Undo")
    await bob.press(board, "Deal")
    await ann.press(board, "@t-yes")
    assert "anyone but Bob" in board.text
