"""The table of things that people type, through the commands that take them."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.cases import rows

PARIS = ZoneInfo("Europe/Paris")


def cases(field):
    found = [
        (typed, now, right.split("|")) for name, typed, now, right in rows("typed") if name == field
    ]
    assert found
    return found


def in_paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp()


async def create(world, admin, now, **options):
    """The tournament's start and end, or None if the bot asked instead."""
    world.jump_to(in_paris(now))
    answer = await admin.slash("tournament create", name="Cup", difficulty="shuffle", **options)
    made = world.sql("SELECT starts_at, ends_at FROM contests WHERE state = 'open'")
    assert answer.private == (not made), options
    if made:
        assert f"<t:{int(made[0][1])}:f>" in answer.text
        await admin.press(await admin.slash("tournament cancel", name="Cup"), "Cancel the")
    return next(iter(made), None)


@pytest.fixture
async def parisian(admin):
    await admin.slash("server settings", timezone="Europe/Paris")
    return admin


async def test_every_start_is_read_rightly_and_previewed_as_it_is_read(world, parisian):
    for typed, now, right in cases("start"):
        world.jump_to(in_paris(now))
        preview, value = next(
            iter((await parisian.suggestions("tournament create", "start", typed)).items())
        )
        if made := await create(world, parisian, now, start=typed):
            start = datetime.fromtimestamp(made[0], PARIS)
            assert f"{start:%Y-%m-%d %H:%M}" in right, typed
            assert preview.startswith(f"{start:%a} {start.day} {start:%b %Y, %H:%M}"), typed
            assert value == f"<t:{int(made[0])}:f>"
        else:
            assert "ask" in right, typed
            assert preview.startswith("⚠️"), typed


async def test_every_length_is_read_rightly_and_its_preview_can_be_sent(world, parisian):
    for typed, now, right in cases("length"):
        value = next(
            iter((await parisian.suggestions("tournament create", "length", typed)).values())
        )
        for length in (typed, value):
            made = await create(world, parisian, now, length=length)
            assert (f"{(made[1] - made[0]) / 60:g}" if made else "ask") in right, typed


async def test_every_day_is_read_rightly_and_spends_no_attempt(world, parisian, ann):
    for back in range(8):
        world.jump_to(in_paris(f"{date(2026, 12, 18) + timedelta(back)} 12:00"))
        await parisian.slash("daily")
    for typed, now, (right,) in cases("day"):
        world.jump_to(in_paris(now))
        day = date.fromisoformat(right)
        shown = await ann.slash("daily", day=typed)
        assert shown.text.startswith(f"Daily · {day:%a} {day.day} {day:%b %Y}\n"), typed
    assert world.sql("SELECT * FROM games WHERE player_id = ?", ann.id) == []


async def test_every_zone_is_read_rightly_or_changes_nothing(world, admin):
    for typed, _, right in cases("timezone"):
        await admin.slash("server settings", timezone="Pacific/Fiji")
        await admin.slash("server settings", timezone=typed)
        ((zone,),) = world.sql("SELECT zone FROM servers")
        assert ("ask" if zone == "Pacific/Fiji" else zone) in right, typed
        if zone != "Pacific/Fiji":
            assert (
                zone in (await admin.suggestions("server settings", "timezone", typed)).values()
            ), typed
