from collections import Counter
from random import Random
from statistics import fmean

import pytest

from bot.engine.reference import reference_scores
from bot.engine.season import BEST_DAYS, day_points, season_points
from tests.engine.games import shuffles


@pytest.mark.parametrize(
    ("score", "others", "points"),
    [
        (48, [40, 41, 47], 1000),
        (3, [40, 41, 47], 0),
        (48, [48, 48, 48], 500),
        (41, [40, 41, 47, 48], 375),
        (42, [40, 41, 47], 667),
        (41, [41, *[48] * 7], 63),
    ],
)
def test_points_are_the_share_of_the_others_beaten_with_ties_as_half(score, others, points):
    assert day_points(score, Counter([score, *others])) == points


def test_a_day_hands_out_500_points_a_head_and_more_for_a_higher_score():
    random = Random(1)
    for size in range(2, 60):
        scores = sorted(random.choices(range(38, 49), k=size))
        points = [day_points(score, Counter(scores)) for score in scores]
        assert points == sorted(points)
        assert len(set(points)) == len(set(scores))
        assert abs(fmean(points) - 500) <= 0.5


@pytest.mark.parametrize("field", [{}, {40: 1}, {41: 3}, {40: 0, 41: 3}])
def test_a_field_without_the_player_or_without_others_is_refused(field):
    with pytest.raises(ValueError, match="field"):
        day_points(40, field)


def test_only_the_best_twenty_days_count():
    assert season_points([]) == 0
    assert season_points(iter([300, 0, 1000])) == 1300
    assert season_points([100] * 11 + [900] * BEST_DAYS) == 18_000


def test_a_lone_player_gets_points_that_tell_a_good_score_from_a_poor_one():
    def average(score):
        fields = (Counter([score, *reference_scores(seed)]) for seed in shuffles(100))
        return fmean(day_points(score, field) for field in fields)

    assert average(30) + 200 < average(38) < average(46) - 200


@pytest.mark.parametrize(
    ("seed", "scores"),
    [
        ("1", (31, 37, 38, 35, 40)),
        ("2", (38, 45, 46, 48, 48)),
        ("829", (35, 42, 43, 44, 43)),
        ("f5b165224a58b791df6af1d8303e61cd", (27, 29, 28, 22, 29)),
        ("c4bb86c3d1c427103c344c4189eb2f1e", (40, 40, 45, 44, 44)),
    ],
)
def test_the_reference_players_never_change(seed, scores):
    assert reference_scores(seed) == scores


def test_the_reference_players_run_from_weak_to_good():
    totals = [sum(scores) for scores in zip(*map(reference_scores, shuffles(1000)), strict=True)]
    assert totals == [34303, 36040, 37485, 38104, 38123]
    assert totals == sorted(totals)
