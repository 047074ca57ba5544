"""The schedule, the ratings and the tables, with no processes."""

from collections import Counter
from itertools import combinations
from math import log, sqrt
from random import Random

import pytest
from rich.console import Console

from flashdown import Rules
from flashdown.lab.tournament.bot_process import BotLimits
from flashdown.lab.tournament.entrants import Entrant
from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.ratings import fit
from flashdown.lab.tournament.schedule import MOST_SEATINGS, schedule
from flashdown.lab.tournament.standings import standings
from flashdown.lab.tournament.tables import as_text
from flashdown.lab.tournament.tally import Tally


@pytest.mark.parametrize("sides", range(2, 11))
def test_everyone_has_every_place_equally_often_in_a_schedule_of_bounded_size(sides):
    for entrants in (sides, sides + 1, 22, 60):
        seatings = schedule(entrants, sides)
        places = Counter(each for seating in seatings for each in enumerate(seating))
        assert len(places) == entrants * sides
        assert len(set(places.values())) == 1
        assert places[0, 0] * sides <= MOST_SEATINGS
        assert {len(set(seating)) for seating in seatings} == {sides}


@pytest.mark.parametrize(("entrants", "rivals"), [(2, 1), (21, 20), (22, 20), (100, 20)])
def test_at_two_seats_each_rival_is_met_once_from_each_side(entrants, rivals):
    seatings = schedule(entrants, 2)
    assert len(set(seatings)) == len(seatings) == entrants * rivals
    assert {seating[::-1] for seating in seatings} == set(seatings)


def test_odds_of_ten_to_one_are_400_points():
    (first, margin), (second, _) = fit({(0, (0, 1)): 10_000, (1, (0, 1)): 1000}, [0, 1])
    assert (first, second) == pytest.approx((1900, 1500), abs=0.1)
    assert margin == pytest.approx(1.96 * 400 / log(10) * sqrt(1 / 10_000 + 1 / 1000), rel=0.01)


@pytest.mark.parametrize("count", [1, 10**6])
def test_winning_or_losing_everything_gives_finite_ratings_in_order(count):
    found = fit({(one, (one, other)): count for one, other in combinations(range(8), 2)}, [1] * 8)
    assert found == sorted(found, reverse=True)
    assert all(abs(rating) < 20_000 and 0 < margin < 2000 for rating, margin in found)


@pytest.mark.parametrize("sides", [2, 4])
def test_the_intervals_hold_the_true_ratings_95_times_in_100(sides):
    luck, truth, held = Random(1), [1350, 1450, 1500, 1550, 1650], []
    for _ in range(200):
        wins = Counter(
            (winner, table)
            for table in combinations(range(5), sides)
            for winner in luck.choices(table, [10 ** (truth[each] / 400) for each in table], k=100)
        )
        found = fit(wins, [1] * 5)
        held += [abs(rating - true) <= margin for (rating, margin), true in zip(found, truth, strict=True)]
    assert 0.93 < sum(held) / len(held) < 0.97


@pytest.mark.parametrize(("entrants", "tables"), [(8, 2), (25, 4)])
def test_the_tables_fit_80_columns_with_no_figure_cut(entrants, tables):
    names = [f"an_entrant_with_a_very_long_name_{number}" for number in range(entrants)]
    plan = Plan(Rules("classic"), tuple(map(Entrant, names)), 2, 1, 1, BotLimits(1, 1))
    tally, console = Tally(), Console(width=80)
    for table in schedule(entrants, 2):
        tally.count_round(table, (), min(table))
    with console.capture() as shown:
        console.print(*as_text(standings(plan, tally), 80))
    assert (shown.get().count(" ──"), "…" in shown.get()) == (tables, False)
    assert shown.get().split().count("100") == len(schedule(entrants, 2)) // 2
