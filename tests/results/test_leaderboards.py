"""Leaderboards."""

import pytest

from bot.engine.records import replay
from cogs.results.leaderboard import TITLES
from tests.contests.steps import (
    erase,
    lines,
    score,
    turn_on,
)
from tests.habits import finish_daily
from tests.strategies import best, casual


@pytest.mark.parametrize("board", TITLES)
async def test_an_empty_board_invites_play(ann, board):
    shown = await ann.slash("leaderboard", board=board)
    assert "`/" in shown.text or any("Play" in label for label in shown.labels)


async def test_pages_turn_ties_share_a_place_and_the_caller_always_shows(world):
    people = [world.person(f"P{n}") for n in range(13)]
    for person, cards in zip(people, [5, 5, 4, 3, 3, 3, 2, 2, 2, 2, 2, 1, 0], strict=True):
        await score(person, cards)
    page = await people[12].slash("leaderboard")
    assert [line.split()[0].strip("*.") for line in lines(page)] == [*"🥇🥇🥉4447777⋯", "13"]
    assert lines(page)[-1] == "**13.** P12 · **0** ◂ you"
    await people[12].press(page, "Next")
    assert "no longer listed" not in page.text
    assert lines(page) == ["**7.** P10 · **2**", "**12.** P11 · **1**", "**13.** P12 · **0** ◂ you"]

    own = await people[11].press(page, "‹ Previous")
    assert own.private
    assert "P11 · **1** ◂ you" in own.text
    assert "Page 2 of 2" in page.text


async def test_servers_never_see_each_others_data(world, ann):
    game = await score(ann, 3, "play")
    await score(ann, 3)
    other = world.add_server()
    there, stranger = world.person("Ann", other, ann.actor.user), world.person("Cy", other)
    for board in TITLES:
        assert "Ann" not in (await stranger.slash("leaderboard", board=board)).text
    assert "No finished games" in (await stranger.slash("stats", player=there)).text
    assert "no game" in (await stranger.slash("verify", game=game.game_id)).text
    assert "no finished games" in (await there.slash("history")).text


@pytest.mark.parametrize("board", ["wins", "average", "squad-wins"])
async def test_a_board_of_ranked_play_says_that_it_leaves_out_what_stats_counts(ann, board):
    await ann.play_out(await ann.slash("daily"))
    assert "ranked games, dailies and contests\n**1 game**" in await ann.stats()
    shown = (await ann.slash("leaderboard", board=board)).text
    assert "Nobody is here" in shown
    assert "Dailies, duels and tournaments don't count here" in shown


@pytest.mark.sweep
async def test_classic_boards_count_wins_and_need_ten_games_for_an_average(ann):
    scores = []
    for games in range(1, 11):
        board = await ann.slash("play")
        assert "Ann ·" not in (await ann.slash("leaderboard", board="average")).text
        moves = best(board.seed) if games < 5 else casual(board.seed)
        await ann.make(board, moves)
        scores.append(replay(board.seed, moves).score)
    await ann.give_up(await ann.slash("play", deal="1"))
    wins, average = scores.count(48), sum(scores) / 10
    assert f"won **{wins}** of 10 games" in (await ann.slash("leaderboard", board="wins")).text
    assert f"**{average:.2f}** over 10" in (await ann.slash("leaderboard", board="average")).text

    stats = await ann.slash("stats")
    ranked = "\n".join(line for line in lines(stats) if line[0] not in "🎯➡📈📉")
    practice = lines(await ann.pick(stats, "classic-practice"))[0]
    assert ranked.startswith(f"**10 games** · {wins} win")
    assert f"Best 48 · average {round(average, 1):g}" in ranked
    assert sum(int(line.split()[-1]) for line in ranked.split("\n")[2:]) == 10
    assert practice.startswith("**1 game** · 0 wins")

    history = await ann.slash("history")
    assert [int(option["value"]) for option in history.controls[0]["options"]] == [
        *range(11, 6, -1)
    ]
    await ann.press(await ann.press(history, "Next"), "Next")
    page = await ann.press(await ann.pick(history, 1), "More")
    assert {"Review", "Watch moves"} <= set(page.labels)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("__ann__", r"\_\_ann\_\_"),
        ("**bold** ||x|| [a](https://b.c)", "`**bold** ||x|| [a](https://b.c)`"),
        ("@everyone <@1> <t:1>", "`@\u200beveryone <\u200b@\u200b1> <\u200bt:1>`"),
        ("a``b`", "`` a`\u200b`b` ``"),
        ("\u202eשלום", "\u2068שלום\u2069"),
        ("🎉" * 32, f"`{'🎉' * 32}`"),
        ("x'); DROP TABLE games;--\n# y", "`x'); DROP TABLE games;-- # y`"),
        ("\u200b\u2060", "`(no name)`"),
        ("\u3164\u2800\u200d", "`(no name)`"),
    ],
)
async def test_names_stay_plain_text(world, ann, name, shown):
    await score(world.person(name), 1)
    assert lines(await ann.slash("leaderboard"))[0] == f"🥇 {shown} · **1**"
    assert world.sql("SELECT name FROM members") == [(name,)]


async def test_classic_wins_lists_nobody_without_a_win(ann):
    await score(ann, 3, "play")
    shown = await ann.slash("leaderboard", board="wins")
    assert "Nobody is here" in shown.text
    assert "🥇" not in shown.text


async def test_a_leader_who_has_scored_nothing_has_no_medal(ann):
    await score(ann, 0)
    assert lines(
        await ann.slash(
            "leaderboard",
        )
    )[0].startswith("**1.** Ann · **0**")


def offered(page, which=0):
    return [option["value"] for option in page.controls[which]["options"]]


async def test_the_menu_offers_what_has_somebody_on_it(world, ann):
    await score(ann, 3)
    assert offered(await ann.slash("leaderboard", board="wins")) == ["today", "wins"]
    await world.wait(86400)
    assert offered(await ann.slash("leaderboard", board="medals")) == ["season", "medals"]


async def test_a_final_table_counts_whoever_placed_last_and_has_gone(world, ann, bob):
    world.jump_to("2026-01-31 12:00")
    for person, cards in ((ann, 48), (bob, 0)):
        await (finish_daily(person, best) if cards else score(person, 0))
    await world.wait(86400)
    await erase(bob)
    page = await ann.slash("leaderboard", board="season")
    assert "no longer listed" in page.text
    assert "2 players" in page.text


async def test_a_cancelled_league_does_not_make_last_weeks_this_weeks(world, ann):
    admin = await turn_on(world, league=True)
    await ann.give_up(await ann.press(await ann.slash("tournament show", name="league"), "Play"))
    await world.wait(until="2026-01-05 00:00")
    await admin.press(await admin.slash("tournament cancel", name="week 2"), "@stop")
    page = await ann.slash("leaderboard", board="league")
    assert page.text.startswith("League, week 1 of 2026")
    assert "This week" not in str(page.controls) + page.text


async def test_the_season_is_last_months_on_the_first_and_past_ones_can_be_chosen(world, ann, bob):
    world.jump_to("2026-01-31 12:00")
    await score(ann, 3)
    await score(bob, 2)
    await world.wait(86400)
    page = await ann.slash("leaderboard", board="season")
    assert page.text.startswith("🏆 Season · January 2026 · final\n🥇 Ann")
    assert "A new season has begun" in page.text
    await score(bob, 2)
    await world.wait(86400)
    page = await ann.slash("leaderboard", board="season")
    assert page.text.startswith("Season · February 2026")
    assert offered(page, 1) == ["2026-02", "2026-01"]
    assert "🥇 Ann" in (await ann.pick(page, "2026-01")).text
    assert "A new season" not in page.text
    assert "no longer works" in (await ann.press_id(page, "season:0:2026-13:0")).text
