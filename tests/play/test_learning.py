"""The guided game, and /help."""

import re

import pytest

from bot.engine import rules
from bot.ui.screen import GREY
from cogs.play.guide import EXAMPLES
from tests.play.scenes import as_user_install

SQUAD = "firing-squad"
RESERVE = 7  # its place in the lesson, which has no ⋯


def mentions(page):
    return re.findall(r"</([a-z ]+):(\d+)>", page.text)


async def commands_in_help(person):
    page = await person.slash("help")
    found = mentions(page)
    for option in page.controls[0]["options"]:
        found += mentions(await person.pick(page, option["value"]))
        assert "`/" not in page.text
    return dict(found)


async def finish_the_guided_game(person, lesson):
    """Press what each step's words ask for, as they are read."""
    presses = ["4♣", "K♠", "Deal", "2♠", "5♥", "6♠", "6♠", "A♣", "Discard all"]
    for label in presses:
        assert (
            label in lesson.stored.embeds[0]["description"].replace("\ufe0e", "").splitlines()[-1]
        )
        await person.press(lesson, label)
        assert "Not that one" not in lesson.text


async def test_only_a_first_time_player_is_offered_the_guided_game(ann):
    board = await ann.slash("play")
    assert board.routes[8:] == ["learn"]
    assert "text board" in board.text
    await ann.make(board, "d")
    assert board.routes[8:] == ["learn"], "if it went, the other rows would drop"
    await ann.give_up(board)
    board = await ann.slash("play")
    assert "text board" not in board.text
    assert "learn" not in (await ann.make(board, "d")).routes


@pytest.mark.parametrize("kind", ["play", "duel", "tournament"])
async def test_a_first_board_of_firing_squad_offers_its_lesson(world, ann, admin, kind):
    await ann.give_up(await ann.slash("play"))
    if kind == "play":
        board = await ann.slash("play", rules=SQUAD)
    elif kind == "duel":
        board = await ann.press(await admin.slash("duel", rules=SQUAD), "@accept")
    else:
        news = await admin.slash("tournament create", name="Cup", rules=SQUAD)
        board = await ann.press(news, "@enter")
    assert [route for route in board.routes if "learn" in route] == ["learn-squad"]
    await ann.give_up(board)
    assert "learn-squad" not in (await ann.slash("play", deal="1", rules=SQUAD)).routes


async def test_the_firing_squad_lesson_is_won_by_its_words_and_leads_to_practice(world, ann):
    lesson = await ann.press(await ann.slash("play", deal="1", rules=SQUAD), "@learn-squad")
    await ann.press(lesson, RESERVE)
    assert "Not that one" in lesson.text
    for label in ("K♠", "5♥", "Reserve", "A♦", "7♣", "7♣", "Reserve", "Deal", "Discard all"):
        assert label in lesson.text.splitlines()[-1]
        which = RESERVE if label == "Reserve" else label
        assert [c for c in lesson.controls if c["style"] != GREY] == [lesson.control(which)]
        await ann.press(lesson, which)
    assert "You won" in lesson.text
    board = await ann.press(await ann.press(lesson, "Practise with hints"), "Give it up")
    assert "Practice · Firing Squad" in board.text
    assert "Hint" in board.labels


async def test_the_guided_game_is_won_counts_nowhere_and_leads_to_the_daily(world, ann):
    lesson = await ann.press(await ann.slash("help"), "@learn")
    assert lesson.private
    await world.restart()
    await finish_the_guided_game(ann, lesson)
    assert "You won" in lesson.text
    assert world.sql("SELECT * FROM games") == world.sql("SELECT * FROM tallies") == []
    assert "Daily · Thu 1 Jan 2026" in (await ann.press(lesson, 0)).text


async def test_the_guided_game_ends_with_buttons_that_work_in_a_direct_message(world, ann):
    alone = world.in_dm(ann)
    lesson = await alone.press(await alone.slash("help"), "@learn")
    await finish_the_guided_game(alone, lesson)
    assert "Discard all" in (await alone.press(lesson, 0)).labels


async def test_a_wrong_press_in_the_guided_game_repeats_the_step_and_undo_goes_back(ann):
    lesson = await ann.press(await ann.slash("help"), "@learn")
    first = lesson.text
    for wrong in ("9♣", "Deal", "Discard all"):
        await ann.press(lesson, wrong)
        assert lesson.text.replace("👉 Not that one yet.\n", "") == first != lesson.text
    await ann.press(lesson, "4♣")
    assert "step 2 of" in lesson.text
    await ann.press(lesson, "Undo")
    assert lesson.text == first


async def test_help_teaches_with_boards_that_obey_the_rules(ann):
    one, two, flash, gap = (rules.Position(example.columns, ()) for example in EXAMPLES)
    assert rules.discard_all(one)[0].score == 1
    assert rules.discard_all(two)[0].score == 2
    assert flash.is_flash
    assert not gap.discards
    assert rules.play(gap, rules.Shift(0, 1)).discards == [2]
    page = await ann.slash("help")
    assert page.private
    assert len(page.text.splitlines()) <= 6
    assert "J♥ beats 4♥" in (await ann.pick(page, "examples")).text
    assert "Practice · easy" in (await ann.press(await ann.pick(page, "start"), "Easy game")).text


async def test_help_mentions_every_command_to_a_manager_by_its_real_id(world, admin):
    ids = {command.name: str(command.id) for command in await world.env.bot.tree.fetch_commands()}
    del ids["help"]
    found = await commands_in_help(admin)
    assert {name.split()[0]: number for name, number in found.items()} == ids


@pytest.mark.parametrize(
    ("held", "extra"),
    [
        ({}, set()),
        ({"manage_events": True}, {"tournament create"}),
        ({"moderate_members": True}, {"server hide"}),
    ],
)
async def test_help_lists_only_the_admin_commands_that_a_member_may_use(world, held, extra):
    found = await commands_in_help(world.person("Cy", **held))
    assert found.keys() & {"server settings", "server hide", "tournament create"} == extra


@pytest.mark.parametrize("where", ["direct message", "user install"])
async def test_help_away_from_a_server_lists_only_what_works_there(world, admin, where):
    if where == "user install":
        as_user_install(world, admin)
    person = admin if where == "user install" else world.in_dm(admin)
    anywhere = {"play", "daily", "puzzle", "stats", "preferences", "history", "verify", "privacy"}
    assert (await commands_in_help(person)).keys() == anywhere
    page = await person.slash("help")
    for index in range(1, len(page.controls)):
        assert "Discard all" in (await person.press(page, index)).labels


async def test_help_keeps_the_word_deal_for_the_four_cards(admin):
    page = await admin.slash("help")
    for option in page.controls[0]["options"]:
        shown = f"{(await admin.pick(page, option['value'])).text} {page.labels}"
        assert not re.search("(today's|winnable|Easy|of the|at a) deal|green card|blue card", shown)


async def test_a_newcomer_to_both_games_is_offered_one_lesson_and_told_what_par_is(ann):
    board = await ann.slash("play", deal="1", rules=SQUAD)
    assert [route for route in board.routes if "learn" in route] == ["learn-squad"]
    assert "**Par** is" in board.text


async def test_the_first_page_of_help_shows_its_menus_prompt(ann):
    page = await ann.slash("help")
    assert not any(it.get("default") for it in page.controls[0]["options"])
    await ann.pick(page, "squad")
    assert [it["value"] for it in page.controls[0]["options"] if it.get("default")] == ["squad"]


async def test_help_explains_the_coach_and_the_squares_of_a_share(ann):
    page = await ann.pick(await ann.slash("help"), "results")
    assert "The **coach** is" in page.text
    assert "⬛ 0, 🟨 1–2, 🟩 3–4, 🟪 5+" in page.text.replace("\xa0", " ")
