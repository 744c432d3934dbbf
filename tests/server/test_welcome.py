"""A server's first minute."""

import pytest

from bot.locales import language_for
from tests import phone
from tests.contests.steps import DAY, HOUR, housekeeping, titles, turn_on
from tests.habits import deny
from tests.tour import Tour

POST = "📌 Post the daily here"


@pytest.fixture
async def channel(world):
    """Of a server that has just added the bot."""
    channel = world.add_server(just_joined=True)
    await world.wait()
    return channel


@pytest.fixture
def manager(world, channel):
    return world.person("Manager", channel, manage_guild=True)


def calendar(world, channel):
    return world.sql("SELECT zone, hour FROM servers WHERE id = ?", channel.guild.id)[0]


async def rejoin(world, server):
    backend = world.env.backend
    backend.emit("GUILD_DELETE", {"id": str(server.id)})
    await world.wait()
    backend.get_member(server.id, backend.bot_user.id).joined_at = backend.now_iso()
    await world.restart()
    await world.wait()


async def test_one_tap_posts_today_and_a_second_sets_the_morning(world, channel, manager):
    (welcome,) = world.posts(channel)
    assert welcome.labels == ["Play", "🎓 Learn in a minute", POST]
    member = world.person("Ann", channel)
    assert "Manage Server" in (await member.press(welcome, POST)).text
    assert "Deal" in (await member.press(welcome, "Play")).labels

    question = await manager.press(welcome, POST)
    assert question.private
    assert titles(world.posts(channel)[1:]) == ["Daily · Thu 1 Jan 2026"]
    done = await manager.press(question, "New York")
    assert calendar(world, channel) == ("America/New_York", 7)
    morning = 1767225600 + DAY + 12 * HOUR
    assert f"<t:{morning}:f>" in done.text
    assert "day-zone" not in (await manager.press(welcome, POST)).routes
    await world.wait(until=morning)
    assert titles(world.posts(channel)[1:]) == ["Daily · Thu 1 Jan 2026", "Daily · Fri 2 Jan 2026"]


async def test_any_hour_and_a_zone_further_away_can_be_chosen(world, channel, manager):
    question = await manager.press(world.posts(channel)[0], POST)
    await manager.pick(question, 9)
    await manager.press(question, "Somewhere else")
    assert calendar(world, channel) == ("UTC", 0)
    await manager.pick(question, "Asia/Tokyo")
    assert calendar(world, channel) == ("Asia/Tokyo", 9)


async def test_the_welcome_goes_to_the_system_channel_or_the_first_that_allows_it(world):
    quiet, system = (world.add_server(just_joined=True) for _ in range(2))
    news = system.guild.create_text_channel("news")
    world.env.backend.edit_guild(system.guild.id, {"system_channel_id": news.id})
    await deny(world, quiet, send_messages=True)
    await world.wait()
    assert [len(world.posts(it)) for it in (quiet, system, news)] == [0, 0, 1]
    second = quiet.guild.create_text_channel("second")
    await housekeeping(world)
    assert [len(world.posts(it)) for it in (quiet, second, world.channel)] == [0, 1, 0]


async def test_a_deleted_welcome_comes_back_after_no_restart_or_rejoin(world, channel):
    world.env.backend.delete_message(channel.id, world.posts(channel)[0].id)
    await world.restart()
    await rejoin(world, channel.guild)
    await housekeeping(world)
    assert world.posts(channel) == []


@pytest.mark.parametrize("rejoins", [False, True])
async def test_a_database_that_has_forgotten_the_server_repeats_no_welcome(world, channel, rejoins):
    for table in ("messages", "servers"):
        world.sql(f"DELETE FROM {table}")
    await (rejoin(world, channel.guild) if rejoins else world.restart())
    await housekeeping(world)
    assert world.sql("SELECT welcomed FROM servers") == [(1,)]
    assert len(world.posts(channel)) == 1


@pytest.mark.parametrize(("hours", "welcomes"), [(20, 1), (30, 0)])
async def test_a_join_while_offline_is_welcomed_only_if_it_is_recent(world, hours, welcomes):
    backend = world.env.backend
    listeners, backend.subscribers[:] = list(backend.subscribers), []
    channel = world.add_server(just_joined=True)
    backend.subscribers[:] = listeners
    await world.restart(at=world.now() + hours * HOUR)
    await world.wait()
    assert len(world.posts(channel)) == welcomes


async def test_a_german_server_is_welcomed_in_german_and_offered_berlin(world):
    channel = world.add_server(just_joined=True, preferred_locale="de")
    await world.wait()
    (welcome,) = world.posts(channel)
    assert welcome.labels[0] == "Spielen"
    question = await world.person("M", channel, manage_guild=True).press(welcome, "@post-here")
    assert question.labels == ["Berlin, Vienna, Zurich", "Somewhere else"]


@pytest.mark.parametrize("answer", [POST, "@no-posts"])
async def test_a_managers_endings_and_help_offer_posts_until_answered(world, admin, ann, answer):
    async def offers(person):
        ending = await person.give_up(await person.slash("play"))
        return [POST in it.labels for it in (ending, await person.slash("help"))]

    assert await offers(admin) == [True, True]
    assert await offers(ann) == await offers(world.in_dm(admin)) == [False, False]
    await admin.press(await admin.slash("help"), answer)
    assert await offers(admin) == [False, False]
    assert len(world.posts()) == (answer == POST)


async def test_turning_posts_off_brings_no_offer_and_an_old_no_turns_none_off(world, admin):
    page = await admin.slash("help")
    await turn_on(world)
    await admin.press(page, "@no-posts")
    settings = await admin.pick(await admin.slash("server settings"), "posts")
    await admin.press(settings, "Turn posts off")
    assert POST not in (await admin.slash("help")).labels


async def test_the_tap_answers_with_the_permission_or_the_link_that_is_missing(world, admin):
    page = await admin.slash("help")
    await deny(world, world.channel, embed_links=True)
    assert "**Embed Links**" in (await admin.press(page, POST)).text
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.channel.guild.id)})
    await world.env.settle()
    assert "scope=bot" in (await admin.press(page, POST)).control("Add the bot")["url"]
    assert world.sql("SELECT 1 FROM servers WHERE channel_id") == []


async def test_moving_the_posts_puts_todays_in_the_new_channel_and_doubles_none(world):
    admin, other = await turn_on(world), world.channel.guild.create_text_channel("other")
    for channel in (other, world.channel, other):
        await admin.slash("server settings", channel=channel)
    assert titles(world.posts()) == titles(world.posts(other)) == ["Daily · Thu 1 Jan 2026"]
    await world.wait(DAY)
    assert [len(world.posts(it)) for it in (world.channel, other)] == [1, 2]


@pytest.mark.sweep
@phone.needs_chromium
async def test_the_first_minute_fits_a_phone_in_every_language(world):
    tour = Tour(world)
    for locale in ("en-US", "de", "es-ES", "fr", "pt-BR"):
        channel = world.add_server(just_joined=True, preferred_locale=locale)
        await world.wait()
        manager = world.person("Manager", channel, manage_guild=True)
        await manager.slash("preferences", language=language_for(locale))
        keep = lambda name, seen, it=locale: tour.keep(f"{name} {it}", seen)  # noqa: E731
        keep("help", await manager.slash("help"))
        keep(
            "ending", await manager.give_up(await manager.make(await manager.slash("daily"), "d d"))
        )
        welcome = keep("welcome", world.posts(channel)[0])
        question = keep("question", await manager.press(welcome, "@post-here"))
        keep("everywhere", await manager.press(question, -1))
        keep("all set", await manager.pick(question, "UTC"))
    assert await phone.misfits(world, tour.ann, tour.shots) == {}
