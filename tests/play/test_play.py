"""Classic and practice games, by button."""

import re

import pytest

from bot.engine import rules
from bot.engine.records import format_moves, parse_moves, replay, verify
from bot.engine.seeds import fingerprint
from bot.services.play.presses import MOST_MOVES
from bot.ui.screen import BLUE, GREEN, GREY
from cogs.play.guide import EXAMPLES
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
    assert RECORDS["a win, one ace in each column"] in board.text
    assert {"Play again", "Retry this deal", "Review"} <= set(board.labels)


async def test_a_classic_game_is_lost_across_a_restart_and_only_then_shows_its_seed(world, ann):
    board = await ann.slash("play")
    seed, moves = board.seed, casual(board.seed)
    assert not board.private
    assert fingerprint(seed) in board.text
    await ann.make(board, moves[:20])
    await world.restart()
    await ann.make(board, moves[20:])
    assert f"Your score is **{replay(seed, moves).score}**" in board.text
    assert f"{seed} {format_moves(moves)}" in board.text

    retry = await ann.press(board, "Retry")
    assert (retry.seed, retry.moves) == (seed, "")
    assert "Practice" in retry.text
    await ann.give_up(retry)
    again = await ann.press(board, "Play again")
    assert again.seed != seed
    assert "Practice" not in again.text


async def test_a_win_that_holds_a_discard_back_can_be_played_by_button(ann):
    board = await ann.slash("play", deal="829")
    await ann.make(board, moves_of("a win that holds a discard back"))
    assert "You won" in board.text


async def test_buttons_name_their_card_and_show_what_a_press_does(ann):
    board = await ann.slash("play", deal="1")
    assert board.labels[:5] == ["J♦", "✕2♦", "9♥", "J♣", "Deal"]
    assert [c["style"] for c in board.controls[:5]] == [GREY, GREEN, GREY, GREY, GREY]
    await ann.press(board, "✕2♦")
    assert board.labels[:4] == ["J♦→", "Gap", "←9♥", "←J♣"]
    assert "Discarded 2♦." in board.text
    assert "**1** of 48" in board.text
    assert board.control("Deal")["style"] == BLUE, "moving a lone card is no use"
    await ann.make(board, "d 4 3 2")
    assert "**11 deals** left" in board.text
    assert board.control("Deal")["style"] == GREY, "there is a gap to fill"
    await ann.press(board, 0)
    assert board.moves == "2 d 4 3 2 1-2"
    assert "Moved 5♦ to column 2." in board.text


async def test_a_chosen_gap_can_be_unchosen_and_takes_even_a_card_that_could_go(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 2")
    before = board.labels
    await ann.press(board, "Gap")
    assert "move into column 2" in board.text
    await ann.press(board, "🎯")
    assert board.labels == before
    await ann.press(board, 0)
    assert board.labels[1] == "✕5♦"


async def test_a_flash_is_announced(ann):
    deal = next(n for n in range(1, 99) if replay(str(n)).is_flash)
    board = await ann.slash("play", deal=str(deal))
    assert "Flash" in board.text
    assert board.control("Deal")["style"] == BLUE
    assert "nothing to discard" in (await ann.press(board, "Discard all")).text


async def test_a_press_that_can_do_nothing_says_why_in_private(ann):
    board = await ann.slash("play", deal="21")
    refusal = await ann.press(board, 0)
    assert refusal.private
    assert "Aces never leave" in refusal.text
    assert "nothing to undo" in (await ann.press(board, "Undo")).text
    await ann.give_up(board)
    board = await ann.slash("play", deal="1")
    assert "No higher card" in (await ann.press(board, "9♥")).text
    await ann.make(board, "d " * 12)
    assert "stock is empty" in (await ann.press(board, "Deal")).text
    assert board.moves == " ".join("d" * 12)


async def test_no_shortcut_discards_an_ace(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal="21")
    for label in ("Discard all", "Deal", "Discard all", "Deal"):
        await ann.press(board, label)
    verdict = verify(f"21 {board.moves}")
    assert verdict.status == "unfinished"
    assert verdict.number > 0
    assert all(card.rank < 14 for card in replay("21", verdict.moves).foundation)


async def test_auto_discard_is_remembered_shows_what_it_took_and_saves_presses(world, ann):
    board = await ann.slash("play", deal="1")
    assert board.moves == "", "it is off by default"
    await ann.press(board, "Auto: off")
    await ann.give_up(board)
    await world.restart()
    presses = []
    for deal in range(1, 9):
        board, count = await ann.slash("play", deal=str(deal)), 0
        if deal == 1:
            assert "Discarded 2♦." in board.text
        while "Play again" not in board.labels:
            before = board.moves
            await ann.press(board, [c["style"] for c in board.controls].index(BLUE))
            count += 1
            taken = sum(word.isdigit() for word in board.moves[len(before) :].split())
            said = re.search(r"Auto-discarded (.*)", board.text)
            assert taken == (len(re.findall("[♣♦♥♠]", said[1])) if said else 0)
        presses.append(count)
    assert 14 <= sum(presses) / len(presses) <= 20


async def test_undo_takes_back_a_whole_press_and_in_practice_a_deal(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d")
    await ann.press(board, "Discard all")
    assert len(board.moves.split()) == 5
    for left in ("2 d", "2", ""):
        await ann.press(board, "Undo")
        assert board.moves == left


async def test_undo_gives_back_automatic_discards_before_it_touches_the_deal(ann):
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal="1")
    await ann.press(board, "Deal")
    await ann.press(board, "Undo")
    assert board.moves == "2 d"


@pytest.mark.parametrize("wish", ["Undo", "Hint"])
async def test_peeking_in_a_classic_game_scores_it_and_makes_it_practice(world, ann, wish):
    board = await ann.slash("play")
    moves = casual(board.seed)
    moves = moves[: [i for i, move in enumerate(moves) if move == rules.DEAL][3] + 1]
    await ann.make(board, moves)
    other_board, classic = await ann.slash("play"), board.game_id
    await ann.press(board, wish)
    await ann.press(board, "Keep playing")
    assert (board.game_id, board.moves) == (classic, format_moves(moves))
    await ann.press(board, wish)
    await ann.press(board, "Switch to practice")
    await ann.press(board, "Undo")
    assert board.moves == format_moves(moves[:-1])
    score = replay(board.seed, moves).score
    assert world.sql("SELECT games, total FROM tallies WHERE board = 'classic'") == [(1, score)]
    await ann.press(other_board, "Deal")
    assert other_board.game_id == board.game_id != classic


async def test_giving_up_asks_first_and_scores_the_game_as_it_stands(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d 4")
    await ann.press(board, "Give up")
    await ann.press(board, "Keep playing")
    assert "Deal" in board.labels
    await ann.give_up(board)
    assert "Your score is **2**" in board.text


async def test_play_brings_back_the_open_game_of_that_server(world, ann):
    first = await ann.make(await ann.slash("play", private=True), "d")
    again = await ann.slash("play")
    assert (again.game_id, again.private) == (first.game_id, True)
    assert not (await ann.slash("play", private=False)).private
    elsewhere = world.person("Ann", world.add_server(), ann.actor.user)
    in_dm = await world.in_dm(ann).slash("play")
    assert len({first.game_id, (await elsewhere.slash("play")).game_id, in_dm.game_id}) == 3
    await world.in_dm(ann).play_out(in_dm)
    assert "Game over" in in_dm.text


async def test_a_user_install_plays_apart_from_the_server_that_it_is_used_in(world, ann):
    def as_user_install(event, payload):
        if event == "INTERACTION_CREATE":
            payload["authorizing_integration_owners"] = {"1": str(ann.id)}
        feed(event, payload)

    feed = world.env.backend.subscribers.pop()
    world.env.backend.subscribers.append(as_user_install)
    await ann.play_out(await ann.slash("play"))
    assert world.sql("SELECT server_id, outcome FROM games") == [(0, "over")]
    assert "server that has added" in (await ann.slash("daily")).text


async def test_asking_for_another_deal_offers_to_resume_or_give_up(world, ann):
    board = await ann.make(await ann.slash("play"), "d")
    offer = await ann.slash("play", deal="Deal #24")
    assert offer.private
    assert (await ann.press(offer, "Resume")).game_id == board.game_id
    new = await ann.press(offer, "Give it up")
    assert new.seed == "24"
    assert (await ann.press(offer, "Give it up")).game_id == new.game_id, "a double press"
    assert world.sql("SELECT outcome FROM games") == [("gave_up",), (None,)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deal": "0"}, "run from 1"),
        ({"deal": "@everyone"}, "32 hex digits"),
        ({"deal": "1", "difficulty": "easy"}, "not both"),
    ],
)
async def test_a_bad_option_names_its_cause(world, ann, options, cause):
    refusal = await ann.slash("play", **options)
    assert refusal.private
    assert cause in refusal.text
    assert world.sql("SELECT * FROM games") == []


async def test_a_game_stops_at_the_move_cap_and_can_still_be_ended_and_verified(world, ann):
    board = await ann.slash("play", deal="1")
    shuffles = "2 " + "1-2 2-1 " * (MOST_MOVES // 2 - 1)
    world.sql("UPDATE games SET moves = ?", shuffles.strip())
    await ann.press(board, "Deal")
    assert "limited to 1,000 moves" in (await ann.press(board, "Deal")).text
    await ann.give_up(board)
    assert f"/verify game:{board.game_id}" in board.text
    proof = await ann.slash("verify", game=board.game_id)
    assert (await proof.handle.attachments[0].read()).decode() == f"1 {shuffles}d\n"


async def test_help_teaches_with_boards_that_obey_the_rules(ann):
    one, two, flash, gap = (rules.Position(example.columns, ()) for example in EXAMPLES)
    assert rules.discard_all(one)[0].score == 1
    assert rules.discard_all(two)[0].score == 2
    assert flash.is_flash
    assert not gap.discards
    assert rules.play(gap, rules.Shift(0, 1)).discards == [2]
    screen = await ann.slash("help")
    assert screen.private
    for command in ann.world.env.bot.tree.get_commands():
        assert command.name == "help" or f"/{command.name}" in screen.text
    assert "Practice · easy" in (await ann.press(screen, "Easy deal")).text
