"""The scheduler's posts arrive once, whatever goes wrong."""

import pytest

from bot.services.scheduler import deliveries
from tests.contests.steps import (
    DAY,
    fields,
    score,
    turn_on,
)


def tries(world, channel):
    path = f"/channels/{channel.id}/messages"
    return sum(r.method == "POST" and r.path == path for r in world.env.http_requests)


async def test_restarts_and_downtime_post_once(world, ann):
    await turn_on(world)
    await ann.play_out(await ann.slash("daily"))
    await world.restart()
    await world.wait()
    assert len(world.posts()) == 1
    await world.restart(at="2026-01-06 09:00")
    await world.restart()
    await world.wait(60)
    _, after = world.posts()
    assert all(part in after.text for part in ("Thu 1 Jan 2026\n🥇 Ann", "Tue 6 Jan"))


async def test_a_crash_between_sending_and_recording_does_not_post_twice(world, caplog):
    world.sql(
        "CREATE TRIGGER crash BEFORE DELETE ON outbox BEGIN SELECT raise(ABORT, 'crash'); END"
    )
    await turn_on(world)
    assert (len(world.posts()), len(world.sql("SELECT * FROM outbox"))) == (1, 1)
    world.sql("DROP TRIGGER crash")
    await world.restart(at=world.now() + 3600)
    await world.wait()
    assert (len(world.posts()), world.sql("SELECT * FROM outbox")) == (1, [])


async def test_a_post_outlasts_hours_of_errors_from_discord(world):
    world.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    await turn_on(world)
    for _ in range(20):
        await world.wait(900)
    assert world.posts() == []
    world.env.backend.faults.clear()
    await world.wait(2000)
    assert len(world.posts()) == 1


async def test_retries_end_and_the_settings_say_so(world):
    world.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    admin = await turn_on(world)
    for _ in range(deliveries.MOST_ATTEMPTS + 2):
        await world.wait(2000)
    assert tries(world, world.channel) == deliveries.MOST_ATTEMPTS
    assert "many tries" in (await admin.slash("server settings")).text


@pytest.mark.parametrize("mishap", ["deleted", "forbidden"])
async def test_one_servers_broken_channel_stops_nothing_and_shows_in_its_settings(world, mishap):
    broken, other = world.channel.guild.create_text_channel("news"), world.add_server()
    admin = world.person("Admin", manage_guild=True)
    await admin.slash("server settings", channel=broken)
    await turn_on(world, other)
    if mishap == "deleted":
        world.env.backend.delete_channel(broken.id)
    else:
        path = f"/channels/{broken.id}/messages"
        world.env.inject_error("POST", path, status=403, code=50013, times=None)
    for _ in range(3):
        await world.wait(DAY)
    assert len(world.posts(other)) == 4
    assert tries(world, broken) == 2
    settings = (await admin.slash("server settings")).text
    assert "paused" in settings
    assert {"deleted": "no longer exists", "forbidden": "lack a permission"}[mishap] in settings

    assert "paused" not in (await admin.slash("server settings", channel=world.channel)).text
    assert len(world.posts()) == 1


@pytest.mark.parametrize(
    "damage", ["moves = '1-1 x'", "moves = '1 1 1'", "seed = 'x'", "marks = 'x'"]
)
async def test_a_damaged_game_scores_nothing_and_stops_no_post(world, ann, bob, errors, damage):
    await turn_on(world)
    board = await ann.slash("daily")
    await score(bob, 2)
    world.sql(f"UPDATE games SET {damage} WHERE id = ?", board.game_id)
    for _ in range(2):
        await world.wait(DAY)
    assert len(world.posts()) == 3
    assert fields(world.posts()[1])["Yesterday"] == "🥇 Bob · **2**"
    assert f"Game {board.game_id} is damaged" in errors()[0]
    assert "damaged" in (await ann.slash("history")).text


async def test_a_finished_game_that_is_damaged_later_stops_no_post(world, ann, bob):
    await turn_on(world)
    board = await score(ann, 3)
    await score(bob, 2)
    world.sql("UPDATE games SET moves = 'x' WHERE id = ?", board.game_id)
    await world.wait(DAY)
    results = await bob.press(world.posts()[1], "Results")
    assert "Your score: **2**" in (await bob.press(results, "My game")).text
    assert f"game {board.game_id}: " in (await world.audit())[0]
