"""The day's post, kept up to date."""

from bot.engine.records import replay
from tests.habits import DAY, deny, erase, finish_daily
from tests.strategies import best, casual, seed_source


def winnable_seed():
    return next(seed for seed in iter(seed_source("won"), None) if replay(seed, best(seed)).is_won)


def edits(world, post):
    path = f"/channels/{post.channel_id}/messages/{post.id}"
    return sum(r.method == "PATCH" and r.path == path for r in world.env.http_requests)


async def test_the_post_counts_players_and_wins_in_few_edits_and_gives_no_card_away(world, admin):
    world.sql("DELETE FROM pool")
    world.sql("INSERT INTO pool (grade, seed) VALUES ('medium', ?)", winnable_seed())
    await admin.slash("server settings", channel=world.channel)
    (post,) = world.posts()
    fresh, won = post.text, 0
    assert "played" not in fresh
    for number, strategy in enumerate([best, casual, best, casual, best, best]):
        board = await finish_daily(world.person(f"P{number}"), strategy)
        won += replay(board.seed, strategy(board.seed)).is_won
        await world.wait()
    await admin.slash("daily")
    assert edits(world, post) <= 1
    await world.restart()
    await world.wait(120)
    assert 0 < won < 6
    assert set(post.text.split("\n")) ^ set(fresh.split("\n")) == {f"👥 6 played · {won} won"}
    settled = edits(world, post)
    await world.wait(3600)
    assert edits(world, post) == settled <= 2
    assert world.pings() == []


async def test_hidden_and_deleted_players_leave_the_count(world, ann, bob):
    admin = world.person("Admin", manage_guild=True, moderate_members=True)
    await admin.slash("server settings", channel=world.channel)
    for person in (ann, bob, admin):
        await person.give_up(await person.slash("daily"))
    await world.wait(120)
    (post,) = world.posts()
    assert "3 played · 0 won" in post.text
    await admin.slash("server hide", player=ann)
    await world.wait(120)
    assert "2 played · 0 won" in post.text
    await erase(bob)
    await world.wait(120)
    assert "1 played · 0 won" in post.text
    assert await world.audit() == []


async def test_a_deleted_post_is_not_edited_for_ever_or_posted_again(world, ann, bob, admin):
    await admin.slash("server settings", channel=world.channel)
    (post,) = world.posts()
    world.env.backend.delete_message(post.channel_id, post.id)
    for person in (ann, bob):
        await finish_daily(person)
        await world.wait(600)
    assert (edits(world, post), world.posts()) == (1, [])
    await world.wait(DAY)
    assert len(world.posts()) == 1


async def test_the_count_catches_up_when_a_lost_permission_comes_back(world, ann, admin):
    await admin.slash("server settings", channel=world.channel)
    await deny(world, world.channel, view_channel=True)
    await finish_daily(ann)
    await world.wait(600)
    await deny(world, world.channel)
    await world.wait(3600)
    assert "1 played" in world.posts()[0].text
    assert "paused" not in (await admin.slash("server settings")).text
