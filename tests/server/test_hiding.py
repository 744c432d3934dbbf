"""/server hide and /server unhide."""

import re

import simcord

from cogs.results.leaderboard import TITLES
from tests.contests.steps import (
    DAY,
    HOUR,
    duel_to,
    erase,
    lines,
    moves_to,
    score,
    stop_at,
    tables_holding,
    titles,
    turn_on,
)


async def test_a_member_who_left_keeps_their_name_until_a_moderator_hides_them(world, ann, bob):
    moderator = world.person("Mod", moderate_members=True)
    await score(ann, 5)
    await score(bob, 2)
    world.channel.guild.remove_member(ann.actor)
    assert lines(await bob.slash("leaderboard"))[0] == "🥇 Ann · **5**"
    assert "Timeout Members" in (await bob.slash("server hide", player=ann.actor.user)).text
    await moderator.slash("server hide", player=ann.actor.user)
    assert lines(await bob.slash("leaderboard")) == ["🥇 Bob · **2** ◂ you"]
    assert "hidden" in (await bob.slash("stats", player=ann.actor.user)).text
    await moderator.slash("server unhide", player=ann.actor.user)
    assert lines(await bob.slash("leaderboard"))[0].startswith("🥇 Ann · **5**")


async def test_a_hidden_name_leaves_all_that_was_posted_and_comes_back(world, ann, bob):
    admin = await turn_on(world)
    cup = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
    duel = await duel_to(ann, bob, 2, 1)
    for person, cards in ((ann, 5), (bob, 2)):
        await stop_at(person, await person.press(cup, "Play"), cards)
        await score(person, cards)
    for _ in range(2):
        await world.wait(DAY)
    messages = [cup, duel, *world.posts()]
    before = [message.text for message in messages]
    assert sum("Ann" in text for text in before) >= 5
    await admin.slash("server hide", player=ann)
    await world.wait()
    assert not any("Ann" in m.text or str(ann.id) in m.text for m in messages)
    assert "🥈 Bob" in cup.text
    for board in TITLES:
        assert "Ann" not in (await bob.slash("leaderboard", board=board)).text
    assert await world.audit() == []
    await admin.slash("server unhide", player=ann)
    await world.wait()
    assert ["Ann" in message.text for message in messages] == ["Ann" in text for text in before]


async def test_a_hidden_name_is_on_none_of_the_screens_of_their_game(world, ann, bob, admin):
    game = (await score(ann, 3)).game_id
    await score(bob, 1)
    await world.wait(DAY)
    assert "Ann" in (await bob.slash("verify", game=game)).text
    await admin.slash("server hide", player=ann)
    assert "Ann" not in (await bob.slash("verify", game=game)).text
    ids = [f"{name}:{game}" for name in ("verify", "proof", "review", "replay")]
    for custom_id in (*ids, "games:1:0", "see:1"):
        shown = await bob.press_id(await bob.slash("privacy"), custom_id)
        assert "Ann" not in f"{shown.text} {shown.controls}", custom_id


async def test_a_player_hidden_at_the_close_comes_back_unplaced(world, ann, bob, admin):
    news = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
    board = await ann.press(news, "Play")
    await ann.make(board, moves_to(board.seed, 2))
    await stop_at(bob, await bob.press(news, "Play"), 5)
    await admin.slash("server hide", player=bob)
    await world.wait(HOUR)
    await admin.slash("server unhide", player=bob)
    assert "▫️ Bob · **5** · unplaced" in news.text
    assert "🥇 Ann" in news.text
    for board in ("fame", "medals"):
        shown = await ann.slash("leaderboard", board=board)
        assert "🥇 Ann" in shown.text or "Ann · 🥇 1" in shown.text
        assert "Bob" not in shown.text
    assert await world.audit() == []


async def test_a_day_played_only_by_a_hidden_player_shows_them_after_unhiding(world, ann, admin):
    await score(ann, 3)
    await admin.slash("server hide", player=ann)
    await world.wait(DAY)
    await admin.slash("server unhide", player=ann)
    past = await ann.slash("daily", day="yesterday")
    assert lines(past)[-1] == "▫️ Ann · **3** · unplaced ◂ you"
    assert lines(await ann.press(past, "My game"))[0] == "Your score: **3**"


async def test_hiding_the_winner_never_makes_the_runner_up_second_of_one(world, ann, bob, admin):
    await score(ann, 3)
    board = await score(bob, 2)
    await world.wait(DAY)
    await admin.slash("server hide", player=ann)
    assert "2nd of 2" in (await bob.press(board, "Share")).text
    await erase(ann)
    assert "**2nd** of 2" in (await bob.press_id(board, "mine:1")).text


async def test_deleting_ones_data_keeps_the_hide_and_only_the_id(world, ann, bob, admin):
    await ann.play_out(await ann.slash("daily"))
    await admin.slash("server hide", player=ann)
    assert "you stay hidden" in (await ann.press(await ann.slash("privacy"), "Delete")).text
    await erase(ann)
    await world.wait(DAY)
    assert tables_holding(world, ann.id) == ["members"]
    ((_, _, name, hidden, *figures),) = world.sql(
        "SELECT * FROM members WHERE player_id = ?", ann.id
    )
    assert (name, hidden, any(figures)) == ("", 1, False)
    settings = (await admin.pick(await admin.slash("server settings"), "hidden", "setting")).text
    assert f"**Hidden players:** <@{ann.id}>" in settings
    assert "/server unhide" in settings
    assert await world.audit() == []
    await score(ann, 3)
    assert "Ann" not in (await bob.slash("leaderboard")).text


async def test_unhiding_someone_who_deleted_their_data_forgets_them(world, ann, admin):
    await admin.slash("server hide", player=ann)
    await erase(ann)
    await admin.slash("server unhide", player=ann)
    assert tables_holding(world, ann.id) == []


async def test_whoever_can_hide_can_see_who_is_hidden(world, ann, bob):
    moderator = world.person("Mod", moderate_members=True)
    for person in (ann, bob):
        await moderator.slash("server hide", player=person)
    shown, why = (await moderator.slash("server settings")).text.split("\n")
    assert why == "The other settings need the Manage Server permission."
    assert re.fullmatch(
        r"\*\*Hidden players:\*\* Ann BY and Bob BY · </server unhide:\d+>".replace(
            "BY", r"\(by Mod, <t:\d+:d>\)"
        ),
        shown,
    )
    assert "Ann" not in (await bob.slash("server settings")).text
    assert "Manage Server" in (await moderator.slash("server settings", hour=3)).text


async def test_a_hidden_player_is_told_so_and_only_in_private(ann, admin):
    await admin.slash("server hide", player=ann)
    for shown in (await score(ann, 2), await ann.slash("stats"), await ann.slash("leaderboard")):
        assert shown.private
        assert "A moderator has hidden you" in shown.text


async def test_a_duel_neither_names_nor_mentions_a_hidden_player(world, ann, bob, admin):
    await admin.slash("server hide", player=bob)
    duel = await ann.slash("duel", opponent=bob)
    shown = [duel.text]
    await stop_at(bob, await bob.press(duel, "Accept"), 3)
    await stop_at(ann, await ann.press(duel, "Play"), 1)
    shown += [message.text for message in (duel, *world.posts())]
    assert "A hidden player wins!" in duel.text
    assert not any("Bob" in text or str(bob.id) in text for text in shown)


async def test_no_command_or_button_of_a_hidden_player_posts_in_public(world, ann, bob, admin):
    card = await bob.press(await bob.give_up(await bob.slash("play", deal="1")), "@beat")
    await admin.slash("server hide", player=admin)
    board = await admin.slash("play", private=False)
    ending = await admin.give_up(board)
    answers = [
        board,
        await admin.slash("tournament create", name="Cup"),
        await admin.slash("tournament show", name="Cup"),
        await admin.slash("stats", player=bob),
        await admin.slash("duel", opponent=ann),
        await admin.press_id(ending, f"beat:{ending.game_id}"),
        await admin.press_id(card, "play:classic"),
        await admin.press_id(card, "resume"),
    ]
    assert [answer.text for answer in answers if not answer.private] == []
    assert world.sql("SELECT id FROM contests WHERE kind = 'duel'") == [], "nobody could accept it"


async def test_a_board_posted_before_the_hide_loses_its_name_at_the_next_press(ann, admin):
    board = await ann.slash("play", deal="1")
    await admin.slash("server hide", player=ann)
    moved = await ann.press(board, "Deal")
    assert (await ann.give_up(moved)).private
    assert "Ann" not in board.text


async def test_hiding_and_unhiding_say_what_is_lost_for_good(world, ann, bob, admin):
    await score(ann, 5)
    await score(bob, 2)
    await world.wait(DAY)
    assert "closed while" not in (await admin.slash("server unhide", player=ann)).text
    second = (await admin.slash("server hide", player=bob)).text
    assert "Unhiding can't restore" in second
    assert "leads" not in second
    assert "Ann leads this month's season" in (await admin.slash("server hide", player=ann)).text
    assert "no place, season points" in (await admin.slash("server unhide", player=ann)).text


async def test_a_name_leaves_the_announcement_that_a_league_left_in_another_channel(world, ann):
    admin = await turn_on(world, league=True)
    await world.wait()
    (old,) = (post for post in world.posts() if "League" in titles([post])[0])
    await stop_at(ann, await ann.press(old, "@enter"), 2)
    await world.wait(60)
    await admin.slash("server settings", channel=world.channel.guild.create_text_channel("new"))
    await world.wait(60)
    assert "Ann" in old.text
    await admin.slash("server hide", player=ann)
    await world.wait()
    assert "Ann" not in old.text


async def test_hiding_says_that_answers_already_posted_stay(admin, ann):
    assert "Answers already posted" in (await admin.slash("server hide", player=ann)).text


async def test_a_bot_cannot_be_hidden(world, admin):
    bot = simcord.UserHandle(world.env, world.env.backend.bot_user)
    assert "is a bot" in (await admin.slash("server hide", player=bot)).text
    assert world.sql("SELECT * FROM members WHERE hidden") == []
