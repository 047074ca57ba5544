"""The schedule, the ratings and the standings, with no processes."""

from collections import Counter
from itertools import combinations
from math import log, sqrt
from random import Random

import pytest

from flashdown import Rules
from flashdown.lab.tournament.contest import Contest
from flashdown.lab.tournament.plan import MOST_SEATINGS, ContestPlan, schedule
from flashdown.lab.tournament.ratings import fit
from flashdown.lab.tournament.referee import Forfeit, Outcome, SeatingResult, Trial
from flashdown.lab.tournament.results import standings
from flashdown.user_bots.finding import BotSource
from flashdown.user_bots.process import BotLimits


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
    (first, margin), (second, _) = fit([{(0, (0, 1)): 10_000, (1, (0, 1)): 1000}], [0, 1])
    assert (first, second) == pytest.approx((1900, 1500), abs=0.1)
    assert margin == pytest.approx(1.96 * 400 / log(10) * sqrt(1 / 10_000 + 1 / 1000), rel=0.01)


@pytest.mark.parametrize("count", [1, 10**6])
def test_winning_or_losing_everything_gives_finite_ratings_in_order(count):
    found = fit([{(one, (one, other)): count for one, other in combinations(range(8), 2)}], [1] * 8)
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
        found = fit([wins], [1] * 5)
        held += [abs(rating - true) <= margin for (rating, margin), true in zip(found, truth, strict=True)]
    assert 0.93 < sum(held) / len(held) < 0.97


def test_the_intervals_hold_where_a_deal_suits_an_entrant_against_every_rival():
    luck, held = Random(1), []
    for _ in range(40):
        suits = [[luck.random() for _ in range(8)] for _ in range(50)]
        pairs = list(combinations(range(8), 2))
        deals = [Counter((max(pair, key=deal.__getitem__), pair) for pair in pairs) for deal in suits]
        held += [abs(rating - 1500) <= margin for rating, margin in fit(deals, [1] * 8)]
    assert 0.92 < sum(held) / len(held) < 0.98


def standings_of(names, outcomes, broken=(), seatings=None):
    """`outcomes` gives those of a seating, each with its count."""
    bots = {name: BotSource(name) for name in sorted([*names, *broken])}
    plan = ContestPlan(Rules("classic"), bots, (), (), 2, 10, 1, BotLimits())
    trials = [Trial(name, True, 1, []) for name in names]
    trials += [Trial(name, False, 1, [Forfeit(name, "failed to load", "failed to load")]) for name in broken]
    played = enumerate(Contest(plan, trials).seatings[:seatings])
    results = [
        SeatingResult(number, seating, [each for each, count in outcomes(seating) for _ in range(count)], [])
        for number, seating in played
    ]
    return standings(Contest(plan, [*trials, *results]))


def first_by_name_wins_most(seating):
    return [(Outcome(min(seating), ()), 6), (Outcome(max(seating), ()), 3), (Outcome(None, ()), 1)]


@pytest.mark.parametrize("working", [2, 20, 25])
def test_broken_entrants_come_last_and_change_nobodys_figures(working):
    names, broken = [f"{number:02}" for number in range(working)], [f"{number:02}x" for number in range(10)]
    alone, among = (standings_of(names, first_by_name_wins_most, each) for each in ((), broken))
    assert (among.ranking, among.head_to_head) == (alone.ranking, alone.head_to_head)
    assert [(each.name, each.broken) for each in among.unranked] == [(name, True) for name in broken]


def test_equal_results_share_a_place_and_rounds_with_no_winner_are_counted():
    def outcomes(seating):
        even = [(Outcome(seating[0], ()), 9), (Outcome(None, ()), 1)]
        return even if set(seating) == {"b", "c"} else first_by_name_wins_most(seating)

    found = standings_of("abcd", outcomes)
    assert [(each.place, each.name) for each in found.ranking] == [(1, "a"), (2, "b"), (2, "c"), (4, "d")]
    assert (found.rounds_played, found.no_winner, found.ranking[0].no_winner) == (120, 12, 6)


@pytest.mark.parametrize("crashes", [{("c", "a")}, {("c", "a"), ("d", "c")}])
def test_a_round_that_nobody_played_lowers_whoever_forfeited_it_and_lifts_nobody(crashes):
    """Each seating has four even rounds, and six more that have no winner or are lost unplayed."""

    def outcomes(seating):
        rest = Outcome(None, seating[:1], played=False) if seating in crashes else Outcome(None, ())
        return [*((Outcome(each, ()), 2) for each in seating), (rest, 6)]

    found = standings_of("abcd", outcomes)
    rated, crashers = {each.name: each.rating for each in found.ranking}, {name for name, _ in crashes}
    assert {rated[name] for name in rated.keys() - crashers} == {1500}
    assert max(rated[name] for name in crashers) == rated["c"] < 1450
    assert found.head_to_head["a"]["c"] == found.head_to_head["c"]["a"] == 4


def test_an_unfinished_contest_rates_only_those_that_have_played():
    found = standings_of("abc", first_by_name_wins_most, seatings=1)
    assert (found.finished, found.rounds_played, found.rounds_planned) == (False, 10, 60)
    assert [each.name for each in found.ranking] == ["a", "b"]
    assert [(each.name, each.broken, each.reason) for each in found.unranked] == [
        ("c", False, "has not played yet")
    ]
