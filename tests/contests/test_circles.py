"""A circle of friends in a group DM: its card, its season and its duels, by interactions alone."""

import logging
import re

import pytest

from bot.services import circles
from bot.ui import edit_tokens
from tests.contests.steps import (
    FANCY,
    duel_to,
    housekeeping,
    points_for,
    score,
    stop_at,
    tables_holding,
)
from tests.habits import DAY, erase, exported, finish_daily

TOKEN_GONE = 15 * 60
EXPIRY_ROUNDS = 7


@pytest.fixture
def chat(world):
    channel = world.group_dm()
    yield channel
    assert not [r.path for r in world.env.http_requests if r.path.startswith("/channels")]


@pytest.fixture
def ann(world, chat):
    return world.person("Ann", chat)


@pytest.fixture
def bob(world, chat):
    return world.person("Bob", chat)


@pytest.fixture
async def card(ann):
    """Ann has shared a score of 2."""
    return await ann.press(await score(ann, 2), "Share")


def cards_in(world, chat):
    return [it.id for it in world.messages(chat) if "circle-refresh" in it.routes]


async def play_from(person, card, cards):
    return await stop_at(person, await person.press(card, "Play"), cards)


async def test_share_brings_the_one_card_down_with_everyone_on_it(world, chat, card, ann, bob):
    assert not card.private
    assert card.labels == ["Play", "Refresh", "Season", "Leave circle"]
    ending = await score(bob, 4)
    assert "**Share** joins this chat's circle" in ending.text
    assert "Bob" not in (await bob.press(card, "Refresh")).text
    lower = await bob.press(ending, "Share")
    assert cards_in(world, chat) == [lower.id]
    assert re.search(r"🥇 Bob · \*\*4\*\*\n.+\n🥈 Ann · \*\*2\*\*", lower.text)
    assert not set(lower.text) & set("♣♦♥♠")
    assert "**2nd** of 2 in this chat" in (await ann.slash("daily")).text
    lowest = await ann.slash("leaderboard")
    assert cards_in(world, chat) == [lowest.id]
    assert await world.audit() == []


async def test_a_card_follows_a_finish_while_a_token_lasts_and_says_when(world, chat, card, bob):
    board = await bob.press(card, "Play")
    assert board.private
    assert "Bob · playing" in card.text
    await stop_at(bob, board, 3)
    assert "🥇 Bob · **3**" in card.text

    cy = world.person("Cy", chat)
    board = await cy.press(card, "Play")
    await world.wait()
    stale = card.text
    await world.wait(TOKEN_GONE)
    await stop_at(cy, board, 5)
    await world.wait()
    assert card.text == stale
    await cy.press(card, "Refresh")
    assert "🥇 Cy · **5**" in card.text
    then, now = (int(re.search(r"As of <t:(\d+)", it)[1]) for it in (stale, card.text))
    assert now - then >= TOKEN_GONE
    assert now == int(world.now())


async def test_a_card_left_behind_gives_way_when_it_is_pressed(world, chat, card, ann, bob):
    await world.restart()
    await ann.slash("leaderboard")
    assert len(cards_in(world, chat)) == 2, "no token was left to delete it with"
    assert (await bob.press(card, "Play")).private
    assert card.text == "Today's card has moved down."
    (lower,) = [it for it in world.messages(chat) if "circle-refresh" in it.routes]
    assert "Bob · playing" in lower.text


async def test_members_show_however_they_start_the_next_daily(world, chat, card, ann, bob):
    await play_from(bob, card, 3)
    await world.wait(DAY)
    await ann.press(card, "Refresh")
    assert "has closed" in card.text
    await ann.press(card, "Play today's daily")
    today = [it for it in world.messages(chat) if "circle-refresh" in it.routes][-1]
    assert "2 Jan" in today.text
    assert "🕓 Ann · playing\n▫️ Bob · yet to play" in today.text
    await score(world.in_dm(bob), 1)
    assert "Bob · **1**" in today.text
    assert "Bob · **3**" in card.text


async def test_a_season_has_points_streaks_and_last_months_winner(world, chat, ann, bob):
    world.jump_to("2026-01-30 12:00")
    earned = 0
    for _ in range(2):
        ending = await finish_daily(ann)
        await bob.give_up(await bob.press(await ann.press(ending, "Share"), "Play"))
        ((own,),) = world.sql("SELECT score FROM games WHERE id = ?", ending.game_id)
        if earned:
            running = await bob.slash("leaderboard", board="season")
            assert not running.private
            assert f"🥇 Ann · **{round(earned / 10)}** in 1 day · 🔥 2" in running.text
        earned += points_for(own, [0], ending.seed)
        await world.wait(DAY)
    cy = world.person("Cy", chat)
    card = await cy.press(await score(cy, 1), "Share")
    season = await cy.press(card, "Season")
    assert "February 2026" in season.text
    assert f"First in January 2026: Ann, with **{round(earned / 10)}** points" in season.text
    assert await world.audit() == []
    await ann.press(card, "Leave")
    assert "winner of January 2026 has left" in (await cy.press(card, "Season")).text
    await ann.press(card, "Play")
    assert "January 2026: Ann" in (await cy.press(card, "Season")).text
    await erase(ann)
    assert "winner of January 2026 has left" in (await cy.press(card, "Season")).text
    assert await world.audit() == []


async def test_days_before_joining_stay_out_of_the_circle(world, card, ann, bob):
    await score(bob, 5)
    await world.wait(DAY)
    await bob.press(card, "Play")
    assert "Bob" not in card.text
    assert "Bob · no points yet" in (await bob.press(card, "Season")).text


async def test_one_button_leaves(world, card, ann, bob):
    assert "not in this chat's circle" in (await bob.press(card, "Leave")).text
    await play_from(bob, card, 3)
    left = await bob.press(card, "Leave")
    assert left.private
    assert "Bob" not in card.text
    await world.wait(DAY)
    await score(bob, 1)
    for board in ("today", "season", "streaks"):
        assert "Bob" not in (await bob.slash("leaderboard", board=board)).text


async def test_a_circle_is_exported_and_deleted(world, chat, card, ann, bob):
    await play_from(bob, card, 3)
    data = await exported(bob)
    assert [row["channel_id"] for row in data["circles"]] == [chat.id]
    assert [row["points"] for row in data["circle_days"]] == [None]
    await erase(bob)
    await world.wait()
    assert "Bob" not in card.text
    await world.wait(DAY)
    assert tables_holding(world, bob.id) == []
    assert await world.audit() == []


async def test_nothing_of_a_server_or_another_chat_shows(world, chat, card, ann, bob):
    await score(world.person("Ann", user=ann.actor.user), 7)
    other = world.group_dm()
    cy = world.person("Cy", other)
    theirs = await cy.press(await score(cy, 5), "Share")
    assert "Ann" not in theirs.text
    await world.wait(DAY)
    for seen in (await ann.press(card, "Season"), await ann.press(card, "Refresh")):
        assert "Ann" in seen.text
        assert "Cy" not in seen.text
    assert "Ann · **2**" in card.text
    assert "needs a server" in (await ann.slash("leaderboard", board="wins")).text


async def test_a_user_install_in_a_server_is_no_circle_and_lends_no_nickname(world, card, ann):
    def visit(payload):
        if "member" in payload:
            payload["member"]["nick"] = "Boss"
            payload["authorizing_integration_owners"] = {"1": str(ann.id)}

    world.alter_interactions(visit)
    visitor = world.person("Ann", user=ann.actor.user)
    for command in ("leaderboard", "duel"):
        assert "or a DM with friends" in (await visitor.slash(command)).text
    assert (await visitor.press(await visitor.slash("daily"), "Share")).routes[0] == "join"
    assert "Boss" not in (await ann.press(card, "Refresh")).text
    assert len(world.sql("SELECT * FROM circle_members")) == 1


async def test_a_released_scorecard_still_answers_in_a_group_dm(world, card, ann, bob):
    world.sql(
        """INSERT INTO scorecards (server_id, player_id, game_id, kind, channel_id)
        SELECT 0, player_id, id, 'daily', ? FROM games""",
        card.channel_id,
    )
    old = await ann.slash("leaderboard", board="season")
    old.stored.components = card.stored.components
    assert (await bob.press_id(old, "join:1")).private
    assert "Bob · playing" in old.text


@pytest.mark.sweep
async def test_the_fullest_circle_fits_and_takes_no_more(world, chat, card, bob):
    for _ in range(circles.MOST_MEMBERS - 1):
        friend = world.person(FANCY, chat)
        world.sql("UPDATE members SET streak = 9, streak_day = 1e6")
        await friend.give_up(await friend.press(card, "Play"))
    world.sql("UPDATE games SET moves = 'd d d d d d d d d d d d', marks = ''")
    assert (await bob.press(card, "Refresh")).text.count(FANCY) == circles.MOST_MEMBERS - 1
    assert "circle is full" in (await bob.press(card, "Play")).text
    await friend.press(card, "Leave")
    await bob.press(card, "Play")
    assert "Bob · playing" in card.text


async def test_a_player_is_in_only_so_many_circles(world, ann):
    ending = await score(ann, 2)
    for channel_id in range(1, circles.MOST_CIRCLES + 1):
        sql = "INSERT INTO circle_members (channel_id, player_id, seen_at) VALUES (?, ?, 0)"
        world.sql(sql, channel_id, ann.id)
    refusal = await ann.press(ending, "Share")
    assert "in 10 circles" in refusal.text
    await ann.press(refusal, "Leave all")
    assert "Ann · **2**" in (await ann.press(ending, "Share")).text
    assert "circle-leave-all" in (await ann.press(await ann.slash("privacy"), "Details")).routes


@pytest.mark.sweep
async def test_idle_members_drop_out_and_an_idle_circle_leaves_nothing(world, card, ann, bob):
    await play_from(bob, card, 3)
    await world.wait(20 * DAY)
    await ann.press(card, "Refresh")
    await world.wait(11 * DAY)
    await housekeeping(world, EXPIRY_ROUNDS)
    assert world.sql("SELECT player_id FROM circle_members WHERE NOT has_left") == [(ann.id,)]
    await world.wait(40 * DAY)
    await housekeeping(world, EXPIRY_ROUNDS)
    for table in ("circle_members", "circle_days", "messages"):
        assert world.sql(f"SELECT * FROM {table}") == []


@pytest.mark.sweep
async def test_tokens_are_bounded_and_reach_no_log_or_file(world, card, bob, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(edit_tokens, "MOST_HELD", 1)
    board = await bob.press(card, "Play")
    world.env.inject_error("PATCH", "/webhooks/*/messages/1*", status=502, times=1)
    await stop_at(bob, board, 3)
    await world.wait(120)
    assert "Bob · **3**" in card.text
    assert "will be tried again" in caplog.text
    await bob.slash("duel")
    assert len(world.env.bot.edit_tokens) == 1
    stored = b"".join(it.read_bytes() for it in world.settings.data_dir.iterdir() if it.is_file())
    for token in world.env.backend.interaction_tokens:
        assert token not in caplog.text
        assert token.encode() not in stored
    await housekeeping(world, 3)
    assert len(world.env.bot.edit_tokens) == 0


async def test_beat_my_score_is_kept_fresh_and_gives_a_verdict(world, ann, bob):
    posted = await ann.press(await stop_at(ann, await ann.slash("play", deal="1"), 2), "@beat")
    await world.wait(TOKEN_GONE)
    board = await bob.press(posted, "Play")
    assert "Bob · playing" in posted.text
    assert "You beat the posted score of **2**" in (await stop_at(bob, board, 3)).text
    await world.wait(20)
    assert "🔺 Bob · **3**" in posted.text


async def test_a_duel_is_played_and_shown_by_interactions_alone(world, chat, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    assert (duel.private, duel.labels) == (False, ["Accept", "Decline"])
    await stop_at(bob, await bob.press(duel, "Accept"), 1)
    assert world.pings() == [bob.id, ann.id]
    assert "✅ Bob" in duel.text
    board = await ann.press(duel, "Play")
    await world.wait(TOKEN_GONE)
    assert "Ann wins" in (await stop_at(ann, board, 2)).text
    await world.wait()
    assert "wins" not in duel.text
    _, accepted, result = world.messages(chat)
    assert accepted.text == f"<@{ann.id}>\n⚔️ Bob accepted the duel."
    assert result.text.startswith(f"<@{bob.id}>\n⚔️ **Ann wins!**")
    assert "which is now over" in (await ann.press(accepted, "Play")).text
    await ann.press(board, "More")
    assert len(world.messages(chat)) == 3
    assert "Ann wins" in (await bob.press(duel, "Play")).text
    assert duel.labels == ["Rematch", "Proof"]
    assert "Bob challenges you" in (await bob.press(duel, "Rematch")).text
    assert await world.audit() == []


async def test_a_lapsed_challenge_shows_so_at_the_next_press(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob)
    await world.wait(3600)
    assert "no longer open" in (await bob.press(duel, "Accept")).text
    assert "lapsed" in duel.text
    assert "Ann" in duel.text
    assert str(bob.id) not in duel.text


async def test_duels_stay_in_their_own_chat(world, ann, bob):
    other = world.group_dm()
    ann2, bob2 = (world.person(it.name, other, user=it.actor.user) for it in (ann, bob))
    first = await duel_to(ann, bob, 2, 1)
    await ann.slash("duel", opponent=bob)
    second = await bob2.slash("duel", opponent=ann2)
    assert not second.private, "neither the result nor the challenge of the other chat comes first"
    await stop_at(ann2, await ann2.press(second, "Accept"), 2)
    await stop_at(bob2, await bob2.press(second, "Play"), 1)
    assert "Ann **1–0** Bob" in first.text
    assert "Ann **1–0** Bob" in second.text
    game = await ann2.pick(await ann2.slash("history"), 2)
    assert "Bob" not in game.text
    assert "another chat" in (await ann2.press_id(game, "rematch:1")).text
    cy = world.person("Cy", other)
    for button in ("accept:2", "duel-refresh:1", "see:1"):
        assert "Bob" not in (await cy.press_id(await cy.slash("help"), button)).text


@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE circle_days SET points = 1001",
        "INSERT INTO circle_members (channel_id, player_id, seen_at) VALUES (1, 7, 0)",
    ],
)
async def test_the_audit_catches_a_forged_circle(world, card, forgery):
    world.sql(forgery)
    (problem,) = await world.audit()
    assert problem.startswith("circle ")


async def test_a_challenge_that_discord_did_not_take_can_be_made_again(world, ann):
    world.env.inject_error("POST", "/interactions/*", status=502, times=1)
    assert "didn't take" in (await ann.slash("duel")).text
    assert not (await ann.slash("duel")).private


async def test_one_damaged_game_does_not_take_the_card_from_everyone(world, card, ann, bob, errors):
    board = await bob.press(card, "Play")
    world.sql("UPDATE games SET moves = 'x' WHERE id = ?", board.game_id)
    await bob.slash("daily")
    assert "is damaged" in errors()[0]
    await ann.press(card, "Refresh")
    assert "Bob · **0**" in card.text


async def test_only_a_new_card_refuses_a_quick_play_and_never_a_redrawn_one(card, ann, bob):
    assert not await bob.tap_again(card, "Play")
    await ann.press(card, "Refresh")
    assert "Deal" in " ".join((await bob.tap_again(card, "Play")).labels)
    assert not await bob.tap_again(card, "Leave circle")
