"""Ids that no button of ours could have."""

import pytest

from bot.ui.routes import ROUTES

IMPOSSIBLE = [
    "from-the-future",
    "deal:1",
    "deal:x:y",
    "deal:1:0:0",
    "deal:-1:0",
    f"deal:{2**63}:0",
    "deal:\u0661:0",
    "col:1:0:4:-",
    "col:1:0:0:9",
    "col:1:0:0:x",
    "gap:1:0:5",
    "auto:1:0:2",
    "play:brutal",
    "play:0",
    "swap:1:nonsense:0",
    "step:1:sideways:0",
    "page:1:nothing:0",
    f"page:1:wins:{2**62}",
    f"history:{2**62}",
    "board:1:nothing",
    "prefer:colour:1",
]


async def test_an_id_with_an_impossible_value_is_answered_and_changes_nothing(ann):
    board = await ann.slash("play")
    for custom_id in IMPOSSIBLE:
        assert "no longer works" in (await ann.press_id(board, custom_id)).text, custom_id
    assert board.moves == ""


@pytest.mark.parametrize("name", ["see", "enter", "accept", "review", "share", "verify"])
async def test_a_possible_id_of_nothing_stored_is_refused_without_a_trace(ann, name):
    answer = await ann.press_id(await ann.slash("play"), f"{name}:{2**63 - 1}")
    assert "not stored" in answer.text or "no game" in answer.text


async def test_every_declared_route_has_a_handler(world):
    assert [name for name, route in ROUTES.items() if not hasattr(route, "handle")] == []
