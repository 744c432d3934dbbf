"""Comparing players: who shares an award, and what the better games chose."""

import pytest

from bot.engine.rules import DEAL
from bot.engine.variants import Variant
from bot.services.daily import turning_points
from tests.contests.steps import fields, turn_on
from tests.habits import DAY, finish_daily


@pytest.mark.parametrize("majority", ["d", "2"])
def test_the_move_shown_is_the_majoritys_even_if_the_best_game_made_another(majority):
    """Number 1 opens with a discard from the second column."""
    minority = "2" if majority == "d" else "d"
    found = turning_points.compare("1", Variant.CLASSIC, minority, [minority, majority, majority])
    assert (found.made, found.move == DEAL, found.agreeing) == (0, majority == "d", 2)


@pytest.mark.sweep
@pytest.mark.parametrize("tied", [3, 4])
async def test_three_share_an_award_and_four_do_not(world, ann, tied):
    """The others play alike and lose to Ann, who has a day more but no longer a streak."""
    world.jump_to("2026-01-27 12:00")
    await turn_on(world)
    others = [world.person(f"P{number}") for number in range(tied)]
    for people in ([ann], [], *[[ann, *others]] * 3):
        for person in people:
            await finish_daily(person)
        await world.wait(DAY)
    (finale,) = (post for post in world.posts() if "is the champion" in post.text)
    awards = fields(finale).get("Best of the rest", "")
    assert [person.name in awards for person in others] == [tied == 3] * tied
