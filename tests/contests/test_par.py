"""Uses of the reserve and par, in contests and on leaderboards."""

import csv
import io

import pytest

from bot.engine.reference import reference_results
from bot.engine.squad_coach import par
from bot.services.scheduler import due_work
from tests.contests.steps import DAY, duel_to, turn_on
from tests.habits import exported, open_setting, streak_of
from tests.squad import SQUAD, finish


def uses(count):
    return f"{count} use{'s' * (count != 1)}"


async def squad_duel(ann, bob, host_wastes):
    duel = await ann.slash("duel", opponent=bob, rules=SQUAD)
    board = await bob.press(duel, "Accept")
    await finish(bob, board)
    return await finish(ann, await ann.press(duel, "Play"), host_wastes), par(board.seed)


async def test_fewer_uses_take_a_duel_on_a_deal_that_the_coach_wins(world, ann, bob):
    ending, best = await squad_duel(ann, bob, host_wastes=2)
    assert world.sql("SELECT pars FROM contests") == [(str(best),)]
    assert "Bob wins!" in ending.text
    assert "Fewer uses of the reserve decided it." in ending.text
    shown = (await ann.press(ending, "See the duel")).text
    assert f"🏆 Bob · **48** · 1 win · {uses(best)}\n" in shown
    assert f"Ann · **48** · 1 win · {uses(best + 2)}\n" in shown
    assert (
        f"Firing Squad · par {best}\nThey first chose differently before the first deal." in shown
    )
    assert await world.audit() == []


async def test_a_duel_made_before_uses_counted_keeps_its_order(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob, rules=SQUAD)
    assert "Fewest uses of the reserve breaks a tie" in duel.text
    world.sql("UPDATE contests SET counts_uses = 0")
    await finish(bob, await bob.press(duel, "Accept"))
    ending = await finish(ann, await ann.press(duel, "Play"), wasted=2)
    assert "A draw" in ending.text
    assert "▫️ Ann · **48** · 1 win\n▫️ Bob · **48** · 1 win" in ending.text
    assert "Firing Squad rematch" not in ending.labels
    assert await world.audit() == []


async def test_a_drawn_classic_duel_offers_a_firing_squad_rematch(world, ann, bob):
    duel = await duel_to(ann, bob, 3, 3)
    await world.wait(1)
    assert duel.labels[:2] == ["Three-game rematch", "Firing Squad rematch"]
    assert "for those two" in (await world.person("Cy").press(duel, "Firing Squad")).text
    assert "1 game of Firing Squad" in (await bob.press(duel, "Firing Squad rematch")).text


async def test_a_decided_classic_duel_offers_only_a_rematch(world, ann, bob):
    duel = await duel_to(ann, bob, 3, 2)
    await world.wait(1)
    assert [label for label in duel.labels if "ematch" in label] == ["Rematch"]


async def test_a_tournament_ranks_by_uses_and_shows_them_everywhere(world, ann, bob, admin):
    cup = await admin.slash("tournament create", name="Cup", deals=2, rules=SQUAD)
    pars = [par(seed) for seed in world.sql("SELECT seeds FROM contests")[0][0].split()]
    assert f"par {sum(pars)}" in cup.text
    assert "then fewest uses of the reserve" in cup.text
    for person, wasted in (ann, 1), (bob, 0):
        await finish(person, await person.press(cup, "Play"))
        ending = await finish(person, await person.press(cup, "Play"), wasted)
    assert "**1st** of 2 so far" in ending.text
    assert f"Your total is **96**, with {sum(pars)} uses" in ending.text
    shown = (await ann.slash("tournament show", name="Cup")).text
    assert f"🥈 Ann · **96** · 2 wins · {sum(pars) + 1} uses" in shown

    await world.wait(DAY)
    assert f"🥇 Bob · **96** · {sum(pars)} uses\n🥈 Ann" in world.posts()[-1].text
    assert f"Bob · **96** · {sum(pars)} uses" in (await ann.slash("leaderboard", board="fame")).text
    sheet = await (await admin.slash("server export")).handle.attachments[0].read()
    header, first, _ = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    assert header[12:] == ["rules", "uses", "par", "team", "disqualified"]
    assert first[12:15] == [SQUAD, str(sum(pars) + 1), str(sum(pars))]
    data = await exported(ann)
    assert [(it["uses"], it["par"]) for it in data["games"]] == [
        (pars[0], pars[0]),
        (pars[1] + 1, pars[1]),
    ]
    assert await world.audit() == []


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE entries SET uses = uses + 1", "the entry is not the sum of its games"),
        ("UPDATE games SET par = par + 1", "pars are not those of the contest"),
        ("UPDATE entries SET place = 1", "the place does not follow"),
    ],
)
async def test_the_audit_finds_wrong_uses_and_pars(world, ann, bob, tampering, problem):
    await squad_duel(ann, bob, host_wastes=1)
    world.sql(tampering)
    assert problem in " ".join(await world.audit())


async def test_weekends_are_firing_squad_with_streaks_and_season_points(world, ann, bob):
    await turn_on(world, daily_rules="weekends")
    await world.wait(until="2026-01-02 00:01")
    assert "reserve" not in (await ann.slash("daily")).routes

    await world.wait(until="2026-01-03 00:01")
    board = await ann.slash("daily")
    seed, best = board.seed, par(board.seed)
    ending = await finish(ann, board)
    await finish(bob, await bob.slash("daily"), wasted=1)
    assert f"**48**/48 🏆 · {uses(best)} · par {best}" in (await ann.press(ending, "Share")).text
    standings = (await ann.press(ending, "Standings")).text
    assert f"Firing Squad · par {best}" in standings
    assert f"🥈 Bob · **48** 🏆 · {uses(best + 1)}" in standings
    assert f"🥈 Bob · **48** 🏆 · {uses(best + 1)}" in (await ann.slash("leaderboard")).text

    await world.wait(until="2026-01-04 00:01")
    assert (await streak_of(ann))[0] == 1
    others = [(48, best + 1), *reference_results(seed)]
    halves = sum(1 + ((48, -best) > (s, -u)) - ((48, -best) < (s, -u)) for s, u in others)
    points = world.sql("SELECT points FROM entries WHERE uses ORDER BY uses")
    assert points[0] == (round(500 * halves / 6),)
    assert points[1] < points[0]
    assert "Firing Squad" in next(iter(await ann.suggestions("daily", "day", "")))

    await world.wait(until="2026-01-05 00:01")
    variants = [variant for (variant,) in world.sql("SELECT variant FROM contests ORDER BY id")]
    assert variants[-4:] == ["classic", SQUAD, SQUAD, "classic"]
    assert await world.audit() == []


async def test_a_reminder_comes_on_a_firing_squad_day(world, ann):
    await turn_on(world, daily_rules=SQUAD)
    await ann.press(await finish(ann, await ann.slash("daily")), "🔔")
    await world.wait(until="2026-01-02 00:01")
    await world.wait(until="2026-01-02 23:00")
    assert world.pings() == [ann.id]
    assert "reserve" in (await ann.press(world.posts()[-1], 0)).routes


async def test_new_rules_leave_todays_daily_and_this_weeks_league_alone(world, ann, admin):
    await admin.slash("server settings", league=True)
    await world.wait(1)
    await ann.slash("daily")
    page = await admin.pick(await open_setting(admin, "rules"), SQUAD, "daily-rules")
    assert "Firing Squad always, from the next one on" in page.text
    page = await admin.pick(await open_setting(admin, "league"), SQUAD, "league-rules")
    assert "**Rules of the league:** Firing Squad, from the next one on" in page.text
    assert world.sql("SELECT DISTINCT variant FROM contests") == [("classic",)]
    assert "Manage Server" in (await ann.slash("server settings", daily_rules="classic")).text

    await world.wait(until="2026-01-05 00:01")
    ((seeds, pars),) = world.sql("SELECT seeds, pars FROM contests WHERE counts_uses")
    assert [str(par(seed)) for seed in seeds.split()] == pars.split()
    assert "5 games of Firing Squad" in (await ann.slash("tournament list")).text
    assert "from the next one on" not in (await admin.slash("server settings")).text


async def test_the_pool_keeps_deals_ready_for_a_firing_squad_daily_and_league(ctx, monkeypatch):
    async with ctx.db.exclusive() as db:
        await db.run(
            """INSERT INTO servers (id, post_due_at, league, weekday_variant, weekend_variant,
            league_variant) VALUES (1, ?1, 1, ?2, ?2, ?2)""",
            (ctx.now() + 3600, SQUAD),
        )
    asked = []

    async def note(wanted):
        asked.append(wanted)

    monkeypatch.setattr(ctx.deals, "top_up", note)
    await due_work.refill_pool(ctx)
    spares = ctx.settings.pool_size
    assert asked == [{"easy": spares, "medium": spares, "hard": spares, SQUAD: spares + 6}]


async def test_the_leaderboard_and_stats_go_by_par_and_price_a_loss(world, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.services.results.leaderboards.LEAST_GAMES_FOR_AVERAGE", 2)

    async def win(person, wasted):
        board = await person.slash("play", rules=SQUAD)
        assert par(board.seed) is not None
        await finish(person, board, wasted)

    await win(ann, 0)
    await ann.give_up(await ann.slash("play", rules=SQUAD))
    await win(bob, 1)
    await win(bob, 2)
    shown = (await ann.slash("leaderboard", board="squad-average")).text
    assert "**1.** Bob · **1.50 over** par · 2 games\n**2.** Ann · **5 over** par" in shown
    assert "not won counts as 10 over par" in shown
    assert "**5 over** par · 2 games" in await ann.stats()
    assert await world.audit() == []
    world.sql("UPDATE tallies SET over_par = 0")
    assert "the tally is not the sum" in (await world.audit())[0]


async def test_beat_my_score_compares_uses(world, ann, bob):
    ending = await finish(ann, await ann.slash("play", deal="2", rules=SQUAD), wasted=1)
    card, best = await ann.press(ending, "Beat my score"), par("2")
    await finish(bob, await bob.press(card, "Play"))
    await bob.press(card, "Refresh")
    assert f"Ann · **48**/48 🏆 · {uses(best + 1)} · par {best}" in card.text
    assert f"🔺 Bob · **48** · {uses(best)}" in card.text
