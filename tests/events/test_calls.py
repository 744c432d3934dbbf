"""Signing up, and the mentions at a tournament's start, before its close and on its podium."""

from bot.storage.sending.messages import MENTIONS_PER_MESSAGE
from tests.contests.steps import HOUR, erase, stop_at, tables_holding
from tests.events.steps import create, field, form, manage, post
from tests.habits import exported


async def test_those_who_sign_up_are_counted_and_are_mentioned_once_at_the_start(
    world, org, ann, bob
):
    news = await create(org, start="6pm")
    assert news.labels[0] == "Sign up"
    assert (await ann.slash("tournament list")).text.split("\n")[1].startswith("🕒 Cup")
    for person in (ann, ann, bob, org):
        answer = await person.press(news, "Sign up")
    assert "no longer signed up" in (await org.press(answer, "Withdraw")).text
    await world.wait(60)
    assert news.labels[0] == "Sign up (2)"
    assert "Signed up: 2" in (await manage(org)).text
    assert (await exported(ann))["sign_ups"] == [{"contest_id": 1}]
    await world.restart(at="2026-01-01 18:00")
    await world.restart()
    await world.wait(60)
    assert world.pings() == [ann.id, bob.id]
    assert news.labels[0] == "Play"
    assert (await ann.slash("tournament list")).text.split("\n")[1].startswith("🟢 Cup")
    assert (await org.press(answer, "Sign up")).labels == ["Play"]
    await world.wait(2 * HOUR)
    assert world.sql("SELECT * FROM sign_ups") == []


async def test_a_sign_up_needs_the_role_and_follows_a_hide_and_a_deletion(
    world, admin, ann, bob, red
):
    closed = await create(admin, name="Reds", start="tomorrow 6pm", role=red)
    assert "with the role" in (await ann.press(closed, "Sign up")).text
    news = await create(admin, start="01:00")
    for person in (ann, bob):
        await person.press(news, "Sign up")
    await world.wait(HOUR)
    await admin.slash("server hide", player=ann)
    await erase(bob)
    await world.wait(60)
    assert "<@" not in post(world, "has started").text
    assert tables_holding(world, bob.id) == []
    assert (
        "hidden you"
        in (await ann.press(await create(admin, name="B", start="6pm"), "Sign up")).text
    )
    assert await world.audit() == []


async def test_one_last_call_names_those_with_games_left_and_goes_with_them(world, org, ann, bob):
    news = await create(org, start="01:00")
    await bob.press(news, "Sign up")
    await world.wait(HOUR)
    board = await ann.press(news, "Play")
    done = await field(world, news, {"Cy": 3})
    await world.wait(until="2026-01-01 02:29")
    assert len(world.posts()) == 1
    await world.restart(at="2026-01-01 02:31")
    await world.wait(60)
    assert world.pings() == [bob.id, ann.id, bob.id]
    await stop_at(ann, board, 1)
    await world.wait(60)
    assert post(world, "games left").text.endswith(f"\n<@{bob.id}>")
    await world.wait(HOUR)
    assert not any("games left" in it.text for it in world.posts())
    assert world.pings()[3:] == [done["Cy"].id]
    assert post(world, "results").stored.content == f"<@{done['Cy'].id}>"


async def test_a_last_call_follows_the_end_but_is_not_repeated_for_a_small_change(world, org, ann):
    await ann.press(await create(org), "Play")
    await world.wait(until="2026-01-01 01:45")
    await org.submit(await form(org, "Edit"), end="02:05")
    await world.wait(60)
    assert (len(world.posts()), world.pings()) == (1, [ann.id])
    await org.submit(await form(org, "Edit"), end="tomorrow 6pm")
    await world.wait(60)
    assert world.posts() == []
    await world.wait(until="2026-01-02 14:01")
    assert world.pings() == [ann.id, ann.id]
    await org.press(await form(org, "Call off"), "Cancel the")
    assert world.posts() == []


async def test_a_call_for_many_comes_in_parts_that_mention_each_once(world, org):
    await create(org, start="01:00")
    players = [10**18 + number for number in range(2 * MENTIONS_PER_MESSAGE + 1)]
    for player in players:
        sql = "INSERT INTO members (server_id, player_id, name) VALUES (?, ?, 'P')"
        world.sql(sql, world.channel.guild.id, player)
        world.sql("INSERT INTO sign_ups VALUES (1, ?)", player)
    await world.wait(HOUR)
    await world.wait(60)
    assert world.pings() == players
    await world.wait(1.6 * HOUR)
    await world.wait(60)
    assert (len(world.posts()), world.pings()) == (6, players * 2)
