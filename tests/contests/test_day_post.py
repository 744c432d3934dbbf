"""What the morning post says, and what each player learns from it."""

import pytest

from bot.engine.coach import autoplay
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import DEAL
from bot.engine.seeds import fingerprint
from tests.contests.steps import (
    DAY,
    FANCY,
    crowd,
    fields,
    lines,
    moves_to,
    score,
    stop_at,
    turn_on,
)
from tests.habits import finish_daily
from tests.play.scenes import choices_of


def accuracy(board):
    return choices_of(board.seed, parse_moves(board.moves)).accuracy


async def test_the_post_opens_with_a_headline_and_proof_is_behind_results(world):
    await turn_on(world)
    people = [world.person(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    for person in people[:4]:
        await stop_at(person, await person.press(world.posts()[0], "Play"), 3)
    yesterday = await score(people[4], 1)
    await world.wait(DAY)
    first, second = world.posts()
    assert len(second.stored.embeds) == 1
    assert second.text.startswith("Daily · Fri 2 Jan 2026\n**🧱 The cards beat all 5 players**")
    assert "Proof" not in second.labels
    assert list(fields(second)) == [
        "Yesterday",
        "Season points",
        "Today's shuffle is medium",
    ]
    assert fields(second)["Yesterday"] == "🥇 Ann, Bob, Cy and Di · **3**"
    assert fingerprint(yesterday.seed)[:16] in first.text
    results = await people[0].press(second, "Results")
    assert yesterday.seed in (await people[0].press(results, "Proof")).text
    today = await people[0].press(second, "Play")
    assert fingerprint(today.seed)[:16] in second.text


@pytest.mark.parametrize(
    ("tied", "cards", "line"),
    [
        (5, 48, "🥇 P0, P1, P2, P3 and P4 · **48** 🏆"),
        (6, 40, "🥇 P0, P1, P2, P3, P4 and P5 · **40**"),
        (12, 48, "🥇 P0, P1, P10, P11, P2, P3, P4, P5, P6, P7, P8 and P9 · **48** 🏆"),
    ],
)
async def test_winners_are_named_even_in_a_tie_and_the_rest_are_behind_a_button(
    world, ann, tied, cards, line
):
    await turn_on(world)
    await score(ann, 1)
    crowd(world, 1, [f"P{n}" for n in range(tied)], cards, cards == 48, 1)
    await world.wait(DAY)
    post = world.posts()[-1]
    assert fields(post)["Yesterday"] == line
    named = await ann.press(post, "Results")
    assert named.text.count("🥇 P") == min(tied, 10)


@pytest.mark.parametrize("tied", [5, 200])
async def test_tied_names_in_a_decorative_alphabet_fit_the_post(world, ann, tied):
    await turn_on(world)
    crowd(world, 1, [FANCY] * tied, 48, 1, 1)
    await world.wait(until="2026-01-05 00:00")
    await world.wait()
    assert f"{FANCY} and {tied - 1} more" in world.posts()[1].text
    assert f"{tied} players" in (await ann.press(world.posts()[1], "@see")).text


async def test_a_months_end_is_left_to_its_finale_and_a_weeks_has_no_sums(world, ann):
    world.jump_to("2026-01-31 12:00")
    await turn_on(world)
    for _ in range(3):
        await finish_daily(ann)
        await world.wait(DAY)
    assert [list(fields(post))[:-1] for post in world.posts()[1:] if "Daily" in post.text] == [
        ["Yesterday"],
        ["Yesterday", "Season points"],
        ["Yesterday", "Season points"],
    ]


async def test_accuracy_orders_a_tie_and_names_the_most_accurate_but_the_place_is_shared(
    world, ann, bob
):
    admin = await turn_on(world)
    cup = await admin.slash("tournament create", name="Cup", deals=1)
    expected = []
    for start in (cup, world.posts()[0]):
        boards = {"Ann": await ann.press(start, "Play"), "Bob": await bob.press(start, "Play")}
        seed = boards["Ann"].seed
        discards = {n: it for n in range(13) if (it := replay(seed, [DEAL] * n).discards)}
        for person, deals in ((ann, max(discards)), (bob, sorted(discards)[1])):
            moves = f"{'d ' * deals}{discards[deals][0] + 1}"
            await person.give_up(await person.make(boards[person.name], moves))
        accuracies = {name: accuracy(board) for name, board in boards.items()}
        assert accuracies["Ann"] != accuracies["Bob"]
        expected.append(
            (sorted(accuracies, key=accuracies.get, reverse=True), max(accuracies.values()))
        )
    assert any(order == ["Bob", "Ann"] for order, _ in expected), "not only the alphabet"
    await world.wait(DAY)
    podium, morning = sorted(world.posts()[1:], key=lambda post: "Daily" in post.text)
    for post, ((first, second), best) in zip((podium, morning), expected, strict=True):
        assert f"🥇 {first} and {second} · **1**" in post.text
        if post is podium:
            assert f"Most accurate in first place: {first} ({int(best)}%)" in post.text
        standings = lines(await admin.press(post, "@see"))[-2:]
        assert [line.split(" · ")[0] for line in standings] == [f"🥇 {first}", f"🥇 {second}"]


async def test_my_game_compares_a_daily_and_finds_where_the_better_ones_differed(world, ann, bob):
    await turn_on(world)
    cy, board = world.person("Cy"), await ann.slash("daily")
    seed = board.seed
    shared = moves_to(seed, 4)[:-1]
    await ann.give_up(await ann.make(board, [*shared, DEAL]))
    await score(bob, 8)
    await score(cy, 6)
    await world.wait(DAY)
    post = world.posts()[-1]

    async def my_game(person):
        return await person.press(await person.press(post, "Results"), "My game")

    own = await my_game(ann)
    assert own.private
    assert "Your score: **3** · **3rd** of 3" in own.text
    assert f"The coach scored **{replay(seed, autoplay(seed)).score}**" in own.text
    assert "The cards were" not in own.text
    assert "This server's scores" in fields(own)
    own = await ann.press(own, "Better games")
    assert "2 of the 2 who did better chose: **Discard" in own.text
    retry = await ann.press(own, "Try from there")
    assert (retry.seed, retry.moves) == (seed, format_moves(shared))
    assert "Practice" in retry.text

    best = await my_game(bob)
    assert "Better games" not in best.labels
    assert "Nobody listed here did better" in (await bob.press_id(best, "parting:1")).text
    assert "did not play" in (await my_game(world.person("Di"))).text
