"""What the lobby says of a match's length, and joining by a picture alone."""

import pytest

from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import Rules
from flashdown.table.play.minutes import fitted, match_minutes
from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import AddBot, ChooseHelp, Join, Start
from tests.table.harness import lobby


def test_the_model_has_been_fitted_to_every_edition():
    fit = fitted()
    for weights in (fit.round_seconds, fit.round_variance, fit.rounds):
        assert weights.keys() >= set(EDITIONS), "run bench.minutes fit"


def test_drawing_until_it_fits_gives_a_full_showdown_a_long_tail():
    plain, drawing = (match_minutes(Rules("showdown", target=0, draw_to_match=on), 8) for on in (False, True))
    assert plain.long < 20
    assert drawing.long > 30


def test_another_games_options_count_for_nothing():
    assert match_minutes(Rules("attack", draw_to_match=True), 4) == match_minutes(Rules("attack"), 4)


@pytest.mark.parametrize("target", [1, 300, 10**400], ids=["least", "usual", "huge"])
def test_each_length_has_a_range_and_so_has_the_chosen_one(target):
    _, ann = lobby("Ann", target=target)
    assert [each.target for each in ann.room.minutes] == sorted([0, 200, 500, target])
    assert all(0 < each.short < each.long for each in ann.room.minutes)
    longs = [each.long for each in ann.room.minutes]
    assert longs == sorted(longs)


def test_the_minutes_follow_who_plays_and_end_with_the_lobby():
    _, ann, bob = lobby("Ann", "Bob", edition="classic")
    adults = bob.room.minutes[-1].long
    ann.does(ChooseHelp(bob.id, "child"))
    assert bob.room.minutes[-1].long > adults
    ann.does(ChooseHelp(bob.id, None), AddBot("easy"), AddBot("easy"))
    assert bob.room.minutes[-1].long < adults
    ann.does(Start())
    assert bob.room.minutes == ()


def test_someone_who_gave_only_a_picture_stays_unnamed_after_a_restart():
    table, ann = lobby("Ann")
    table.connect().does(Join("Zorro", Look("fox", "mint"), unnamed=True))
    for page in (ann, table.restarted().connect(ann.token)):
        assert [seat.unnamed for seat in page.room.seats] == [False, True]
