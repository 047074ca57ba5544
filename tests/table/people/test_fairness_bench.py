from itertools import islice

import pytest

from bench.fairness import FAMILY, RACERS, share, simulate, single_rounds

pytestmark = pytest.mark.slow


def shares(tables, remedy, group=RACERS, edition="showdown"):
    results = list(islice(simulate(single_rounds(edition), group, remedy, seed=1), tables))
    return [share(results, each.reflex)[0] for each in group]


@pytest.mark.everywhere
def test_left_alone_the_quick_crush_the_slow():
    quick, middling, slow = shares(12, "none")
    assert quick > 0.5 > middling > 0.15 > slow


def test_evened_up_each_wins_about_a_third():
    # Wider than the target, as 240 rounds cannot tell a share to better than 6 points.
    assert shares(24, "even_up") == pytest.approx([1 / 3] * 3, abs=0.08)


@pytest.mark.everywhere
@pytest.mark.parametrize("edition", ["flash", "showdown"])
def test_with_one_tap_a_child_wins_her_share(edition):
    child, *_ = shares(60, "child", FAMILY, edition)
    assert 0.25 <= child <= 0.4


def test_the_interval_comes_from_the_spread_between_tables():
    assert share([{300: 2}, {300: 4}], 300) == pytest.approx((0.3, 0.196))
