from random import Random
from statistics import mean, median, stdev

import pytest

from flashdown.bots.levels import LEVELS, PROFILES


@pytest.mark.parametrize(("level", "centre"), [("easy", 600), ("normal", 420), ("hard", 300)])
def test_race_times_vary_around_the_levels_figure(level, centre):
    random = Random(1)
    times = [PROFILES[level].reaction_time(random) for _ in range(2000)]
    assert median(times) == pytest.approx(centre, rel=0.03)
    assert stdev(times) > centre / 10
    assert 100 < min(times) < max(times) <= 1000


def test_bots_think_for_about_a_second_and_harder_ones_less():
    random = Random(1)
    easy, normal, hard = (mean(PROFILES[level].thinking_time(random) for _ in range(200)) for level in LEVELS)
    assert 1500 > easy > normal > hard > 700
