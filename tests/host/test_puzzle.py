"""aces-up puzzle."""

import pytest

from bot.engine.puzzles import winning_line
from bot.engine.records import format_moves, replay, verify


@pytest.mark.sweep
@pytest.mark.parametrize("level", [1, 2, 3])
def test_each_line_leads_to_an_ending_that_can_be_won(aces_up, level):
    status, out, _ = aces_up("puzzle", "--level", level, "--count", 2)
    assert (status, len(set(out.splitlines()))) == (0, 2)
    for record in out.splitlines():
        found = verify(record)
        start = replay(found.seed, found.moves)
        assert (found.status, start.deals_left) == ("unfinished", level)
        assert verify(f"{record} {format_moves(winning_line(start))}").status == "won"


@pytest.mark.parametrize("option", [("--level", 0), ("--level", 4), ("--count", "many")])
def test_a_bad_option_is_named(aces_up, option):
    status, out, err = aces_up("puzzle", *option)
    assert (status, out) == (2, "")
    assert option[0] in err.splitlines()[-1]
