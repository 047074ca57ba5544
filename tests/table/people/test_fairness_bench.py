import pytest

from bench.fairness import REFLEXES, share, simulate

pytestmark = pytest.mark.slow


def shares(tables, accepts):
    results = simulate(tables, accepts, seed=1)
    return [share(results, reflex)[0] for reflex in REFLEXES]


@pytest.mark.everywhere
def test_left_alone_the_quick_crush_the_slow():
    quick, middling, slow = shares(12, accepts=False)
    assert quick > 0.5 > middling > 0.15 > slow


def test_evened_up_each_wins_about_a_third():
    # Wider than the target, as 240 rounds cannot tell a share to better than 6 points.
    assert shares(24, accepts=True) == pytest.approx([1 / 3] * 3, abs=0.08)


def test_the_interval_comes_from_the_spread_between_tables():
    assert share([{300: 2}, {300: 4}], 300) == pytest.approx((0.3, 0.196))
