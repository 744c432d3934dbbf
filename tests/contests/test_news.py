"""The morning post's headline and turning point, the countdown, the finale, and silence."""

import random
import re
from copy import deepcopy
from functools import partial
from typing import get_args

import pytest

from bot.engine.records import format_moves, replay
from bot.engine.rules import DEAL, Store
from bot.engine.variants import Variant
from bot.locales import LANGUAGES
from bot.services.contests.seasons import TABLE_SIZE, SeasonTable
from bot.services.daily import headlines, turning_points
from bot.services.daily.headlines import DayFacts, Headline, Story
from bot.services.daily.turning_points import Branch, TurningPoint
from bot.services.results import finales
from bot.storage.results.bulletins import Award, Entrant
from bot.storage.results.rankings import PodiumPlace, Turnout
from bot.storage.results.season_points import SeasonDay, SeasonPlayer
from cogs.server.participation import _plot
from tests import phone
from tests.channel import moves_of, play_daily
from tests.contests.steps import DAY, erase, fields, moves_to, stop_at, turn_on
from tests.habits import choose_role, exported, finish_daily, open_setting
from tests.puzzles.scenes import solve, stock_library, todays
from tests.squad import coached
from tests.strategies import casual, seed_source
from tests.tour import Shot

USUAL = Entrant(1, 4, 40, False, 90, 9, 2, streak=3, has_streak_role=False, days_away=0)


def facts(*entrants, played=8, won=2, first=2, earlier=(8,) * 9, season=None):
    return DayFacts(Turnout(played, won), PodiumPlace(1, 48, first, []), entrants, earlier, season)


def table(*players):
    """Each player's points, day by day. The last day is the latest."""
    listed = [
        SeasonPlayer(
            n, sum(sorted(own)[-20:]), [SeasonDay(d, p, 0, 0, 1) for d, p in enumerate(own)]
        )
        for n, own in enumerate(players, start=1)
    ]
    return SeasonTable(sorted(listed, key=lambda it: -it.points), len(players[0]) - 1)


async def day_of(world, **cards):
    """Each stops today's daily at that many cards. Returns the next morning's post."""
    for name, count in cards.items():
        await play_daily(world.people[name], lambda game, n=count: moves_to(game.seed, n))
    await world.wait(DAY)
    return [post for post in world.posts() if "Daily ·" in post.text][-1]


def casual_games(seed, count):
    return [format_moves(casual(seed, style)) for style in range(count)]


def splitting_seed():
    """One on which a choice parts six casual players."""
    seeds = iter(seed_source("split"), None)
    return next(it for it in seeds if turning_points.find(it, Variant.CLASSIC, casual_games(it, 6)))


@pytest.fixture
async def club(world):
    world.people = {name: world.person(name) for name in ("Ann", "Bob", "Cy", "Di")}
    return world


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        (facts(USUAL), None),
        (facts(USUAL._replace(place=1, won=True), won=1, first=1), (Story.ONLY_WINNER, 1, 8)),
        (facts(USUAL._replace(place=1, won=True), first=1), (Story.SOLE_FIRST, 1, 8)),
        (facts(USUAL._replace(place=1, won=True, wins=1)), (Story.FIRST_WIN, 1, 1)),
        (facts(USUAL._replace(place=1, won=True)), (Story.MORE_WINS, 1, 2)),
        (facts(USUAL._replace(place=1)), (Story.SHARED_FIRST, 1, 1)),
        (facts(USUAL._replace(streak=14)), (Story.STREAK, 1, 14)),
        (facts(USUAL._replace(streak=14, has_streak_role=True)), (Story.NEW_ROLE, 1, 14)),
        (facts(USUAL._replace(streak=15, has_streak_role=True)), None),
        (facts(USUAL._replace(days_away=9)), (Story.BACK, 1, 9)),
        (facts(USUAL._replace(days_away=9, streak=0)), None),
        (facts(USUAL._replace(dailies=1)), (Story.DEBUT, 1, 4, 8)),
        (facts(USUAL._replace(dailies=1, place=7)), None),
        (facts(USUAL._replace(dailies=1), earlier=()), None),
        (facts(USUAL, won=0), (Story.NOBODY_WON, 0, 8)),
        (facts(USUAL, won=8), (Story.EVERYONE_WON, 0, 8)),
        (facts(USUAL, played=9), (Story.RECORD_TURNOUT, 0, 9)),
        (facts(USUAL, played=9, earlier=(8, 8)), None),
        (facts(USUAL, played=1, won=0), (Story.PLAYED_ALONE, 1, 40)),
        (
            facts(USUAL._replace(place=1), USUAL._replace(player_id=2, place=1, accuracy=95)),
            (Story.MOST_ACCURATE, 2, 2),
        ),
        (
            facts(USUAL._replace(place=1), USUAL._replace(player_id=2, place=1, accuracy=90.4)),
            (Story.SHARED_FIRST, 1, 1),
        ),
        (facts(season=table([500, 0], [400, 200])), (Story.NEW_LEADER, 2)),
        (facts(season=table([500, 0], [400, 100])), None),
        (facts(season=table([500], [400])), None),
        (facts(season=table([900, 0], *[[300, 0]] * 3, [100, 400])), (Story.CLIMB, 5, 5, 2)),
    ],
)
def test_a_headline_is_what_happened(day, expected):
    assert headlines.choose(day, []) == (expected and Headline(*expected))


def test_yesterdays_kind_and_player_give_way_even_to_smaller_news():
    winner = USUAL._replace(place=1, won=True)
    day = facts(winner, USUAL._replace(player_id=2, dailies=1), won=1, first=1)
    assert headlines.choose(day, []).story == Story.ONLY_WINNER
    assert headlines.choose(day, [("streak", 1)]).player_id == 2
    assert headlines.choose(day, [("only_winner", 3)]).story != Story.ONLY_WINNER


def test_who_can_still_win_allows_for_the_days_that_would_be_dropped():
    season = table([900] * 20, [850] * 20, [1000] * 17 + [0] * 3)
    assert [it.player_id for it in season.contenders(1)] == [1, 3]
    assert table([900], [100]).contenders(1) == [], "so could a newcomer"
    assert table(*[[1000, 1000]] * TABLE_SIZE).contenders(1) == [], "so could those not listed"


def test_the_turning_point_counts_each_choice_and_how_it_ended():
    seed = splitting_seed()
    games = [casual(seed, style) for style in range(6)]
    found = turning_points.find(seed, Variant.CLASSIC, [*map(format_moves, games), "1-1 x"])
    for branch in found.branches:
        start = f"{found.moves} {branch.move} "
        scores = [replay(seed, it).score for it in games if format_moves(it).startswith(start)]
        assert (branch.players, branch.score) == (len(scores), sum(scores) / len(scores))
    assert len({branch.score for branch in found.branches}) > 1
    assert turning_points.find(seed, Variant.CLASSIC, [format_moves(games[0])] * 5) is None


def test_a_choice_that_made_little_difference_is_no_turning_point():
    gaps = []
    for seed in map(str, range(1, 25)):
        if found := turning_points.find(seed, Variant.CLASSIC, casual_games(seed, 8)):
            scores = [branch.score for branch in found.branches]
            gaps.append(max(scores) - min(scores))
    assert 4 <= len(gaps) <= 20
    assert min(gaps) >= 5


async def test_a_choice_on_the_post_tells_the_presser_alone_how_each_one_ended(world):
    world.sql("DELETE FROM pool")
    for seed in (splitting_seed(), "0" * 32):
        world.sql("INSERT INTO pool (grade, seed) VALUES ('medium', ?)", seed)
        await turn_on(world)
    people = [world.person(f"P{n}") for n in range(6)]
    for style, person in enumerate(people):
        game = await play_daily(person, lambda game, n=style: casual(game.seed, n))
    await play_daily(world.person("Quitter"), lambda game: [])
    await world.wait(DAY)
    post = world.posts()[-1]
    assert post.routes[0] == "daily"
    games = [format_moves(casual(game.seed, style)) for style in range(6)]
    point = turning_points.find(game.seed, game.variant, games)
    leaders = fields(post)["Season points"]
    assert re.match(r"🥇\u2060\xa0P\d[^*]*(?<=\xa0\()\*\*", leaders)
    await world.restart()
    onlooker = world.person("Onlooker")
    question = await onlooker.press(post, "🔀 Turning point")
    assert question.routes == ["split"] * len(point.branches)
    assert question.text.endswith("**What would you do?**")
    assert "player" not in question.text
    pick = question.control(0)["custom_id"]
    answer = await onlooker.press(question, 1)
    assert answer.private
    counted = sum(branch.players for branch in point.branches)
    assert f"Only {counted} of the day's 7 players reached this position" in answer.text
    assert not any(person.name in answer.text for person in people)
    assert "your move" not in answer.text
    picked = answer.text.partition("◂ your pick\n")[2]
    assert picked.startswith(f"{point.branches[1].players} player")

    own = next(n for n, moves in enumerate(games) if moves.startswith(point.moves))
    answer = await people[own].press(await people[own].press(post, "@split"), 0)
    assert "your move in the daily" in answer.text
    retry = await people[own].press(answer, "Try from there")
    assert (retry.seed, retry.moves) == (game.seed, point.moves)
    stranger = world.person("Stranger", world.add_server())
    elsewhere = await stranger.press_id(await stranger.slash("help"), pick)
    assert "average score" not in elsewhere.text


async def test_a_firing_squad_day_has_its_rules_its_headline_and_its_turning_point(world):
    await turn_on(world, daily_rules="firing-squad")
    people = [world.person(name) for name in ("Ann", "Bob", "Cy")]
    for wasted, person in zip((0, 1, 2), people, strict=True):
        game = await play_daily(person, lambda game, n=wasted: coached(game.seed, n))
    await world.wait(DAY)
    post = world.posts()[-1]
    ((par,),) = world.sql("SELECT pars FROM contests WHERE id = 2")
    assert f"Par {par}: the coach won with {par} move" in fields(post)["Today: Firing Squad"]
    assert fields(post)["Yesterday"].startswith(f"🥇 Ann · **48** · {game.par} use")
    assert "wins a daily for the first time" in post.text
    for opening, person in zip(([], [], [Store(1), *[DEAL] * 8]), people, strict=True):
        await play_daily(person, lambda game, it=opening: moves_of(game, 1, random.Random(0), it))
    await world.wait(DAY)
    question = await people[0].press(world.posts()[-1], "@split")
    assert "Reserve" in question.text
    answer = await people[0].press(question, 0)
    assert "average uses" in answer.text
    own = await people[0].press(answer, "My game")
    assert f"({world.sql('SELECT pars FROM contests WHERE id = 2')[0][0]} use" in own.text
    assert await world.audit() == []


@pytest.mark.parametrize("how", ["hide", "delete"])
async def test_an_old_post_keeps_its_own_story_without_a_name_that_has_gone(club, admin, how):
    await turn_on(club)
    await day_of(club, Ann=3, Bob=2)
    post = await day_of(club, Ann=1, Bob=5, Cy=3)
    assert "Bob takes the lead in the season" in post.text
    season, bob = fields(post)["Season points"], club.people["Bob"]
    assert [row["reason"] for row in (await exported(bob))["news"]].count("headline") == 1
    await day_of(club, Cy=9, Di=8, Ann=1)
    await club.wait(until="2026-03-01 12:00")
    await (admin.slash("server hide", player=bob) if how == "hide" else erase(bob))
    await club.wait()
    assert "A player takes the lead in the season" in post.text
    assert fields(post)["Season points"] == season[season.index("🥈") :]
    assert "Bob" not in post.text
    assert await club.audit() == []


@pytest.mark.sweep
async def test_the_last_three_posts_count_down_and_the_finale_is_a_post_of_its_own(club, admin):
    club.jump_to("2026-01-24 12:00")
    await turn_on(club)
    ann, _, cy, _ = club.people.values()
    countdown = []
    for day in range(8):
        await play_daily(ann, lambda game: moves_of(game, 1, random.Random(0)))
        await play_daily(club.people["Bob"], lambda game: casual(game.seed))
        post = await day_of(club, Cy=1 if day < 4 else 3, Di=2)
        countdown += [line for line in post.text.split("\n") if line.startswith("⏳ **")]
    assert [line.split("**")[1] for line in countdown] == [
        "3 days left.",
        "2 days left.",
        "Last day!",
    ]
    assert all("Ann" in line and "Di" not in line for line in countdown[1:])
    await club.restart()
    await club.wait()
    (finale,) = (post for post in club.posts() if "final" in post.text)
    assert finale.text.startswith(f"👑 <@{ann.id}> is the champion of January 2026!")
    assert club.pings() == [ann.id]
    awards = fields(finale)["Best of the rest"]
    assert "Longest streak: Bob (8 days)" in awards
    assert "Most improved: Cy" in awards or "Most improved: Bob" in awards
    assert "Ann" not in awards
    assert await club.audit() == []
    whole = await cy.press(finale, "Whole table")
    assert whole.private
    assert "January 2026 · final" in whole.text

    for person in (ann, club.people["Bob"]):
        await admin.slash("server hide", player=person)
    await club.wait()
    assert not any(name in finale.text for name in ("Ann", "Bob", "<@", "🥇", "Longest streak"))
    assert await club.audit() == []


async def test_a_dailys_ending_leads_to_the_league_whose_last_day_is_news(club):
    await turn_on(club, league=True)
    bob, cy = club.people["Bob"], club.people["Cy"]
    ending = await finish_daily(cy)
    assert "🏟️" not in ending.text
    await stop_at(cy, await cy.press(ending, "Play the league"), 2)
    assert "Cy · **2**" in (await bob.slash("leaderboard", board="league")).text
    await club.wait(until="2026-01-04 12:00")
    ending = await finish_daily(cy)
    assert "🏟️ League, week 1 of 2026 closes" in ending.text
    assert "Play the league" in ending.labels


async def test_stats_show_titles_and_places(club):
    club.jump_to("2026-01-31 12:00")
    await turn_on(club)
    await day_of(club, Ann=3, Bob=2, Cy=1)
    await day_of(club, Ann=1, Bob=2)
    ann, bob = [(await club.people[name].slash("stats")).text for name in ("Ann", "Bob")]
    assert "🏁 This season: **2nd**" in ann
    assert "🏁 This season: **1st**" in bob
    people = [club.people[name] for name in ("Ann", "Bob")]
    ann, bob = [(await it.pick(await it.slash("stats"), "honours")).text for it in people]
    assert "👑 Champion, January 2026" in ann
    assert "🏁 January 2026: **2nd** of 3" in bob
    assert "Champion" not in bob


@pytest.mark.sweep
@phone.needs_chromium
@pytest.mark.parametrize("rules", ["classic", "firing-squad"])
@pytest.mark.parametrize(("start", "part"), [(26, "⏳ **"), (19, "🥇")])
async def test_the_fullest_post_fits_a_phone_in_every_language(world, admin, start, part, rules):
    world.jump_to(f"2026-01-{start} 12:00")
    stock_library(world)
    await turn_on(world, league=True, daily_rules=rules)
    await choose_role(admin, "ping", world.channel.guild.create_role("Players", mentionable=True))
    people = [world.person(f"Long name {n}") for n in range(9)]
    for day in range(4):
        for number, person in enumerate(people):
            deals = 12 if day == 3 or number == 0 else 7 if number == 1 else 4 if number == 2 else 0
            await play_daily(person, lambda game, n=deals: coach_until(game, n))
            if day == 3:
                await solve(person, await todays(person))
        await world.wait(DAY)
    post = [post for post in world.posts() if "Daily ·" in post.text][-1]
    await play_daily(admin, lambda game: [DEAL])
    point = TurningPoint("d", [Branch("d", 1, 0, 40, 0)]).to_json()
    world.sql("UPDATE bulletins SET turning_point = ?, headline = 'climb', figure = 9", point)
    world.sql("UPDATE news_names SET player_id = ? WHERE reason = 'headline'", people[0].id)
    shots = []
    for language in LANGUAGES:
        await admin.slash("server settings", language=language)
        await world.wait(200)
        shots.append(shot_of(language, post))
        assert all(it in post.text for it in ("<@&", "👥", part))
        assert len(post.controls) == 7
    assert await phone.misfits(world, admin, shots) == {}


def coach_until(game, deals):
    moves = moves_of(game, 1, random.Random(0))
    dealt = [number for number, move in enumerate(moves) if move == DEAL]
    return moves[: dealt[deals]] if deals < len(dealt) else moves


def shot_of(name, seen):
    stored = seen.stored
    return Shot(name, *deepcopy((stored.content, stored.embeds, stored.components)))


async def test_a_finale_counts_the_champions_that_it_has_no_room_to_name(world):
    world.jump_to("2026-01-31 12:00")
    await turn_on(world)
    for number in range(12):
        await play_daily(world.person(f"P{number}"), lambda game: casual(game.seed))
    await world.wait(DAY)
    await world.wait()
    (finale,) = (post for post in world.posts() if "final" in post.text)
    assert finale.stored.content.count("<@") == 10
    assert finale.stored.content.endswith("> and 2 more are champions of January 2026!")


@pytest.mark.sweep
@pytest.mark.parametrize(("champion_from", "award"), [(31, "Bob (4 days)"), (28, None)])
async def test_the_longest_streak_is_the_one_that_players_were_told(club, champion_from, award):
    """Bob's began the month before, and he plays February's first day alone of its days."""
    club.jump_to("2026-01-28 12:00")
    await turn_on(club)
    ann, bob = club.people["Ann"], club.people["Bob"]
    for day in range(28, 34):
        if day >= champion_from:
            await play_daily(ann, lambda game: moves_of(game, 1, random.Random(0)))
        if 29 <= day <= 32:
            await play_daily(bob, lambda game: casual(game.seed))
        await club.wait(DAY)
    await club.wait(until="2026-03-01 12:00")
    await club.wait()
    (finale,) = (post for post in club.posts() if "February 2026 · final" in post.text)
    assert re.findall("Longest streak: (.*)", finale.text) == ([award] if award else [])
    assert await club.audit() == []


async def test_the_audit_catches_an_award_that_changed_hands(club):
    club.jump_to("2026-01-28 12:00")
    await turn_on(club)
    ann, bob, cy, _ = club.people.values()
    for day in range(28, 32):
        await play_daily(ann, lambda game: moves_of(game, 1, random.Random(0)))
        await play_daily(bob, lambda game: casual(game.seed))
        await day_of(club, Cy=day - 27)
    await club.wait()
    assert await club.audit() == []
    award = "UPDATE news_names SET {} WHERE reason = 'streak' RETURNING 1"
    for holder, figure, is_earned in (
        (cy, 4, False),
        (ann, 4, False),
        (bob, 5, False),
        (bob, 4, True),
    ):
        assert club.sql(award.format("player_id = ?, figure = ?"), holder.id, figure)
        assert ("the award 'streak' is not theirs" not in str(await club.audit())) == is_earned


async def test_those_who_tie_share_their_place_in_the_season(club):
    await turn_on(club)
    await day_of(club, Ann=3, Bob=3, Cy=2, Di=1)
    for name, place in {"Ann": "1st", "Bob": "1st", "Cy": "3rd", "Di": "4th"}.items():
        assert f"This season: **{place}**" in (await club.people[name].slash("stats")).text


async def test_todays_post_stops_telling_of_a_tournament_that_is_called_off(world):
    admin = await turn_on(world)
    await admin.slash("tournament create", name="Cup", length="3 days")
    await world.wait(DAY)
    assert world.posts()[-1].labels[-1] == "🏟️ Cup"
    await admin.press(await admin.slash("tournament cancel", name="Cup"), "Cancel the")
    await world.wait()
    assert "🏟️ Cup" not in world.posts()[-1].labels


@pytest.mark.parametrize("monday", ["2026-05-25", "2026-06-01"])
async def test_monday_brings_two_posts_even_on_the_first_of_a_month(club, admin, monday):
    club.jump_to(f"{monday} 12:00")
    club.jump_to(club.now() - 2 * DAY)
    await turn_on(club, league=True)
    ann = club.people["Ann"]
    await stop_at(ann, await ann.press(club.posts()[-1], "@enter"), 2)
    await day_of(club, Bob=2, Cy=1)
    before = len(club.posts())
    await day_of(club, Bob=2)
    await club.wait(60)
    assert len(club.posts()) == before + 2
    await day_of(club, Bob=2)
    (league,) = (post for post in club.posts() if "results\n🥇 Ann" in post.text)
    assert league.labels[0] == "Play"
    await admin.slash("server hide", player=ann)
    await club.wait()
    assert "Ann" not in league.text


async def test_an_abandoned_server_is_told_once_and_wakes_when_somebody_plays(world, ann):
    admin = await turn_on(world, league=True)
    for _ in range(15):
        await world.wait(DAY)
    *posts, notice = world.posts()
    assert [post.text[:5] for post in posts] == ["Daily", "Leagu", "Daily", "Daily"]
    assert "my posts are resting" in notice.text
    settings = (await admin.slash("server settings")).text
    assert settings.count("resting") == 2
    await ann.play_out(await ann.press(notice, "Play"))
    await world.wait(DAY)
    morning, league = world.posts()[5:]
    assert "Ann scores" in morning.text
    assert league.text.startswith("League, week 3")


async def test_choosing_the_channel_again_wakes_the_posts_and_downtime_is_not_idleness(world):
    admin = await turn_on(world)
    await world.restart(at="2026-01-20 12:00")
    await world.wait()
    assert world.posts()[-1].text.startswith("Daily · Tue 20 Jan")
    for _ in range(3):
        await world.wait(DAY)
    assert "resting" in world.posts()[-1].text
    await admin.slash("server settings", channel=world.channel)
    assert world.posts()[-1].text.startswith("Daily · Fri 23 Jan")


async def test_a_tournament_that_nobody_played_ends_without_a_post(world, admin):
    announcement = await admin.slash("tournament create", name="Cup", length="1 hour")
    await world.wait(DAY)
    assert world.posts() == []
    assert "Closed" in announcement.text


async def test_play_on_a_post_says_once_that_the_command_brings_the_board_back(world, ann):
    await turn_on(world)
    press = partial(ann.press, world.posts()[0], "Play")
    assert ["brings it back" in (await press()).text for _ in range(2)] == [True, False]


async def test_a_days_points_are_shown_whole(club):
    await turn_on(club)
    ann = club.people["Ann"]
    own = await ann.press(await ann.press(await day_of(club, Ann=2, Bob=1), "Results"), "My game")
    assert "Season points: **17** of 100" in own.text


async def test_the_settings_chart_the_players_and_count_the_newcomers(club):
    admin = await turn_on(club)
    assert "No daily" in (await open_setting(admin, "players")).text
    await day_of(club, Ann=1)
    await club.wait(until="2026-02-01 12:00")
    for cards in ({"Ann": 1, "Bob": 1, "Cy": 1, "Di": 1}, {}, {"Bob": 1}):
        await day_of(club, **cards)
    assert (await open_setting(admin, "players")).text.split("\n")[-10:] == [
        "Players a day, last 3 days",
        *["```", "4|•", "3|", "2|", "1|    •", "0|  •", "```"],
        "Yesterday **1** · average 1.7 · most 4",
        "Newcomers: **3**, of whom **1** came back for another daily",
    ]


def test_dailies_given_up_after_one_good_choice_earn_no_award_for_accuracy():
    stopped = [SeasonDay(number, 0, 100.0, False, False) for number in range(6)]
    played = [SeasonDay(number, 500, 80.0, False, True) for number in range(6, 12)]
    assert finales._accuracy(stopped) == 0
    assert finales._accuracy(stopped + played) == 80


def test_four_weeks_of_the_chart_fit_a_phone():
    assert _plot([8] * 26 + [2, 6]) == ["8|" + "•" * 13, "6|", "4|" + " " * 13 + "•", "2|", "0|"]


@pytest.mark.sweep
@phone.needs_chromium
async def test_the_fullest_finale_and_turning_point_fit_a_phone_in_every_language(world, admin):
    world.jump_to("2026-01-31 12:00")
    await turn_on(world, daily_rules="firing-squad")
    people = [world.person(f"Long name {n}") for n in range(8)]
    for wasted, person in enumerate(people):
        game = await play_daily(person, lambda game, n=wasted: coach_until(game, 12 - n))
    for seconds in (DAY, 0):
        await world.wait(seconds)
    (finale,) = (post for post in world.posts() if "final" in post.text)
    world.sql("DELETE FROM news_names WHERE contest_id = 1")
    for award in get_args(Award):
        for person in people[1 : 4 if award == "wins" else 2]:
            sql = """INSERT INTO news_names (contest_id, reason, player_id, place, figure)
                VALUES (1, ?, ?, 1, 21)"""
            world.sql(sql, award, person.id)
    branches = [Branch(f"{column}-r", 1, 1, 40.5, 2.5) for column in range(1, 5)]
    point = TurningPoint("d " * (turning_points.TALLEST_COLUMN - 1), branches)
    world.sql("UPDATE bulletins SET turning_point = ?", point.to_json())
    shots = []
    for language in LANGUAGES:
        await admin.slash("server settings", language=language)
        await admin.slash("preferences", language=language)
        await admin.slash("server hide", player=people[-1])  # which has the finale drawn again
        await world.wait(200)
        question = await admin.press_id(await admin.slash("help"), f"split:{game.contest_id + 1}:-")
        shots += [shot_of(f"finale {language}", finale), shot_of(f"question {language}", question)]
        shots.append(shot_of(f"answer {language}", await admin.press(question, 0)))
    assert await phone.misfits(world, admin, shots) == {}
