"""A new zone or hour: only the final values count, and no daily is skipped unasked."""

from tests.contests.steps import DAY, HOUR, titles, turn_on
from tests.habits import move_clock, open_setting

SETTINGS = "server settings"
SATURDAY = 1767225600 + 2 * DAY


async def on_friday_afternoon(world, **settings):
    world.jump_to("2026-01-02 15:00")
    return await turn_on(world, **settings)


def clock(world):
    return world.sql("SELECT zone, hour FROM servers WHERE id")[0]


def closes(world):
    return dict(world.sql("SELECT kind, ends_at FROM contests WHERE state = 'open'"))


async def test_a_zone_that_skips_a_daily_waits_and_offers_the_hours_that_do_not(world):
    admin = await on_friday_afternoon(world)
    page = await admin.pick(await open_setting(admin, "zone"), "Europe/Paris", "zone")
    assert "00:00 in `Europe/Paris`, **Sat 3 Jan 2026 has no daily**" in page.text
    assert "other changes" not in page.text
    assert (clock(world), closes(world)) == (("UTC", 0), {"daily": SATURDAY})
    assert [option["value"] for option in page.controls[0]["options"]] == [*map(str, range(1, 24))]
    await admin.pick(page, 9, "clock")
    assert "no daily" not in page.text
    assert (clock(world), closes(world)) == (("Europe/Paris", 9), {"daily": SATURDAY + 8 * HOUR})
    await world.wait(until=SATURDAY + 8 * HOUR)
    assert titles(world.posts())[-1] == "Daily · Sat 3 Jan 2026"


async def test_a_skip_that_was_agreed_is_undone_by_the_next_pick(world):
    admin = await on_friday_afternoon(world)
    assert "Sat 3 Jan 2026 has no daily" in (await move_clock(admin, timezone="Paris")).text
    assert "no daily" not in (await admin.pick(await open_setting(admin, "hour"), 9, "hour")).text
    assert closes(world) == {"daily": SATURDAY + 8 * HOUR}


async def test_the_old_values_bring_back_the_old_day_and_the_old_league(world):
    admin = await on_friday_afternoon(world, league=True)
    before = closes(world)
    for zone, hour in (("Tokyo", 3), ("Honolulu", 23), ("Auckland", 0), ("Paris", 0)):
        await move_clock(admin, timezone=zone, hour=hour)
    assert closes(world) != before
    assert "no daily" not in (await admin.slash(SETTINGS, timezone="UTC")).text
    assert closes(world) == before
    await world.wait(until=SATURDAY)
    assert titles(world.posts())[-1] == "Daily · Sat 3 Jan 2026"


async def test_the_command_asks_too_and_keeps_its_other_options(world):
    admin = await on_friday_afternoon(world)
    page = await admin.slash(SETTINGS, timezone="Tokyo", difficulty="easy")
    assert "Your other changes are saved" in page.text
    await admin.press(page, "Cancel")
    assert "**Difficulty:** easy" in page.text
    assert (clock(world), closes(world)) == (("UTC", 0), {"daily": SATURDAY})


async def test_an_old_question_agrees_to_no_other_date(world):
    admin = await on_friday_afternoon(world)
    page = await admin.slash(SETTINGS, timezone="Paris")
    await world.wait(DAY)
    await admin.press(page, "Change and skip")
    assert "Sun 4 Jan 2026 has no daily" in page.text
    assert clock(world) == ("UTC", 0)
    await admin.press(page, "Change and skip")
    assert clock(world) == ("Europe/Paris", 0)


async def test_going_back_after_the_old_closing_time_closes_nothing_at_once(world):
    admin = await on_friday_afternoon(world)
    await move_clock(admin, timezone="Paris")
    await world.wait(until=SATURDAY + 10 * HOUR)
    assert "Server settings" in (await admin.slash(SETTINGS, timezone="UTC")).text
    assert closes(world) == {"daily": SATURDAY + DAY}


async def test_only_a_manager_can_agree(world, ann):
    await on_friday_afternoon(world)
    refusal = await ann.press_id(await ann.slash("play"), "clock:Europe/Paris:999999:0")
    assert "Manage Server" in refusal.text
    assert clock(world) == ("UTC", 0)
