"""Disqualifying and reinstating."""

import asyncio
import random

import pytest

from bot.services.context import Player
from bot.services.results.audit import audit_directory
from bot.services.results.personal_data import erase as erase_player
from bot.services.scheduler import due_work
from bot.services.tournaments import disqualifying, tournaments
from tests.contests.steps import (
    DAY,
    HOUR,
    crowd,
    erase,
    leave_open,
    lines,
    stop_at,
    tables_holding,
    turn_on,
)
from tests.events.steps import (
    create,
    disqualify,
    entrant,
    field,
    form,
    manage,
    post,
    reinstate,
    sheet,
)
from tests.habits import exported

ORGANISER = Player(999, 77, "Org")


async def test_after_the_close_everything_follows_and_reinstating_gives_it_all_back(
    world, org, admin
):
    news = await create(org)
    people = await field(world, news, {"Ann": 9, "Bob": 5, "Cy": 3, "Di": 1})
    await world.wait(2 * HOUR)
    ann, bob, podium = people["Ann"], people["Bob"], post(world, "results")

    def stored():
        medals = "SELECT player_id, gold, silver, bronze FROM members WHERE name != 'Org'"
        return (
            podium.text,
            news.text,
            *map(world.sql, (medals, "SELECT * FROM entries", "SELECT * FROM contests")),
        )

    before = stored()
    await disqualify(org, ann, reason="@everyone **cheat**")
    await world.restart()
    assert lines(podium) == [
        "🥇 Bob · **5**",
        "🥈 Cy · **3**",
        "🥉 Di · **1**",
        "These results were corrected.",
    ]
    assert podium.stored.content == f"<@{bob.id}>"
    assert "🥇 Bob" in (await bob.slash("leaderboard", board="fame")).text
    for seen in (
        news,
        await bob.slash("leaderboard", board="medals"),
        await bob.press(news, "Standings"),
    ):
        assert "Ann" not in seen.text
        assert "cheat" not in seen.text
    assert (
        "disqualified you: `@\u200beveryone **cheat**`" in (await ann.press(news, "Standings")).text
    )
    assert "Disqualified by Org, <t:" in (await entrant(admin, ann)).text
    rows = await sheet(org)
    assert [(rows[n]["place"], rows[n]["disqualified"]) for n in ("Ann", "Bob")] == [
        ("", "1"),
        ("1", "0"),
    ]
    assert await world.audit() == []
    await reinstate(admin, ann)
    assert stored() == before


async def test_someone_struck_while_it_runs_is_told_why_and_gets_no_place(world, org, ann):
    news = await create(org)
    board = await ann.press(news, "Play")
    await field(world, news, {"Bob": 1})
    assert "Give a reason" in (await disqualify(org, ann, reason="\u200d")).text
    await disqualify(org, ann)
    assert "disqualified you: Used a solver" in (await stop_at(ann, board, 5)).text
    await world.wait(2 * HOUR)
    assert lines(post(world, "results")) == ["🥇 Bob · **1**"]
    assert await world.audit() == []
    await world.wait(7 * DAY - HOUR)
    await reinstate(org, ann)
    assert lines(post(world, "results"))[::2] == ["🥇 Ann · **5**", "These results were corrected."]
    late = await org.press(await entrant(org, ann), "Disqualify")
    await world.wait(HOUR)
    assert "final 7 days after" in (await org.submit(late, reason="Late")).text
    assert "Disqualify" not in (await manage(org)).labels


async def test_the_second_of_two_organisers_is_told_who_came_first(world, org, admin):
    (ann,) = (await field(world, await create(org), {"Ann": 3})).values()
    asked = await admin.press(await entrant(admin, ann), "Disqualify")
    await disqualify(org, ann)
    answer = (await admin.submit(asked, reason="Mine")).text
    assert "done already" in answer
    assert "by Org" in answer
    assert "Used a solver" in answer


async def test_identical_moves_are_marked_only_after_the_close(world, org):
    await field(world, await create(org), {"Ann": 3, "Bob": 3, "Cy": 2, "Di": 0, "Ed": 0})
    assert "👯" not in str((await form(org, "Disqualify")).stored)
    await world.wait(2 * HOUR)
    menu = await form(org, "Disqualify")
    assert "proves nothing" in menu.text
    assert [it["label"] for it in menu.controls[0]["options"]][:4] == [
        "Ann · 1st · 3 · 👯 same moves as Bob",
        "Bob · 1st · 3 · 👯 same moves as Ann",
        "Cy · 3rd · 2",
        "Di · 4th · 0",
    ]


async def test_a_large_field_has_pages_and_a_search(world, org, ann, bob):
    await ann.press(await create(org), "Play")
    crowd(world, 1, [f"P{number}" for number in range(30)], 9, 0, 1)
    menu = await org.press(await form(org, "Disqualify"), "Next")
    assert len(menu.controls[0]["options"]) == 6
    assert "no entry" in (await org.pick(menu, bob.actor, "find-entrant")).text
    assert "Disqualify" in (await org.pick(menu, ann.actor, "find-entrant")).labels


async def test_a_leagues_podium_follows_in_the_next_weeks_post(world, org):
    await turn_on(world, league=True)
    await world.wait()
    ((league,),) = world.sql("SELECT id FROM contests WHERE kind = 'league'")
    world.jump_to("2026-01-04 12:00")
    people = await field(world, post(world, "the same for everyone"), {"Ann": 3, "Bob": 2})
    await world.wait(DAY)
    await world.wait()
    await disqualify(org, people["Ann"], f"#{league}")
    assert lines(post(world, ": results")) == ["🥇 Bob · **2**", "These results were corrected."]


async def test_the_player_and_the_organiser_each_export_and_delete_their_part(world, org, admin):
    people = await field(world, await create(org), {"Ann": 3, "Bob": 2})
    await disqualify(org, ann := people["Ann"])
    own = await exported(ann)
    assert own["entries"][0]["disqualified_for"] == "Used a solver"
    assert str(org.id) not in str(own)
    assert [list(it) for it in (await exported(org))["disqualifications_made"]] == [
        ["contest_id", "disqualified_at"]
    ]
    await erase(org)
    assert tables_holding(world, org.id) == []
    assert "Reinstate" in (await entrant(admin, ann)).labels
    await erase(ann)
    assert tables_holding(world, ann.id) == ["spent_entries"]
    assert await world.audit() == []


async def test_a_hide_shows_who_first_made_it_and_when_until_they_delete_their_data(
    world, admin, ann
):
    mod = world.person("Mod", moderate_members=True)
    await mod.slash("server hide", player=ann)
    made = int(world.sql("SELECT hidden_at FROM members WHERE hidden")[0][0])
    await world.wait(HOUR)
    assert f"Ann (by Mod, <t:{made}:d>)" in (await admin.slash("server hide", player=ann)).text
    assert len((await exported(mod))["hides_made"]) == 1
    await erase(mod)
    assert tables_holding(world, mod.id) == []
    await admin.slash("server unhide", player=ann)
    assert await world.audit() == []


@pytest.mark.parametrize("seed", range(3))
async def test_places_are_always_as_if_the_disqualified_had_never_entered(ctx, seed):
    """Players who are deleted after the close keep their places, so they still count."""
    chance = random.Random(seed)
    scores = dict(enumerate((chance.randint(0, 5) for _ in range(12)), start=1))
    cup = await tournaments.create(ctx, ORGANISER, None, "Cup", deals=1)
    await leave_open(ctx, 77, scores.values(), cup.id)
    struck, present = set(), set(scores)
    for step in range(30):
        player = chance.choice(sorted(present))
        if step in (12, 20):
            await erase_player(ctx, player)
            present.remove(player)
            continue
        reason = None if player in struck else "Why"
        twice = [disqualifying.decide(ctx, ORGANISER, cup.id, player, reason) for _ in range(2)]
        if step == 5:
            ctx.now.time = cup.ends_at
            twice.insert(seed, due_work.close_contests(ctx))
        assert (await asyncio.gather(*twice)).count(True) == 1
        struck ^= {player}
        if step >= 5:
            rivals = [score for it, score in scores.items() if it not in struck]
            right = {it: 1 + sum(other > scores[it] for other in rivals) for it in present - struck}
            assert (
                dict(await ctx.db.reader.run("SELECT player_id, place FROM entries WHERE place"))
                == right
            )
    assert (await audit_directory(ctx.settings.data_dir)).problems == []


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE entries SET held_place = 2 WHERE held_place", "reinstating would give"),
        ("UPDATE entries SET disqualified_at = 1 WHERE place", "disqualified in part"),
        ("UPDATE entries SET team_id = 5", "a team that it does not have"),
        ("INSERT INTO sign_ups SELECT 1, player_id FROM entries", "a sign-up outlived"),
        ("UPDATE members SET hidden_by = 5", "a hide was lifted"),
    ],
)
async def test_the_audit_finds_damage_to_an_event(world, org, damage, problem):
    people = await field(world, await create(org), {"Ann": 2, "Bob": 1})
    await world.wait(2 * HOUR)
    await disqualify(org, people["Ann"])
    world.sql(damage)
    assert problem in "\n".join(await world.audit())
