"""The costliest habit in /stats."""

import pytest

from bot.engine.coach import autoplay
from bot.engine.habits import HABITS
from bot.engine.records import replay
from bot.engine.rules import DEAL, discard_all
from bot.services.results import habits
from cogs.results.habit import NAMES

HEADING = (
    "Costliest habit in {} recent ranked games: **dealing while a card could still be discarded**"
)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine, the worker may be late."""
    monkeypatch.setattr(habits, "MOST_SECONDS", 30)


async def only_deal(person, games):
    for _ in range(games):
        board, deals = await person.slash("play"), [DEAL] * 12
        await person.make(board, deals + discard_all(replay(board.seed, deals))[1])


def test_every_habit_has_a_name():
    assert set(NAMES) == set(HABITS)


async def test_a_mistake_in_three_games_is_named_with_its_cost(world, ann, bob, monkeypatch):
    await only_deal(ann, 2)
    await ann.give_up(await ann.make(await ann.slash("play"), [DEAL] * 4))
    assert "habit" not in (await ann.slash("stats")).text
    await only_deal(ann, 1)
    for stats in (await ann.slash("stats"), await bob.slash("stats", player=ann)):
        assert f"{HEADING.format(3)}\nCards lost to it per game: " in stats.text
    assert "habit" not in (await bob.slash("stats")).text

    monkeypatch.setattr(habits, "MOST_SECONDS", 0)
    hurried = (await ann.slash("stats")).text
    assert "habit" not in hurried
    assert "Ranked games" in hurried


@pytest.mark.sweep
async def test_a_habit_that_has_stopped_is_getting_better(ann):
    await only_deal(ann, 5)
    for _ in range(5):
        board = await ann.slash("play")
        await ann.make(board, autoplay(board.seed))
    assert (
        f"{HEADING.format(10)}\nGetting better. Cards lost to it per game: 0, down from "
        in (await ann.slash("stats")).text
    )
