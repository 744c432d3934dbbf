"""/stats and /history."""

import re

import pytest

from bot.engine.coach import autoplay
from bot.engine.records import parse_moves
from tests.contests.steps import (
    full_score,
    lines,
    score,
)
from tests.engine.games import best_choices
from tests.habits import gave_up, live, missed, played
from tests.play.scenes import choices_of
from tests.strategies import best


async def test_a_newcomers_statistics_have_no_empty_rows(ann):
    await score(ann, 2, "play")
    stats = await ann.slash("stats")
    assert "ranked games, dailies and contests\n**1 game**" in stats.text
    assert "stats" not in stats.routes
    assert not set(stats.text) & set("🔥🥇🥈🥉⚔")


@pytest.mark.sweep
async def test_the_calendar_and_the_difficulties_show_this_months_dailies(world, ann):
    await ann.play_out(await ann.slash("daily"))
    world.jump_to("2026-01-03 12:00")
    await score(ann, 2)
    for day in range(5, 20):
        world.jump_to(f"2026-01-{day:02} 12:00")
        board = await ann.slash("daily")
        if (await ann.make(board, best(board.seed))).text.count("You won"):
            break
    page = await ann.slash("stats")
    first, *later = (row for row in lines(page) if " " not in row)
    assert first == "▪️▪️▪️🟩⬜🟨⬜"
    assert "".join(later) == "🟩" * (day - 5) + "🏆"
    grades = ["medium", "hard", *(["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2) * 3][: day - 2]
    assert lines(await ann.pick(page, "difficulty")) == [
        f"{grade}: **{int(grade == grades[-1])}** won of {grades.count(grade)}"
        for grade in ("easy", "medium", "hard")
    ]
    world.jump_to("2026-02-01 12:00")
    assert "▪️" not in await ann.stats()


@pytest.mark.sweep
@pytest.mark.parametrize(("improving", "trend"), [(True, "📈 More"), (False, "📉 Fewer")])
async def test_best_moves_are_counted_and_compared_with_the_games_before(ann, improving, trend):
    games = []
    for number in range(10):
        board = await ann.slash("play")
        if (number >= 5) == improving:
            await ann.make(board, autoplay(board.seed))
        else:
            await ann.give_up(await ann.make(board, "d d d d"))
        games.append(choices_of(board.seed, parse_moves(board.moves)))
    await ann.give_up(await ann.slash("play"))  # with no choice made, so nothing to judge
    made = f"{sum(best_choices(it) for it in games[5:])} of {sum(it.choices for it in games[5:])}"
    *_, counted, compared = lines(await ann.slash("stats"))
    assert counted == f"🎯 Best moves in the last 5 games: **{made}**"
    assert compared == f"{trend} than before"


async def test_stopping_early_costs_no_accuracy_and_a_mistake_leads_to_the_quiz(ann, bob):
    board = await ann.slash("play")
    await ann.give_up(await ann.make(board, autoplay(board.seed)[:40]))
    stats = await ann.slash("stats")
    assert re.search(r"Best moves .*\*\*(\d+) of \1\*\*", stats.text)
    assert stats.labels == []
    await ann.give_up(await ann.make(await ann.slash("play"), "d d d"))
    assert "Find a better move" in (await ann.press(await ann.slash("stats"), "@quiz")).text
    assert (await bob.slash("stats", player=ann)).labels == []


async def test_the_calendar_tells_a_missed_a_frozen_and_a_skipped_day_apart(world, ann):
    async def play_on(day):
        world.jump_to(f"2026-01-{day:02} 12:00")
        await ann.play_out(await ann.slash("daily"))

    for day in range(2, 9):
        await play_on(day)
    world.sql(
        "INSERT INTO excused_days (server_id, day_number) "
        "SELECT server_id, max(day_number) + 1 FROM contests"
    )
    await play_on(12)
    # As if a change of zone under format 15 had made the 12th run on through the 13th.
    world.sql(
        """UPDATE servers SET (anchor_date, anchor_number, anchor_starts_at, anchor_ends_at) = (
        SELECT name, day_number, starts_at, ends_at + 86400 FROM contests ORDER BY id DESC),
        anchor_next_date = '2026-01-14'"""
    )
    world.jump_to("2026-01-15 12:00")
    *weeks, legend = (await ann.slash("stats")).text.partition("Sunday\n")[2].split("\n")
    assert [week.replace("🏆", "🟩") for week in weeks] == [
        "▪️▪️▪️▪️🟩🟩🟩",
        "🟩🟩🟩🟩➖🧊⬜",
        "🟩➖⬜",
    ]
    assert legend.endswith("🟩 played · ⬜ missed · 🧊 freeze used · ➖ excused · ▪️ earlier")


async def test_history_says_what_its_numbers_are_and_opens_the_game_without_hex(world, ann):
    classic = await score(ann, 3, "play")
    world.jump_to("2026-01-01 12:00")
    daily = await ann.play_out(await ann.slash("daily"))
    history = await ann.slash("history")
    assert history.private
    assert lines(history)[0] == "🃏 Daily · Thu 1 Jan 2026 · medium"
    assert lines(history)[1].startswith(f"**{full_score(daily.seed)} of 48 cards** · <t:")
    assert lines(history)[3] == "🃏 Classic · ranked"
    assert lines(history)[4].startswith("**3 of 48 cards**")
    assert lines(history)[4].endswith("Given up")
    game = await ann.pick(history, classic.game_id)
    assert "3 of 48" in game.text
    assert classic.seed not in game.text
    assert classic.seed in (await ann.press(game, "Proof")).text


async def test_a_regulars_first_page_has_70_words_at_most_and_others_get_their_own_copy(
    world, ann, bob, admin
):
    await live(world, ann, played(8) + missed(1) + played(1) + gave_up(1) + missed(2) + played(2))
    page = await ann.slash("stats")
    assert all(it in page.text for it in ("Rating", "This season", "streak", "January"))
    assert len([word for word in page.text.split() if re.search(r"\w", word)]) <= 70
    copy = await bob.pick(page, "honours")
    assert (copy.private, "badge" in copy.text, "badge" in page.text) == (True, True, False)
    await admin.slash("server hide", player=ann)
    assert "hidden that player" in (await bob.pick(copy, "classic")).text
    assert (await ann.pick(page, "classic")).private
