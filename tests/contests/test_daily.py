"""The daily game, its secrecy and its streaks."""

import json

import pytest

from bot.engine.records import replay
from bot.engine.seeds import fingerprint
from tests.strategies import best, casual

DAY = 86400


async def test_everyone_in_a_server_gets_one_private_deal_and_other_servers_another(
    world, ann, bob
):
    classic = await ann.make(await ann.slash("play"), "d")
    board = await ann.make(await ann.slash("daily"), "d d")
    assert board.private
    assert "Hint" not in board.labels
    assert (await bob.slash("daily")).seed == board.seed
    assert (await world.person("Cy", world.add_server()).slash("daily")).seed != board.seed
    await world.restart()
    assert (await ann.slash("daily")).moves == "d d"
    assert (await ann.slash("play")).game_id == classic.game_id
    assert "Undo stops at the last deal" in (await ann.press(board, "Undo")).text


async def test_there_is_one_attempt_even_after_giving_up(ann):
    board = await ann.give_up(await ann.slash("daily"))
    again = await ann.slash("daily")
    assert again.game_id == board.game_id
    assert "Deal" not in again.labels
    assert "Streak: 0" in again.text


async def test_difficulty_rises_through_the_week_unless_the_server_fixes_it(world, ann, admin):
    grades = []
    for day in range(5, 12):
        world.jump_to(f"2026-01-{day:02} 12:00")
        grades.append((await ann.slash("daily")).stored.embeds[0]["title"].split()[-1])
    assert grades == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    await admin.slash("server settings", difficulty="hard")
    await world.wait(DAY)
    assert "hard" in (await ann.slash("daily")).text


async def test_the_end_shows_place_and_streak_and_shares_no_card(ann, bob):
    await bob.give_up(await bob.slash("daily"))
    board = await ann.play_out(await ann.slash("daily"))
    assert "**1st** of 2 so far" in board.text
    assert "Streak: **1 day**" in board.text
    shared = await ann.press(board, "Share")
    assert not shared.private
    assert f"Ann scored **{replay(board.seed, casual(board.seed)).score}**" in shared.text
    assert len(shared.text.split("\n")[2]) == 13
    assert not set(shared.text) & set("♣♦♥♠<")
    assert (await bob.press(shared, "Play")).private


async def test_nothing_about_the_deal_is_shown_until_the_close(world, ann, bob, caplog):
    board = await ann.slash("daily")
    seed, promised = board.seed, fingerprint(board.seed)
    assert promised in board.text
    await ann.make(board, best(seed))
    assert board.labels == ["Share", "Standings"]
    for person in (ann, bob):
        assert "sealed" in (await person.slash("verify", game=board.game_id)).text
    assert "sealed" in (await ann.pick(await ann.slash("history"), board.game_id)).text
    ids = [f"{name}:{board.game_id}" for name in ("review", "replay", "line")]
    for custom_id in (*ids, f"step:{board.game_id}:winning:9", "games:1:0"):
        assert not (await ann.press_id(board, custom_id)).stored.embeds
    export = await ann.press(await ann.slash("privacy"), "Export")
    data = (await export.handle.attachments[0].read()).decode()
    assert seed not in data + caplog.text
    assert json.loads(data)["games"][0]["record"] is None

    await world.wait(DAY)
    proof = await bob.slash("verify", game=board.game_id)
    assert all(part in proof.text for part in ("Verified", seed, promised, board.moves))
    assert "Skill" in (await bob.press(proof, "Review")).text


async def test_at_the_close_open_games_score_as_they_stand_and_the_day_is_final(world, ann):
    board = await ann.slash("daily")
    moves = casual(board.seed)[:20]
    await ann.make(board, moves)
    await world.wait(DAY)
    await ann.press(board, "Deal")
    assert "out of time" in board.text
    assert len(board.moves.split()) == 20
    past = await ann.slash("daily", day="Yesterday")
    assert f"Ann · **{replay(board.seed, moves).score}**" in past.text
    assert f"`{board.seed}` → `{fingerprint(board.seed)}`" in past.text

    practice = await ann.press(past, "Play as practice")
    await ann.make(practice, best(practice.seed))
    assert practice.seed == board.seed
    assert (await ann.slash("daily", day="2026/1/1")).text == past.text
    assert await ann.suggestions("daily", "day", "JAN") == {"Thu 1 Jan 2026 · medium": "2026-01-01"}


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        ("2026-01-02", "still to come"),
        ("2025-12-30", "No daily was dealt"),
        ("2025-02-30", "not in the calendar"),
        ("01/02/2026", "year first"),
    ],
)
async def test_a_bad_day_names_its_cause(ann, day, cause):
    assert cause in (await ann.slash("daily", day=day)).text


async def test_a_streak_counts_days_played_to_the_end_and_follows_from_results(world, ann):
    async def streak_line():
        return (await ann.slash("stats")).stored.embeds[0]["description"]

    for _ in range(2):
        await ann.play_out(await ann.slash("daily"))
        await world.wait(DAY)
    assert "**2** (best 2)" in await streak_line()
    world.sql("UPDATE members SET streak = 0, best_streak = 0")
    assert "**3 days**" in (await ann.play_out(await ann.slash("daily"))).text
    await world.wait(2 * DAY)
    assert "**0** (best 3)" in await streak_line()
    assert "Nobody is here" in (await ann.slash("leaderboard", board="streaks")).text


@pytest.mark.parametrize(
    "change",
    [
        {"timezone": "kiritimati"},
        {"timezone": "pago pago"},
        {"hour": 23},
        {"hour": 13},
        {"hour": 1},
    ],
)
async def test_a_new_zone_or_hour_gives_no_second_attempt_and_keeps_the_streak(
    world, ann, admin, change
):
    world.jump_to("2026-01-01 12:00")
    first = await ann.play_out(await ann.slash("daily"))
    await admin.slash("server settings", **change)
    assert (await ann.slash("daily")).game_id == first.game_id
    for days in (2, 3):
        ((closes,),) = world.sql("SELECT max(ends_at) FROM contests")
        await world.wait(until=closes)
        board = await ann.play_out(await ann.slash("daily"))
        assert f"Streak: **{days} days**" in board.text
    assert len(set(world.sql("SELECT seeds FROM contests"))) == 3
    assert len(set(world.sql("SELECT name FROM contests"))) == 3
