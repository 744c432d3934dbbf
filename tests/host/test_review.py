"""`aces-up review`."""

import json

import pytest

from bot.engine.coach import autoplay
from bot.engine.records import format_record, verify
from tests.strategies import casual


@pytest.fixture
def review(aces_up, home):
    def run(*records):
        (home / "games.txt").write_text("\n".join(records))
        status, printed, _ = aces_up("review", "games.txt")
        return status, [json.loads(line) for line in printed.splitlines()]

    return run


def test_each_record_gets_an_analysis_that_adds_up(review):
    records = [format_record(seed, casual(seed)) for seed in ("2", "7")]
    status, analyses = review(*records, "1 2 d")
    assert status == 0
    assert [found["seed"] for found in analyses] == ["2", "7", "1"]
    for record, found in zip([*records, "1 2 d"], analyses, strict=True):
        assert found["score"] == verify(record).number
        assert found["expected"] + found["luck"] - found["lost"] == pytest.approx(found["score"])
        assert sum(choice["lost"] for choice in found["choices"]) == pytest.approx(found["lost"])
        assert 0 < found["accuracy"] < 100


def test_the_coachs_game_is_flawless(review):
    _, (found,) = review(format_record("2", autoplay("2")))
    assert (found["lost"], found["accuracy"], found["choices"]) == (0, 100, [])


def test_dealing_over_a_discard_is_charged_to_that_move(review):
    _, (found,) = review("1 d")
    assert (found["choices"][0]["move"], found["choices"][0]["better"]) == (1, "2")


def test_an_illegal_record_fails_the_run_and_the_others_are_still_reviewed(review):
    status, (bad, good) = review("1 2 2", "1 2")
    assert status == 1
    assert bad["error"].startswith("illegal 2")
    assert good["score"] == 1


def test_a_missing_file_is_named_without_a_trace(aces_up):
    status, printed, complaint = aces_up("review", "nowhere.txt")
    assert (status != 0, printed) == (True, "")
    assert "nowhere.txt" in complaint
    assert "Traceback" not in complaint
