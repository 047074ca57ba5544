"""The score pad keeps every total through wins, absences and corrections."""

import pytest

from flashdown.table.protocol.messages import (
    Configure,
    EnterRound,
    NewTable,
    Rematch,
    RemoveRound,
    Rename,
    Reset,
    Sit,
    Stand,
)
from flashdown.table.record.entries import Tallied, encode_entry
from tests.table.harness import opened, settings
from tests.table.modes.test_unit import running, unit

both_ways = pytest.mark.parametrize("scoring", ["winner", "lowest"])


def won(scoring):
    table, screen = unit("showdown", target=100, scoring=scoring)
    screen.does(Rename(1, "Ann"), EnterRound(0, 1, {2: 120}))
    assert screen.scene.pad.winners == [1]
    return table, screen


@both_ways
def test_no_round_is_added_after_a_win(scoring):
    table, screen = won(scoring)
    stored = list(table.record)
    assert (screen.send(EnterRound(1, 2, {1: 5})), table.record) == ("already_won", stored)


@both_ways
@pytest.mark.parametrize("way", ["correction", "undo", "target"])
def test_a_won_match_can_be_reopened(scoring, way):
    _, screen = won(scoring)
    higher = Configure(settings("showdown", target=200, scoring=scoring))
    screen.does({"correction": EnterRound(0, 1, {2: 12}), "undo": RemoveRound(0, 1), "target": higher}[way])
    assert screen.scene.pad.winners == []
    assert screen.send(EnterRound(len(screen.scene.pad.rows), 2, {1: 5})) is None


@both_ways
def test_a_new_match_keeps_the_names_the_target_and_the_way_of_scoring(scoring):
    _, screen = won(scoring)
    screen.does(Rematch())
    pad, rules = screen.scene.pad, screen.scene.settings.rules
    assert (pad.names, pad.totals, pad.winners) == ({1: "Ann"}, {1: 0, 2: 0}, [])
    assert (rules.target, rules.scoring) == (100, scoring)


def test_a_record_with_rounds_after_a_win_opens_whole_and_can_be_corrected():
    table, screen = won("winner")
    table.record.append(encode_entry(Tallied(1, 2, {1: 30})))
    back = table.restarted().connect(screen.token)
    assert (back.scene.pad.totals, back.scene.pad.winners) == ({1: 120, 2: 30}, [1])
    back.does(EnterRound(1, 2, {1: 35}))
    assert back.scene.pad.totals == {1: 120, 2: 35}


@pytest.mark.parametrize("edition", ["flash", "showdown"])
@pytest.mark.parametrize(
    ("scoring", "totals"), [("winner", {1: 70, 2: 0, 3: 30}), ("lowest", {1: 10, 2: 90, 3: 0})]
)
def test_a_player_comes_back_with_their_own_name_and_total(edition, scoring, totals):
    _, screen = unit(edition, (1, 2, 3), scoring=scoring)
    screen.does(
        Rename(3, "Gran"), EnterRound(0, 3, {1: 10, 2: 20}), Stand(3), EnterRound(1, 1, {2: 70}), Sit(3)
    )
    assert (screen.scene.pad.totals, screen.scene.pad.names) == (totals, {3: "Gran"})


@pytest.mark.parametrize(
    ("scoring", "totals"), [("winner", {1: 37, 2: 9, 3: 0}), ("lowest", {1: 4, 2: 30, 3: 12})]
)
def test_a_player_who_is_added_to_the_first_round_is_no_latecomer(scoring, totals):
    _, screen = running(buttons=(1, 2), scoring=scoring)
    screen.does(
        EnterRound(0, 1, {2: 30}), Sit(3), EnterRound(1, 2, {1: 4, 3: 5}), EnterRound(0, 1, {2: 30, 3: 7})
    )
    assert screen.scene.pad.totals == totals


def test_the_pad_counts_each_time_that_its_places_come_to_mean_other_rounds():
    table, screen = unit("showdown")
    screen.does(EnterRound(0, 1, {2: 5}), EnterRound(0, 1, {2: 6}), Rename(1, "Ann"))
    assert screen.scene.pad.strikes == 0
    screen.does(RemoveRound(0, 1), Rematch(), Reset())
    assert table.restarted().connect(screen.token).scene.pad.strikes == 3


def test_wins_are_counted_across_matches_until_a_reset():
    table, token = opened(NewTable(settings("showdown", target=0), mode="unit"))
    screen = table.connect(token)
    for out in (1, 2, 1):
        screen.does(EnterRound(0, out, {3 - out: 20}), Rematch(), Rematch())
    assert table.restarted().connect(token).scene.pad.wins == screen.scene.pad.wins == {1: 2, 2: 1}
    screen.does(Reset())
    assert screen.scene.pad.wins == {}


def in_pairs(*numbers, **options):
    return unit("showdown", numbers, partners=True, target=100, **options)


@pytest.mark.parametrize(("scoring", "totals"), [("winner", (101, 0)), ("lowest", (7, 101))])
def test_those_who_sit_opposite_score_and_win_together(scoring, totals):
    table, screen = in_pairs(3, 4, scoring=scoring)
    screen.does(EnterRound(0, 3, {1: 7, 2: 100, 4: 1}))
    for pad in (screen.scene.pad, table.restarted().connect(screen.token).scene.pad):
        assert (pad.sides, pad.winners) == ([(1, 3), (2, 4)], [1, 3])
        assert pad.totals == dict(enumerate(totals * 2, 1))


def test_a_hand_that_nobody_counted_is_not_kept_as_0():
    table, screen = in_pairs(3, 4)
    screen.does(EnterRound(0, 1, {2: 0, 3: None, 4: 9}))
    pad = table.restarted().connect(screen.token).scene.pad
    assert (pad.rows[0].left, pad.totals) == ({2: 0, 3: None, 4: 9}, {1: 9, 2: 0, 3: 9, 4: 0})


def test_latecomers_change_no_pair_and_an_odd_one_plays_alone():
    _, screen = in_pairs(3, 4)
    screen.does(EnterRound(0, 1, {2: 10, 3: 5, 4: 10}), Sit(5))
    assert screen.scene.pad.sides == [(1, 3), (2, 4), (5,)]
    screen.does(Sit(6), Stand(1), EnterRound(1, 3, {2: 1, 4: 1, 5: 1, 6: 1}))
    assert screen.scene.pad.sides == [(1, 3), (2, 4), (5, 6)]
    assert screen.scene.pad.totals == {1: 24, 2: 0, 3: 24, 4: 0, 5: 0, 6: 0}


def test_fewer_than_four_are_no_pairs():
    assert in_pairs(3)[1].scene.pad.sides == [(1,), (2,), (3,)]
