"""/stats and /history."""

from statistics import fmean

import pytest

from bot.engine.coach import autoplay
from bot.engine.records import parse_moves
from tests.contests.steps import (
    fields,
    full_score,
    lines,
    score,
)
from tests.play.scenes import choices_of
from tests.strategies import best


async def test_a_newcomers_statistics_have_no_empty_rows(ann):
    await score(ann, 2, "play")
    stats = await ann.slash("stats")
    assert list(fields(stats)) == ["Ranked games"]
    assert not set(stats.text) & set("🔥🥇🥈🥉⚔")


async def test_the_calendar_and_the_difficulties_show_this_months_dailies(world, ann):
    await ann.play_out(await ann.slash("daily"))
    world.jump_to("2026-01-03 12:00")
    await score(ann, 2)
    for day in range(5, 20):
        world.jump_to(f"2026-01-{day:02} 12:00")
        board = await ann.slash("daily")
        if (await ann.make(board, best(board.seed))).text.count("You won"):
            break
    shown = fields(await ann.slash("stats"))
    first, *later = (row for row in shown["Dailies · January 2026"].split("\n") if " " not in row)
    assert first == "▪️▪️▪️🟩⬜🟨⬜"
    assert "".join(later) == "🟩" * (day - 5) + "🏆"
    grades = ["medium", "hard", *(["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2) * 3][: day - 2]
    assert shown["By difficulty"].split("\n") == [
        f"{grade}: **{int(grade == grades[-1])}** won of {grades.count(grade)}"
        for grade in ("easy", "medium", "hard")
    ]
    world.jump_to("2026-02-01 12:00")
    assert not any("Dailies" in name for name in fields(await ann.slash("stats")))


@pytest.mark.parametrize(("improving", "trend"), [(True, "📈 up"), (False, "📉 down")])
async def test_accuracy_is_averaged_and_compared_with_the_games_before(ann, improving, trend):
    games = []
    for number in range(10):
        board = await ann.slash("play")
        if (number >= 5) == improving:
            await ann.make(board, autoplay(board.seed))
        else:
            await ann.give_up(await ann.make(board, "d d d d"))
        games.append(choices_of(board.seed, parse_moves(board.moves)))
    await ann.give_up(await ann.slash("play"))  # with no choice made, so nothing to judge
    before, recent = (int(fmean(it.accuracy for it in part)) for part in (games[:5], games[5:]))
    made = f"{sum(it.best for it in games[5:])} of {sum(it.choices for it in games[5:])}"
    counted, accuracy, note, *_ = lines(await ann.slash("stats"))
    assert counted == f"🎯 Best moves in the last 5 ranked games: **{made}**"
    assert accuracy == f"Accuracy: **{recent}%** · {trend} from {before}%"
    assert note.endswith("falls to 81% if mistakes cost one card, or 36% if they cost five.*")


async def test_stopping_early_costs_no_accuracy_and_a_mistake_leads_to_the_quiz(ann, bob):
    board = await ann.slash("play")
    await ann.give_up(await ann.make(board, autoplay(board.seed)[:40]))
    stats = await ann.slash("stats")
    assert "Accuracy: **100%**" in stats.text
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
    *weeks, legend, _ = fields(await ann.slash("stats"))["Dailies · January 2026"].split("\n")
    assert [week.replace("🏆", "🟩") for week in weeks] == [
        "▪️▪️▪️▪️🟩🟩🟩",
        "🟩🟩🟩🟩➖🧊⬜",
        "🟩➖⬜▪️",
    ]
    assert legend.endswith("🟩 played · ⬜ missed · 🧊 covered by a freeze · ➖ skipped or excused")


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
