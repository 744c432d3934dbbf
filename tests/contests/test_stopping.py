"""Nothing is earned by stopping early, or by not playing at all."""

import pytest

from bot.engine.records import replay
from bot.engine.rules import DEAL, Store, discard_all, play
from bot.services.results.finales import _improvement
from bot.storage.results.season_points import SeasonDay
from tests.contests.steps import DAY, HOUR, lines
from tests.squad import SQUAD


def lost_by_a_last_use(seed):
    """A game of Firing Squad whose last move, which clears nothing, fills the reserve."""
    position, moves = replay(seed, (), SQUAD), []
    while position.stock:
        position, taken = discard_all(play(position, DEAL))
        moves += [DEAL, *taken]
    ends = (Store(column) for column in range(4) if play(position, Store(column)).is_over)
    return [*moves, next(ends)]


async def stop_short(person, board, moves):
    await person.skip_through(board, moves[:-1])


@pytest.fixture
def world(world):
    world.sql("INSERT INTO pool (grade, seed, par) VALUES (?, ?, 5)", SQUAD, "5" * 32)
    return world


@pytest.mark.parametrize("kind", ["tournament", "daily"])
async def test_on_the_same_cards_finishing_ranks_above_stopping(world, ann, bob, admin, kind):
    await admin.slash("server settings", daily_rules=SQUAD)
    cup = kind == "tournament" and await admin.slash(
        "tournament create", name="Cup", deals=1, rules=SQUAD
    )
    boards = [
        await (it.press(cup, "Play") if cup else it.slash("daily")) for it in (ann, bob, admin)
    ]
    moves = lost_by_a_last_use(boards[0].seed)
    await stop_short(bob, boards[1], moves)
    await bob.give_up(boards[1])
    await stop_short(admin, boards[2], moves)
    assert "**1st**" in (await ann.skip_through(boards[0], moves)).text
    await world.wait(DAY)
    ranked = world.sql("SELECT player_id, place, points FROM entries ORDER BY place, player_id")
    assert [row[:2] for row in ranked] == [(ann.id, 1), (bob.id, 2), (admin.id, 2)]
    assert cup or ranked[0][2] > ranked[1][2]
    shown = [
        line for line in lines(await ann.press(boards[0], "@see")) if line[:1] in "🥇🥈" and line
    ]
    assert ["stopped" in line for line in shown] == [False, True, True]
    assert await world.audit() == []


async def test_finishing_wins_a_duel_against_stopping(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob, rules=SQUAD)
    theirs = await bob.press(duel, "Accept")
    moves = lost_by_a_last_use(theirs.seed)
    await stop_short(bob, theirs, moves)
    await bob.give_up(theirs)
    await ann.skip_through(await ann.press(duel, "Play"), moves)
    assert "Playing to the end decided it" in duel.text
    assert dict(world.sql("SELECT player_id, result FROM entries")) == {
        ann.id: "won",
        bob.id: "lost",
    }
    assert await world.audit() == []


async def test_an_opening_discard_that_nobody_pressed_wins_nothing(world, ann, bob):
    seed = next(it for it in (f"{n:032}" for n in range(99)) if replay(it).discards)
    world.sql("DELETE FROM pool")
    world.sql("INSERT INTO pool (grade, seed) VALUES ('medium', ?)", seed)
    await bob.slash("preferences", auto_discard=True)
    duel = await ann.slash("duel", opponent=bob)
    assert (await bob.press(duel, "Accept")).moves
    await world.wait(3 * HOUR)
    assert world.sql("SELECT score, result FROM entries") == [(0, None)] * 2
    assert "Neither played" in duel.text
    assert await world.audit() == []


def test_giving_up_early_in_the_month_earns_no_award_for_improving():
    def days(points, completed):
        return [SeasonDay(0, points, None, False, completed)] * 3

    assert _improvement(days(0, False) + days(500, True)) == 0
    assert _improvement(days(200, True) + days(500, True)) == 30
