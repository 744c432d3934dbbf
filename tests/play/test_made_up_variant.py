"""A new variant is a row in the table: nothing else has to know its name."""

import pytest

from bot.engine import coaches
from bot.engine.records import verify
from bot.engine.variants import VARIANTS, Ruleset, Variant

NAME = "made-up"


@pytest.fixture(params=list(Variant), autouse=True)
def made_up(request, monkeypatch):
    """With a reserve and without, and with no analysis either way."""
    model = VARIANTS[request.param]
    row = Ruleset(
        title="Moonlight",
        choice="Moonlight",
        record_prefix="moon:",
        has_reserve=model.has_reserve,
    )
    monkeypatch.setitem(VARIANTS, NAME, row)
    monkeypatch.setitem(Variant._value2member_map_, NAME, NAME)  # as if it were a member
    return row


async def test_it_has_its_own_title_record_and_statistics_and_play_again_keeps_it(
    world, ann, made_up
):
    board = await ann.slash("play", rules=NAME)
    assert "Moonlight · ranked" in board.text
    assert ("reserve" in board.routes) == made_up.has_reserve

    ending = await ann.give_up(await ann.make(board, "d"))
    assert "Given up" in ending.text
    assert "review" not in ending.routes
    record = f"moon:{ending.seed} d"
    assert record in (await ann.slash("verify", game=ending.game_id)).text
    assert verify(record).variant == NAME
    assert "Moonlight: ranked games, dailies and contests\n**1 game**" in await ann.stats()

    assert "Moonlight · ranked" in (await ann.press(ending, "New game")).text
    assert await world.audit() == []


async def test_its_coach_hints_and_plays_it_to_the_end(world, ann, made_up):
    board = await ann.slash("play", deal="1", rules=NAME)
    assert "💡" in (await ann.press(board, "Hint")).text
    await ann.make(board, coaches.autoplay(made_up, "1"))
    assert "Practice · Moonlight" in (await ann.press(board, "Same cards")).text
    assert await world.audit() == []


async def test_it_can_be_duelled_and_played_in_a_tournament(world, ann, bob, admin):
    challenge = await ann.slash("duel", opponent=bob, rules=NAME)
    assert "1 game of Moonlight" in challenge.text
    await bob.give_up(await bob.press(challenge, "Accept"))
    assert "A draw" in (await ann.give_up(await ann.press(challenge, "@enter"))).text

    announcement = await admin.slash("tournament create", name="Cup", rules=NAME)
    assert "Cup · Moonlight" in (await ann.press(announcement, "@enter")).text
    assert await world.audit() == []
