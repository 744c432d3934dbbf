"""Tournaments."""

import re

import pytest

from bot.engine.records import replay
from bot.services.results.audit import audit_directory
from bot.services.tournaments.tournaments import MOST_RUNNING
from tests.contests.steps import (
    DAY,
    FANCY,
    HOUR,
    crowd,
    lines,
    moves_to,
    stop_at,
)
from tests.strategies import best, casual


def seeds_of(world, contest_id=1):
    return world.sql("SELECT seeds FROM contests WHERE id = ?", contest_id)[0][0].split()


def edits(world, message):
    return sum(r.method == "PATCH" and str(message.id) in r.path for r in world.env.http_requests)


async def test_only_organisers_create_and_only_the_name_is_needed(world, ann):
    assert "Manage Events or Manage Server" in (await ann.slash("tournament create", name="x")).text
    news = await world.person("Org", manage_events=True).slash("tournament create", name="Cup")
    assert not news.private
    assert "3 games of medium difficulty" in news.text
    assert f"<t:{int(world.now()) + 86400}:f>" in news.text
    for command in ("tournament end", "tournament cancel"):
        assert "Manage Events" in (await ann.slash(command, name="Cup")).text


async def test_a_later_start_is_in_the_servers_zone_and_keeps_players_out(world, ann, admin):
    await admin.slash("server settings", timezone="Tokyo")
    news = await admin.slash("tournament create", name="Cup", start="6pm", length="90m")
    starts = 1767225600 + 9 * 3600
    assert f"Starts <t:{starts}:f>" in news.text
    assert f"closes <t:{starts + 5400}:f>" in news.text
    await world.wait(HOUR)
    assert world.posts() == []
    assert "It starts" in (await ann.press_id(await ann.slash("help"), "enter:1")).text
    assert "has not started" in (await admin.slash("tournament end", name="Cup")).text
    await world.wait(until=starts)
    assert "Starts" not in news.text
    await world.restart()
    (opening,) = world.posts()
    assert "Cup has started" in opening.text
    for message in (news, opening):
        assert "Deal" in (await ann.press(message, "Play")).labels


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"length": "90"}, "needs a unit"),
        ({"length": "1m"}, "5 minutes to 30 days"),
        ({"start": "2025-12-31 6pm"}, "has passed"),
        ({"start": "2027-01-05 6pm"}, "more than 90 days"),
        ({"name": "  "}, "needs a name"),
    ],
)
async def test_a_bad_option_names_its_cause_and_creates_nothing(world, admin, options, cause):
    assert cause in (await admin.slash("tournament create", **{"name": "Cup", **options})).text
    assert world.sql("SELECT * FROM contests") == []


async def test_several_run_at_once_up_to_the_limit_and_are_found_by_name(ann, admin):
    for number in range(MOST_RUNNING):
        await admin.slash("tournament create", name=f"Cup {number}", difficulty="shuffle")
    assert "already running" in (await admin.slash("tournament create", name="cup 0")).text
    assert "5 tournaments at once" in (await admin.slash("tournament create", name="More")).text
    assert "5 tournaments fit" in (await ann.slash("tournament show", name="cup")).text
    assert "No tournament" in (await ann.slash("tournament show", name="%")).text
    ((label, value),) = (await ann.suggestions("tournament show", "name", "P 3")).items()
    assert label.startswith("Cup 3")
    for name in (value, label, " CUP 3"):
        assert "Cup 3" in (await ann.slash("tournament show", name=name)).text
    assert "Cup 1" in (await ann.pick(await ann.slash("tournament list"), 2)).text


async def test_each_deal_leads_to_the_next_and_ending_early_posts_the_podium(
    world, ann, bob, admin
):
    news = await admin.slash("tournament create", name="**Cup** @everyone", deals=2)
    board = await ann.press(news, "Play")
    assert board.private
    await ann.play_out(board)
    await ann.press(board, "Next: game 2")
    assert board.seed == seeds_of(world)[1]
    await ann.play_out(board)
    assert board.labels[:3] == ["Standings", "Review", "More"]
    total = sum(replay(seed, casual(seed)).score for seed in seeds_of(world))
    assert f"**1st** of 1 so far\nYour total is **{total}**." in board.text
    assert (await ann.press(news, "Play")).game_id == board.game_id

    await admin.press(await admin.slash("tournament end", name="cup"), "End the")
    (podium,) = world.posts()
    assert "🥇 Ann" in podium.text
    proof = await bob.press(podium, "Proof")
    opened = (await bob.press(proof, "Next")).text
    assert all(seed in opened for seed in seeds_of(world))
    assert "has closed" in (await bob.press_id(news, "enter:1")).text
    proof = await bob.pick(await bob.press(podium, "Games"), board.game_id)
    assert "Verified" in (await bob.press(proof, "Proof")).text
    assert "move 0" in (await bob.press(proof, "Watch moves")).text
    assert "🏆 Tournaments: 🥇 1" in lines(
        await bob.pick(await bob.slash("stats", player=ann), "honours")
    )
    assert "🥇 Ann" in (await bob.slash("leaderboard", board="fame")).text
    assert "Ann · 🥇 1" in (await bob.slash("leaderboard", board="medals")).text


async def test_cancelling_asks_first_and_counts_for_nothing(world, ann, admin):
    news = await admin.slash("tournament create", name="Cup")
    board = await ann.play_out(await ann.press(news, "Play"))
    await ann.press(board, "Next")
    await admin.press(await admin.slash("tournament cancel", name="Cup"), "Keep it")
    assert "Cancelled" not in news.text
    await admin.press(await admin.slash("tournament cancel", name="Cup"), "Cancel the")
    assert "Cancelled" in news.text
    assert "The tournament was cancelled" in (await ann.press(board, "Deal")).text
    assert "No finished games" in await ann.stats()
    assert world.posts() == []


@pytest.mark.parametrize("how", ["end", "cancel"])
async def test_a_game_that_an_organiser_stops_is_not_blamed_on_its_player(world, ann, admin, how):
    board = await ann.press(await admin.slash("tournament create", name="Cup"), "Play")
    await admin.press(await admin.slash(f"tournament {how}", name="Cup"), f"{how.title()} the")
    ending = (await ann.press(board, "Deal")).text
    assert "No choice came up" in ending
    assert "cost" not in ending
    assert "Best moves" not in await ann.stats()


async def test_giving_up_is_named_and_costs_nothing(ann, admin):
    board = await ann.press(await admin.slash("tournament create", name="Cup"), "Play")
    await stop_at(ann, board, 0)
    assert "Given up" in board.text
    assert "cost" not in board.text


async def test_a_press_just_before_the_deadline_counts_and_one_after_does_not(world, ann, admin):
    news = await admin.slash("tournament create", name="Cup", length="1h")
    board = await ann.press(news, "Play")
    if board.routes[4] == "deal?":
        await ann.press(board, "Deal")
    ((deadline,),) = world.sql("SELECT ends_at FROM contests")
    world.jump_to(deadline - 0.1)
    await ann.press(board, 4)
    world.jump_to(deadline + 0.1)
    await ann.press(board, "Deal")
    assert board.moves == "d"
    assert "Out of time" in board.text


async def test_a_deleted_announcement_loses_nothing_and_show_brings_it_back(world, ann, admin):
    news = await admin.slash("tournament create", name="Cup", deals=1)
    board = await ann.press(news, "Play")
    assert (await ann.slash("tournament show", name="Cup")).private
    world.env.backend.delete_message(world.channel.id, news.id)
    await world.wait(60)
    back = await ann.slash("tournament show", name="Cup")
    assert not back.private
    await ann.play_out(board)
    await world.wait(60)
    assert "🥇 Ann · **" in back.text


@pytest.mark.sweep
async def test_fifty_entrants_across_a_restart_and_an_outage_over_the_deadline(world, admin):
    news = await admin.slash("tournament create", name="Open", deals=2, length="2 hours")
    seeds, people, expected = seeds_of(world), [], {}
    for number in range(50):
        if number == 25:
            await world.restart()
        if number == 40:
            await world.wait(7000)
        person = world.person(f"P{number}")
        people.append(person)
        board, scores = await person.press(news, "Play"), []
        for seed in seeds[: 1 if number % 7 == 6 else 2]:
            if scores:
                await person.press(board, "Next")
            moves = best(seed) if number % 20 == 3 else casual(seed, style=number % 4)
            unfinished = number % 5 == 4
            moves = moves[:number] if unfinished else moves
            await person.make(board, moves)
            scores.append(replay(seed, moves).score)
            if unfinished:
                break
        expected[person.name] = (sum(scores), scores.count(48))
        if number % 10 == 0:
            await world.wait()
    await world.wait(15)
    assert 1 <= edits(world, news) <= 7, "fifty entrants, and a handful of edits"
    assert "Page 1 of 5" in news.text

    await world.restart(at=world.now() + 86400)
    await world.restart()
    await world.wait(600)
    places = {name: 1 + sum(o > own for o in expected.values()) for name, own in expected.items()}
    assert len(set(places.values())) < 25, "there are ties"
    page, shown = await people[0].press(news, "Standings"), {}
    for turn in range(5):
        if turn:
            await people[0].press(page, "Next")
        for place, name, total in re.findall(r"(\S+) (P\d+) · \*\*(\d+)", page.text):
            shown[name] = (
                {"🥇": 1, "🥈": 2, "🥉": 3}.get(place) or int(place.strip("*.")),
                int(total),
            )
    assert shown == {name: (places[name], expected[name][0]) for name in expected}
    (podium,) = world.posts()
    assert set(re.findall(r"\bP\d+", podium.text)) == {n for n in places if places[n] <= 3}
    assert (await audit_directory(world.settings.data_dir)).problems == []


async def test_only_running_tournaments_are_suggested_for_ending(world, admin):
    await admin.slash("tournament create", name="Short", length="5m")
    await admin.slash("tournament create", name="Long")
    await world.wait(300)
    assert len(await admin.suggestions("tournament show", "name", "")) == 2
    assert await admin.suggestions("tournament end", "name", "") == {"Long (open, #2)": "#2"}


@pytest.mark.parametrize("names", [["*", "@`" * 16] * 125, [FANCY] * 200, ["x"] * 250])
async def test_the_fullest_podium_and_standings_fit(world, admin, names):
    news = await admin.slash("tournament create", name="`" * 60, deals=10, difficulty="shuffle")
    crowd(world, 1, names, 480, 10, 10)
    await world.wait(DAY)
    assert f"Page 1 of {len(names) // 10}" in news.text
    for shown in (world.posts()[0], await admin.slash("leaderboard", board="fame")):
        named, more = re.search(r"🥇 (.*) and (\d+) more", shown.text).groups()
        assert len(named.split(", ")) + int(more) == len(names)


async def test_a_game_cut_short_by_an_early_end_says_so_and_counts(world, ann, admin):
    news = await admin.slash("tournament create", name="Cup")
    board = await ann.press(news, "Play")
    await ann.make(board, moves_to(board.seed, 4))
    await admin.press(await admin.slash("tournament end", name="Cup"), "End the")
    await ann.press(board, "Deal")
    for shown in (board, await ann.slash("history")):
        assert "ended early" in shown.text
        assert "of time" not in shown.text
    assert "Ended early" in news.text
    assert "🥇 Ann · **4**" in world.posts()[0].text


async def test_a_tournament_cancelled_before_its_start_never_opens(world, admin):
    await admin.slash("tournament create", name="Cup", start="6pm")
    await admin.press(await admin.slash("tournament cancel", name="Cup"), "Cancel the")
    await world.wait(until="2026-01-01 18:00")
    assert world.posts() == []


async def test_no_medal_stands_beside_a_score_of_nothing(world, ann, bob, admin):
    news = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
    await stop_at(ann, await ann.press(news, "Play"), 1)
    await stop_at(bob, await bob.press(news, "Play"), 0)
    await world.wait(HOUR)
    assert "**2.** Bob · **0**" in news.text
    for shown in (world.posts()[0], await ann.slash("leaderboard", board="medals")):
        assert "Ann" in shown.text
        assert "Bob" not in shown.text
    assert "🥈" not in await bob.stats()


async def test_the_list_can_open_the_same_tournament_twice(admin):
    await admin.slash("tournament create", name="Cup")
    listed, ids = await admin.slash("tournament list"), set()
    for _ in range(2):
        ids.add(listed.controls[0]["custom_id"])
        opened = await admin.pick(listed, 1)
        assert (opened.id != listed.id, opened.labels[0]) == (True, "Play")
    assert len(ids) == 2


async def test_a_podium_says_that_its_hidden_winner_is_not_listed(world, ann, bob, admin):
    news = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
    assert "games won" not in news.text
    await stop_at(ann, await ann.press(news, "Play"), 2)
    await stop_at(bob, await bob.press(news, "Play"), 1)
    await world.wait(HOUR)
    (podium,) = world.posts()
    assert "no longer listed" not in podium.text
    await admin.slash("server hide", player=ann)
    await world.wait(60)
    assert lines(podium)[:2] == ["🥈 Bob · **1**", "Someone who placed is no longer listed."]
    assert "Fingerprint" in news.text
    assert "Fingerprint" not in podium.text + (await bob.press(podium, "Standings")).text


async def test_a_tournament_that_nobody_played_offers_no_games(world, admin):
    news = await admin.slash("tournament create", name="Cup", length="until 01:00")
    await world.wait(HOUR)
    assert news.labels == ["Standings", "Proof"]


async def test_suggestions_are_whole_sentences_and_an_end_follows_the_start(admin):
    (warning,) = await admin.suggestions("tournament create", "start", "yesterday 6pm")
    assert warning.startswith("⚠️ Wed 31 Dec 2025, 18:00 has passed in this server's zone")
    (end,) = (await admin.suggestions("tournament create", "length", "until Sunday 8pm")).items()
    assert end == ("until Sun 4 Jan 2026, 20:00 (UTC)", "<t:1767556800:f>")
    for name, length in zip(("Cup", "Open"), end, strict=True):
        news = await admin.slash("tournament create", name=name, length=length, start="1767290400")
        assert "Starts <t:1767290400:f>" in news.text
        assert "closes <t:1767556800:f>" in news.text
