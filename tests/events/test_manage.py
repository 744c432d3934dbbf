"""Manage, and the form that edits a tournament."""

import pytest

from tests.contests.steps import DAY, HOUR, turn_on
from tests.events.steps import create, field, form, manage, post, sheet

MIDNIGHT = 1767225600  # at which the world begins


def times(world):
    return [int(it) - MIDNIGHT for it in world.sql("SELECT starts_at, ends_at FROM contests")[0]]


async def test_only_organisers_get_manage_and_each_of_its_buttons_checks_again(world, org, ann):
    news = await create(org)
    assert "Manage" not in news.labels
    shown = await ann.slash("tournament show", name="Cup")
    assert "Manage" not in shown.labels
    ids = "manage:1 edit-event:1 teams:1 move-event:1:0:9 next-round:1 stop?:1:1 sheet:1"
    for custom_id in f"{ids} entrants:1:0 entrant:1:1 disqualify:1:1 reinstate:1:1".split():
        assert "Manage Events" in (await ann.press_id(shown, custom_id)).text
    await ann.slash("daily")
    assert "only to a tournament" in (await org.press_id(await manage(org), "edit-event:2")).text


async def test_manage_events_is_enough_to_end_cancel_and_export(world, org):
    await field(world, await create(org), {"Ann": 3})
    await org.press(await form(org, "End now"), "End the")
    assert (await manage(org)).labels == [
        "Edit",
        "Disqualify",
        "Next round",
        "Spreadsheet",
        "Standings",
    ]
    assert (await sheet(org))["Ann"]["place"] == "1"
    news = await create(org, name="Open", start="6pm")
    assert (await manage(org, "Open")).labels == ["Edit", "Teams", "Call off", "Standings"]
    await org.press(await form(org, "Call off", "Open"), "Cancel the")
    assert "Cancelled" in news.text


async def test_each_field_is_offered_while_it_can_change_even_across_a_restart(world, org):
    news = await create(org, start="10:30am", description="A prize")
    asked = await form(org, "Edit")
    assert asked.shown == {
        "name": "Cup",
        "description": "A prize",
        "start": "2026-01-01 10:30",
        "end": "2026-01-01 12:30",
    }
    await world.restart()
    saved = await org.submit(
        asked, name=" Grand  Cup", description="", start="2026-01-02 10:30", end="8pm"
    )
    assert "Saved." in saved.text
    assert times(world) == [DAY + 10.5 * HOUR, DAY + 20 * HOUR]
    assert news.text.startswith("Grand Cup\n")
    assert "prize" not in news.text
    await world.wait(DAY)
    assert world.posts() == []
    await world.wait(10.5 * HOUR)
    assert "Grand Cup has started" in world.posts()[0].text
    assert list((await form(org, "Edit")).shown) == ["name", "description", "end"]
    await field(world, news, {"Ann": 3})
    await world.wait(DAY)
    asked = await form(org, "Edit")
    assert list(asked.shown) == ["name", "description"]
    await org.submit(asked, name="Final")
    assert post(world, "Final: results")


async def test_open_games_follow_a_later_end_and_an_earlier_one_is_confirmed(world, org, ann):
    news = await create(org)
    board = await ann.press(news, "Play")
    await org.submit(await form(org, "Edit"), end="tomorrow 6pm")
    await world.wait(3 * HOUR)
    assert f"Closes <t:{MIDNIGHT + DAY + 18 * HOUR}:f>" in news.text
    await ann.make(board, "d")
    for answer, ends in (("Keep the times", DAY + 18 * HOUR), ("Close earlier", 4 * HOUR)):
        question = await org.submit(await form(org, "Edit"), end="04:00", description=answer)
        assert times(world)[1] == DAY + 18 * HOUR
        await org.press(question, answer)
        assert times(world)[1] == ends
        assert answer in news.text
    await world.wait(HOUR)
    assert "Out of time" in (await ann.press(board, "Deal")).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"end": "whenever"}, "can't read"),
        ({"end": "2026-03-01 18:00"}, "30 days"),
        ({"end": "2026-01-01 17:00"}, "must end after"),
        ({"start": "tomorrow 6pm"}, "must end after"),
        ({"start": "yesterday 6pm"}, "has passed"),
        ({"name": "OPEN"}, "already running"),
        ({"name": "\u200d"}, "needs a name"),
    ],
)
async def test_a_refused_form_saves_nothing_and_opens_again_as_it_was_typed(
    world, org, typed, cause
):
    await create(org, start="6pm", description="Old")
    await create(org, name="Open")
    before, typed = world.sql("SELECT * FROM contests"), {"description": "**New**", **typed}
    refusal = await org.submit(await form(org, "Edit"), **typed)
    assert cause in refusal.text
    assert world.sql("SELECT * FROM contests") == before
    again = await org.press(refusal, "Try again")
    assert again.shown.items() >= typed.items()
    await org.submit(again, name="Cup", start="2026-01-01 18:00", end="2026-01-01 20:00")
    assert world.sql("SELECT description FROM contests WHERE id = 1") == [("**New**",)]


async def test_two_organisers_with_the_form_open_keep_each_others_changes(world, org, admin):
    await create(org)
    one, other = await form(org, "Edit"), await form(admin, "Edit")
    await org.submit(one, end="6pm")
    assert "Final" in (await admin.submit(other, name="Final")).text
    assert times(world)[1] == 18 * HOUR


async def test_an_edit_that_the_start_or_the_close_overtakes_is_told_so(world, org):
    news = await create(org, start="01:00")
    for_start, for_end = await form(org, "Edit"), await form(org, "Edit")
    question = await org.submit(await form(org, "Edit"), end="02:30")
    await world.wait(HOUR + 60)
    assert "has begun" in (await org.submit(for_start, start="02:00")).text
    await field(world, news, {"Ann": 3})
    world.jump_to(MIDNIGHT + 2.75 * HOUR)
    assert "end has passed" in (await org.press(question, "Close earlier")).text
    world.jump_to(MIDNIGHT + 3 * HOUR)  # and the scheduler has not closed it yet
    refusal = await org.submit(for_end, name="Final", end="6pm")
    assert "already over" in refusal.text
    assert times(world) == [HOUR, 3 * HOUR]
    assert "Final" in (await org.submit(await org.press(refusal, "Try again"))).text


async def test_a_league_can_be_managed_but_not_edited(world, org):
    await turn_on(world, league=True)
    await world.wait()
    screen = await manage(org, "League")
    assert screen.labels == ["End now", "Call off", "Standings"]
    ((league,),) = world.sql("SELECT id FROM contests WHERE kind = 'league'")
    asked = await org.press_id(screen, f"edit-event:{league}")
    assert "can't be edited" in (await org.submit(asked, name="Mine")).text


async def test_a_needed_role_is_named_by_its_stored_name(org, red):
    assert "Open to members with the role Red." in (await create(org, role=red)).text
