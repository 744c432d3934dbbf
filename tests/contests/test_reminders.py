"""Remind me, and the role that posts mention."""

import re

import pytest
import simcord

from tests.habits import DAY, choose_role, deny, erase, exported, finish_daily

CRASH = "CREATE TRIGGER crash BEFORE DELETE ON outbox BEGIN SELECT raise(ABORT, 'crash'); END"


async def evening(world, day):
    """Whom the bot notifies from now until an hour before that day of January closes."""
    before = len(world.pings())
    for hour in (12, 20, 21, 23):
        await world.wait(until=f"2026-01-{day:02} {hour}:00")
    return world.pings()[before:]


@pytest.fixture
async def post(world, admin):
    await admin.slash("server settings", channel=world.channel)
    return world.posts()[0]


async def test_a_reminder_reaches_once_those_who_asked_and_have_not_played(world, post, ann, bob):
    cy, di = world.person("Cy"), world.person("Di")
    await di.slash("play")
    for person in (ann, bob, cy):
        answer = await person.press(post, "@remind")
        assert answer.private
        assert "Reminders are on" in answer.text
    assert "Reminders are off" in (await cy.press(answer, "🔕")).text
    await finish_daily(bob)
    await world.wait(until="2026-01-01 19:55")
    assert world.pings() == []
    await world.wait(until="2026-01-01 20:00")
    await world.restart()
    await world.wait(3600)
    assert world.pings() == [ann.id]
    reminder = world.posts()[-1]
    assert "closes <t:1767312000:R>" in reminder.text
    assert (await ann.press(reminder, "Play")).private
    assert await evening(world, 2) == [ann.id, bob.id]
    assert await world.audit() == []


async def test_the_ending_turns_them_on_and_off_in_a_server_with_no_posts(world, ann):
    await ann.press(await finish_daily(ann), "🔔 Remind me")
    assert await evening(world, 1) == []
    assert await evening(world, 2) == [ann.id]
    assert "off" in (await ann.press(await finish_daily(ann), "🔕 Stop reminders")).text
    assert await evening(world, 3) == []
    assert await world.audit() == []


async def test_stop_on_an_old_reminder_stops_only_the_presser_and_never_starts_them(
    world, post, ann, bob
):
    for person in (ann, bob):
        await person.press(post, "@remind")
    await evening(world, 1)
    reminder = world.posts()[-1]
    await world.restart()
    for _ in range(2):
        assert (await ann.press(reminder, "🔕")).private
    await world.wait()
    assert reminder.text.endswith(f"\n<@{bob.id}>")
    assert await evening(world, 2) == [bob.id]


async def test_they_stop_after_a_week_of_being_ignored_and_playing_starts_the_week_again(
    world, post, ann, bob
):
    for person in (ann, bob):
        await person.press(post, "@remind")
    for day in range(1, 12):
        await world.wait(until=f"2026-01-{day:02} 20:00")
        if day == 3:
            await finish_daily(bob)
    assert (world.pings().count(ann.id), world.pings().count(bob.id)) == (7, 3 + 7)
    assert await world.audit() == []
    assert "Reminders are on" in (await ann.press(post, "@remind")).text
    assert await evening(world, 12) == [ann.id]


async def test_reminders_that_never_arrived_do_not_count_as_ignored(world, ann):
    await ann.press(await finish_daily(ann), "🔔")
    await deny(world, world.channel, send_messages=True)
    for day in range(2, 10):
        await world.wait(until=f"2026-01-{day:02} 20:00")
    assert world.pings() == []
    await deny(world, world.channel)
    assert await evening(world, 10) == [ann.id]


async def test_many_reminders_share_few_messages(world, post, ann):
    await ann.press(post, "@remind")
    others = [10**18 + n for n in range(169)]
    for player_id in others:
        world.sql(
            "INSERT INTO reminders (server_id, player_id, channel_id) VALUES (?, ?, ?)",
            *(world.channel.guild.id, player_id, world.channel.id),
        )
    assert sorted(await evening(world, 1)) == sorted([ann.id, *others])
    reminders = world.posts()[1:]
    assert len(reminders) == 3
    assert all(reminder.text.count("<@") <= 100 for reminder in reminders)


async def test_a_crash_between_sending_and_recording_reminds_nobody_twice(world, ann):
    # The bot searches the channel from the time of its try, so it must not be ahead of Discord.
    world.jump_to("2025-12-30 12:00")
    await ann.press(await ann.give_up(await ann.slash("daily")), "🔔")
    await world.wait(DAY)
    world.sql(CRASH)
    await world.wait(until="2025-12-31 20:00")
    assert world.pings() == [ann.id]
    world.sql("DROP TRIGGER crash")
    await world.restart(at="2025-12-31 21:00")
    await world.wait()
    assert (world.pings(), world.sql("SELECT kind FROM outbox")) == ([ann.id], [("edit",)])


async def test_a_delayed_reminder_leaves_out_whoever_has_played_or_stopped_since(
    world, post, ann, bob, admin
):
    for person in (ann, bob, admin):
        await person.press(post, "@remind")
    world.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    await world.wait(until="2026-01-01 20:00")
    await finish_daily(bob)
    await admin.press(await admin.press(post, "@remind"), "🔕")
    world.env.backend.faults.clear()
    await world.wait(600)
    (reminder,) = world.posts()[1:]
    assert reminder.text.endswith(f"\n<@{ann.id}>")


@pytest.mark.parametrize(("back", "sent"), [("01 22:00", 1), ("01 23:58", 0), ("02 01:00", 0)])
async def test_after_an_outage_a_reminder_comes_only_if_there_is_time_to_play(
    world, post, ann, back, sent
):
    await ann.press(post, "@remind")
    await world.restart(at=f"2026-01-{back}")
    await world.wait()
    assert world.pings() == [ann.id] * sent
    assert await evening(world, 2) == [ann.id]


async def test_a_later_close_moves_the_reminder_and_does_not_repeat_it(world, post, ann, admin):
    await ann.press(post, "@remind")
    assert await evening(world, 1) == [ann.id]
    await admin.slash("server settings", hour=6)
    for moment in ("02 02:00", "02 20:00", "03 01:55"):
        await world.wait(until=f"2026-01-{moment}")
    assert world.pings() == [ann.id]
    await world.wait(600)
    assert world.pings() == [ann.id] * 2


async def test_a_reminder_that_is_up_follows_the_close_when_the_hour_moves(world, post, ann, admin):
    await ann.press(post, "@remind")
    await evening(world, 1)
    await admin.slash("server settings", hour=6)
    await world.wait()
    (reminder,) = reminders_in(world)
    assert f"closes <t:{1767312000 + 6 * 3600}:R>" in reminder.text
    await world.wait(until="2026-01-02 05:55")
    assert len(reminders_in(world)) == 1
    await world.wait(600)
    assert reminders_in(world) == []


async def test_hidden_and_deleted_players_are_not_mentioned(world, post, ann, bob):
    moderator, cy = world.person("Mod", moderate_members=True), world.person("Cy")
    for person in (ann, bob):
        await person.press(post, "@remind")
    for person in (ann, cy):
        await moderator.slash("server hide", player=person)
    assert "hidden you" in (await cy.press(post, "@remind")).text
    (row,) = (await exported(bob))["reminders"]
    assert (row["server_id"], row["channel_id"]) == (world.channel.guild.id, world.channel.id)
    await erase(bob)
    assert world.sql("SELECT player_id FROM reminders") == [(ann.id,)]
    assert await evening(world, 1) == []
    assert await world.audit() == []


async def test_no_reminder_is_promised_where_the_bot_cannot_post(world, ann):
    ending = await finish_daily(ann)
    await deny(world, world.channel, send_messages=True)
    assert "can't remind you in this channel" in (await ann.press(ending, "🔔")).text
    await deny(world, world.channel)
    assert await evening(world, 2) == []


async def test_the_audit_catches_a_reminder_that_will_never_come(world, post, ann):
    await ann.press(post, "@remind")
    world.sql("UPDATE servers SET remind_due_at = NULL")
    (problem,) = await world.audit()
    assert f"player {ann.id}: a reminder" in problem


async def test_the_chosen_role_hears_once_of_each_daily_and_each_start(world, post, ann, admin):
    role = world.channel.guild.create_role("Players", mentionable=True)
    host = world.person("Host", manage_events=True)
    await choose_role(admin, "ping", role)
    await world.wait(DAY)
    await finish_daily(ann)
    await world.wait(300)
    assert world.pings() == [role.id]
    assert world.posts()[-1].text.startswith(role.mention)
    await host.slash("tournament create", name="Now", length="2 days")
    await host.slash("tournament create", name="Later", length="2 days", start="in 1 hour")
    await ann.slash("duel")
    assert world.pings() == [role.id] * 2
    await world.wait(3600)
    assert world.pings() == [role.id] * 3

    world.env.backend.delete_role(world.channel.guild.id, role.id)
    await world.env.settle()
    await world.wait(DAY)
    assert world.pings() == [role.id] * 3
    assert "3 Jan" in world.posts()[-1].text
    assert "<@&" not in world.posts()[-1].text
    assert "was deleted" in (await admin.slash("server settings")).text


async def test_a_manager_cannot_have_the_bot_mention_whom_they_could_not(world, post, admin):
    server = world.channel.guild
    for role in (server.create_role("Staff"), server.default_role):
        assert "Nothing was changed" in (await choose_role(admin, "ping", role)).text
    await world.wait(DAY)
    assert world.pings() == []


def reminders_in(world, channel=None):
    return [post for post in world.posts(channel) if post.text.startswith("🔔")]


async def test_stop_on_an_ending_changes_its_label_and_a_second_tap_does_not_undo_it(world, ann):
    ending = await finish_daily(ann)
    await ann.press(ending, "🔔")
    stop = ending.control("🔕")["custom_id"]
    assert (await ann.press(ending, "🔕")).id == ending.id
    assert "Reminders are off" in ending.text
    await ann.tap_again(ending, "🔔")
    await ann.press_id(ending, stop)
    assert "🔔 Remind me" in ending.labels
    assert await evening(world, 2) == []


async def test_remind_me_on_a_post_never_turns_them_off(world, post, ann):
    for _ in range(2):
        assert "Reminders are on" in (await ann.press(post, "🔔")).text
    assert await evening(world, 1) == [ann.id]


@pytest.mark.parametrize(("hour", "is_in_time"), [("19:50", True), ("20:10", False)])
async def test_remind_me_says_when_it_is_too_late_for_today(world, post, ann, hour, is_in_time):
    await world.wait(until=f"2026-01-01 {hour}")
    assert ("start with the next one" in (await ann.press(post, "🔔")).text) != is_in_time
    await world.wait(until="2026-01-01 22:00")
    assert world.pings() == [ann.id] * is_in_time


async def test_a_reminder_drops_each_who_finishes_and_goes_with_the_last(world, post, ann, bob):
    for person in (ann, bob):
        await person.press(post, "🔔")
    await evening(world, 1)
    await finish_daily(ann)
    await world.wait()
    (reminder,) = reminders_in(world)
    assert reminder.text.endswith(f"\n<@{bob.id}>")
    await finish_daily(bob)
    await world.wait(20)
    assert world.posts()[-1].id == post.id
    assert world.sql("SELECT * FROM messages WHERE kind = 'reminder'") == []


@pytest.mark.parametrize("cause", ["close", "outage", "hide", "delete"])
async def test_a_reminder_does_not_outlast_its_day_or_its_player(world, post, ann, admin, cause):
    await ann.press(post, "🔔")
    await evening(world, 1)
    assert len(reminders_in(world)) == 1
    match cause:
        case "close":
            await world.wait(until="2026-01-02 00:00")
        case "outage":
            await world.restart(at="2026-01-04 12:00")
        case "hide":
            await admin.slash("server hide", player=ann)
        case "delete":
            await erase(ann)
    await world.wait()
    assert reminders_in(world) == []


async def test_someone_who_began_the_daily_and_stopped_is_reminded(world, post, ann, bob):
    for person in (ann, bob):
        await person.press(post, "🔔")
    board = await ann.make(await ann.slash("daily"), "d")
    await bob.give_up(await bob.slash("daily"))
    assert await evening(world, 1) == [ann.id]
    assert (await ann.press(reminders_in(world)[0], "Play")).game_id == board.game_id


async def test_a_member_who_left_is_not_mentioned(world, post, ann, bob):
    for person in (ann, bob):
        await person.press(post, "🔔")
    world.env.backend.remove_member(world.channel.guild.id, ann.id)
    assert await evening(world, 1) == [bob.id]
    assert world.sql("SELECT player_id FROM reminders") == [(bob.id,)]


@pytest.mark.parametrize("place", ["thread", "channel"])
async def test_reminders_move_out_of_a_deleted_thread_or_stop_and_the_ending_says_which(
    world, ann, place
):
    if place == "thread":
        thread = world.env.backend.create_thread(world.channel.id, "games", ann.id)
        ann.channel = simcord.ChannelHandle(world.env, world.channel.guild, thread)
        await world.env.settle()
    else:
        ann.channel = world.channel.guild.create_text_channel("games")
    await ann.press(await finish_daily(ann), "🔔")
    world.env.backend.delete_channel(ann.channel.id)
    ann.channel = world.channel
    await evening(world, 2)
    assert len(reminders_in(world)) == (place == "thread")
    ending = await finish_daily(ann)
    told = {"thread": f"come in <#{world.channel.id}> now", "channel": "reminders have stopped"}
    assert told[place] in ending.text
    await ann.press(ending, "More")
    assert ("🔕 Stop reminders" in ending.labels) == (place == "thread")
    assert told[place] not in (await ann.slash("daily")).text
    assert await world.audit() == []


async def test_every_edit_still_allows_the_mentions_that_its_message_holds(
    world, post, ann, bob, admin
):
    role = world.channel.guild.create_role("Players", mentionable=True)
    await choose_role(admin, "ping", role)
    await world.wait(DAY)
    await admin.slash("tournament create", name="Cup")
    for person in (ann, bob):
        await person.press(post, "🔔")
    await evening(world, 2)
    await finish_daily(ann)
    await admin.slash("server settings", language="en")
    await world.wait(300)
    edits = [r.json for r in world.env.http_requests if r.method == "PATCH" and r.json]
    mentioning = [edit for edit in edits if "<@" in (edit.get("content") or "")]
    assert len(mentioning) >= 3
    for edit in mentioning:
        allowed = edit["allowed_mentions"]
        ids = [*allowed.get("roles", ()), *allowed.get("users", ())]
        assert list(map(str, ids)) == re.findall(r"<@&?(\d+)>", edit["content"])
