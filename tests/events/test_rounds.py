"""A next round: the play-off, and the knockout."""

from tests.contests.steps import DAY, HOUR, stop_at
from tests.events.steps import create, field, form, post


async def test_a_tie_for_first_leads_to_a_play_off_for_only_those_tied(world, org, admin):
    people = await field(world, await create(org), {"Ann": 3, "Bob": 3, "Cy": 1})
    await world.wait(2 * HOUR)
    podium, before = post(world, "results"), world.sql("SELECT * FROM entries")
    assert "an organiser can call a play-off" in podium.text
    asked, at_once = await form(org, "Play-off"), await form(admin, "Play-off")
    assert asked.shown == {
        "name": "Cup play-off",
        "top": "1",
        "games": "1 game of Firing Squad",
        "start": "",
        "length": "1 day",
    }
    news = await org.submit(asked)
    assert "already running" in (await admin.submit(at_once)).text
    assert not news.private
    assert world.pings() == [people["Ann"].id, people["Bob"].id] * 2
    assert "only for those who went through" in (await people["Cy"].press(news, "Play")).text
    assert "Reserve" in (await people["Ann"].press(news, "Play")).labels
    assert "Cy" in (await org.press(news, "Previous round")).text
    assert "can call" not in podium.text
    assert "play-off" in (await org.press(podium, "Next round")).text
    await world.wait(DAY)
    assert world.sql("SELECT * FROM entries WHERE contest_id = 1") == before
    assert await world.audit() == []


async def test_the_top_n_takes_in_all_who_tie_for_the_last_place(world, org):
    people = await field(world, await create(org), {"A": 5, "B": 3, "C": 3, "D": 1})
    await world.wait(2 * HOUR)
    asked = await form(org, "Next round")
    assert (asked.shown["top"], asked.shown["games"]) == ("2", "1 game of Classic")
    refusal = await org.submit(asked, top="1", name="Final", games="2 games of Classic")
    assert "Fewer than two" in refusal.text
    assert world.sql("SELECT count(*) FROM contests") == [(1,)]
    news = await org.submit(await org.press(refusal, "Try again"), top="2", start="6pm")
    assert "2 games of medium difficulty" in news.text
    await world.wait(until="2026-01-01 18:00")
    through = [people[name].id for name in "ABC"]
    assert world.pings()[1:] == through * 2
    await stop_at(people["C"], await people["C"].press(news, "Play"), 1)
    await world.wait(DAY)
    assert "Previous round" in post(world, "Final: results").labels


async def test_a_play_off_that_is_called_off_can_be_called_again(world, org):
    await field(world, await create(org), {"Ann": 3, "Bob": 3})
    await world.wait(2 * HOUR)
    await org.submit(await form(org, "Play-off"))
    podium = post(world, "Cup: results")
    assert "Next round" in podium.labels
    await org.press(await form(org, "Call off", "play-off"), "Cancel the")
    assert "can call a play-off" in podium.text
    assert "Next round" not in podium.labels
