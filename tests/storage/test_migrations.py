"""A database that the first release wrote, under today's bot."""

from pathlib import Path

import discord
import pytest

from bot.engine.par import USUAL_PAR, over_par
from bot.engine.records import parse_moves
from bot.engine.squad_coach import count_uses
from bot.storage import backups
from tests.contests.steps import (
    HOUR,
    erase,
    fields,
    lines,
    points_for,
    titles,
)
from tests.storage.released import Released, load
from tests.world import sql, stock_pool

FINALE = "🏆 Season · December 2025 · final"


@pytest.fixture
async def released(tmp_path, errors):
    stock_pool(tmp_path)
    async with Released(tmp_path).running() as world:
        world.populate()
        yield world


@pytest.fixture
async def world(released):
    await released.upgrade()
    return released


@pytest.fixture
def ann(world):
    return world.people[0]


@pytest.fixture
def bob(world):
    return world.people[1]


def test_no_row_of_a_players_is_lost_or_changed(tmp_path):
    load(tmp_path)
    queries = []
    for table in ("games", "entries", "members", "tallies", "score_counts", "servers"):
        columns = [
            name for (name,) in sql(tmp_path, "SELECT name FROM pragma_table_info(?)", table)
        ]
        queries.append(f"SELECT {', '.join(columns)} FROM {table} ORDER BY 1, 2, 3, 4")
    # A week's and a month's sums go with their leaderboards. The games behind them stay.
    queries[3] = queries[3].replace("ORDER", "WHERE board NOT GLOB '2*' ORDER")
    before = [sql(tmp_path, query) for query in queries]
    backups.upgrade(tmp_path)
    assert all(before)
    assert [sql(tmp_path, query) for query in queries] == before
    assert sql(tmp_path, "PRAGMA foreign_key_check") == []


async def test_it_passes_the_audit_before_and_after_more_deletions(world, ann):
    assert await world.audit() == []
    await erase(ann)
    assert await world.audit() == []


async def test_unsent_posts_go_out_once_and_a_scheduled_tournament_opens_with_one(world):
    await world.restart()
    await world.wait(HOUR)
    assert titles(world.posts()) == ["🏆 Eve: results", "Daily · Thu 1 Jan 2026", FINALE]
    assert fields(world.posts()[1])["Yesterday"] == "🥇 Ann · **31**"
    await world.wait(until="2026-01-01 18:00")
    await world.wait(HOUR)
    assert titles(world.posts())[3:] == ["🏁 Later has started"]


async def test_a_post_that_arrived_unrecorded_before_the_upgrade_is_not_doubled(released):
    view = discord.ui.View().add_item(discord.ui.Button(label="Play", custom_id="daily|post11"))
    await released.env.bot.get_channel(released.channel.id).send("The day's post", view=view)
    await released.upgrade()
    assert len(released.posts()) == 3
    assert titles(released.posts())[-2:] == ["🏆 Eve: results", FINALE]
    assert released.sql("SELECT * FROM outbox WHERE kind = 'day'") == []


async def test_leagues_keep_their_names_and_tournaments_their_fates(world, ann):
    listed = (await ann.slash("tournament list")).text
    assert "🟢 League, week 1 of 2026" in listed
    assert "Called off · 1 game of medium difficulty\nCancelled" in listed
    past = await ann.slash("tournament show", name="League, week 52 of 2025")
    *places, note = lines(past)[-4:]
    assert [line.split(" · ")[0] for line in places] == ["🥇 Ann", "🥈 Bob", "**4.** Di"]
    assert note == "Someone who placed is no longer listed."
    running = await ann.slash("tournament show", name="week 1 of")
    assert "League, week 1 of 2026 · game 1 of 5" in (await ann.press(running, "Play")).text


async def test_duels_keep_their_results_with_or_without_the_rival(world, ann, bob):
    async def duel(number):
        return await ann.press_id(await ann.slash("privacy"), f"see:{number}")

    assert "2 won, 2 drawn, 0 lost" in await ann.stats()
    assert "0 won, 1 drawn, 2 lost" in await bob.stats()
    assert "A draw" in (await duel(4)).text
    assert "Ann **1–0** Bob, 1 drawn" in (await duel(5)).text
    assert lines(await duel(8))[:2] == [
        "▫️ Bob · **1**",
        "A player in this duel has deleted their data.",
    ]
    assert (await bob.slash("duel")).labels == ["Accept", "Withdraw"]


async def test_the_past_month_gets_its_season_and_its_champion(world, ann):
    seeds = dict(world.sql("SELECT id, seeds FROM contests"))
    total = points_for(37, [6, 4], seeds[9]) + points_for(31, [5], seeds[14])
    fame = (await ann.slash("leaderboard", board="fame")).text
    assert f"Season · December 2025\n🥇 Ann · **{total / 10:.0f}**" in fame
    final = next(post for post in world.posts() if FINALE in post.text).text.partition(
        f"{FINALE}\n"
    )[2]
    assert final.startswith(f"🥇 Ann · **{total / 10:.0f}**")
    assert "Cy" not in final + fame


async def test_a_streak_runs_on_and_a_hide_holds(world, ann):
    assert "Streak: **3 days**" in (await ann.play_out(await ann.slash("daily"))).text
    assert "hidden" in (await ann.slash("stats", player=world.people[2])).text


async def test_a_post_failure_stored_in_english_still_shows(world):
    boss = world.person("Boss", world.elsewhere, manage_guild=True)
    settings = (await boss.slash("server settings")).text
    assert f"A post to <#{world.elsewhere.id}> failed: the channel no longer exists." in settings
    assert "paused" in settings


async def test_a_game_with_a_stored_review_gets_todays(world, ann):
    review = await ann.press(await ann.pick(await ann.slash("history"), 15), "Review")
    assert "ask" in review.routes
    assert "7♠" in (await ann.press(await ann.press(review, "@ask"), "Show answer")).text
    assert await world.audit() == []


def test_earlier_firing_squad_games_get_their_uses_and_count_against_the_usual_par(tmp_path):
    load(tmp_path, (Path(__file__).parents[1] / "cases" / "format-7.sql").read_text("utf-8"))
    ((moves,),) = sql(tmp_path, "SELECT moves FROM games WHERE id = 6")
    uses = count_uses(parse_moves(moves))
    for outcome in ("won", "gave_up"):
        sql(
            tmp_path,
            """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks, outcome,
            started_at, variant) VALUES (0, 1, 'classic', '1', 0, ?, '', ?, 0, 'firing-squad')""",
            *(moves, outcome),
        )
    sql(tmp_path, "INSERT INTO tallies VALUES (0, 'firing-squad', 1, 2, 96, 1)")
    backups.upgrade(tmp_path)
    assert uses > USUAL_PAR
    assert sql(tmp_path, "SELECT uses, par FROM games WHERE id = 6") == [(uses, None)]
    over = sum(over_par(won=won, uses=uses, par=None) for won in (True, False))
    assert sql(tmp_path, "SELECT over_par FROM tallies WHERE over_par") == [(over,)]
    assert sql(tmp_path, "SELECT DISTINCT counts_uses, pars FROM contests") == [(0, "")]
