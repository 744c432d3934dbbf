"""The daily game, its secrecy and its streaks."""

import json

import pytest

from bot.engine.records import replay
from bot.engine.seeds import fingerprint
from tests.contests.steps import (
    DAY,
    fields,
)
from tests.strategies import best, casual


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
    assert "Only a daily played to its end counts for a streak" in again.text


async def test_difficulty_rises_through_the_week_unless_the_server_fixes_it(world, ann, admin):
    grades = []
    for day in range(5, 12):
        world.jump_to(f"2026-01-{day:02} 12:00")
        grades.append((await ann.slash("daily")).stored.embeds[0]["title"].split()[-1])
    assert grades == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    await admin.slash("server settings", difficulty="hard")
    await world.wait(DAY)
    assert "hard" in (await ann.slash("daily")).text


async def test_nothing_about_the_deal_is_shown_until_the_close(world, ann, bob, caplog):
    board = await ann.slash("daily")
    seed, promised = board.seed, fingerprint(board.seed)
    assert promised[:16] not in board.text
    assert promised in (await ann.press(board, "Proof")).text
    board = await ann.slash("daily")
    await ann.make(board, best(seed))
    assert board.labels[:3] == ["Share", "Review", "More"]
    await ann.press(board, "More")
    assert "Standings" in board.labels
    assert "Same cards" not in board.labels
    for person in (ann, bob):
        assert "sealed" in (await person.slash("verify", game=board.game_id)).text
    own = await ann.pick(await ann.slash("history"), board.game_id)
    assert "open at the close" in (await ann.press(own, "Proof")).text
    sealed = [f"line:{board.game_id}", f"step:{board.game_id}:winning:9", "games:1:0", "mine:1"]
    for custom_id in sealed:
        assert not (await ann.press_id(board, custom_id)).stored.embeds, custom_id
    theirs = await bob.slash("privacy")
    for custom_id in (*sealed, *(f"{n}:{board.game_id}" for n in ("review", "replay", "verify"))):
        assert not (await bob.press_id(theirs, custom_id)).stored.embeds, custom_id
    export = await ann.press(await ann.slash("privacy"), "Export")
    data = (await export.handle.attachments[0].read()).decode()
    assert seed not in data + caplog.text
    assert json.loads(data)["games"][0]["record"] is None

    await world.wait(DAY)
    proof = await bob.slash("verify", game=board.game_id)
    assert all(part in proof.text for part in ("Verified", seed, promised, board.moves))
    assert "Best move in" in (await bob.press(proof, "Review")).text


async def test_at_the_close_open_games_score_as_they_stand_and_the_day_is_final(world, ann):
    board = await ann.slash("daily")
    moves = casual(board.seed)[:20]
    await ann.make(board, moves)
    await world.wait(DAY)
    await ann.press(board, "Deal")
    assert "Out of time" in board.text
    assert len(board.moves.split()) == 20
    past = await ann.slash("daily", day="Yesterday")
    assert f"Ann · **{replay(board.seed, moves).score}**" in past.text
    proof = await ann.press(past, "Proof")
    assert fields(proof) == {"Fingerprint": f"`{fingerprint(board.seed)}`\nSeed: `{board.seed}`"}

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
        ("05/06/2025", "year first"),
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


@pytest.mark.sweep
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
