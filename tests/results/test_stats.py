"""/stats and /history."""

import pytest

from bot.engine.account import account
from bot.engine.coach import autoplay
from bot.engine.records import parse_moves
from tests.contests.steps import (
    fields,
    full_score,
    lines,
    score,
)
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
    accuracies = []
    for number in range(10):
        board = await ann.slash("play")
        if (number >= 5) == improving:
            await ann.make(board, autoplay(board.seed))
        else:
            await ann.give_up(board)
        accuracies.append(account(board.seed, parse_moves(board.moves)).accuracy)
    before, recent = int(sum(accuracies[:5]) / 5), int(sum(accuracies[5:]) / 5)
    assert lines(await ann.slash("stats")) == [
        f"🎯 Accuracy: **{recent}%** over the last 5 ranked games · {trend} from {before}%"
    ]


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
