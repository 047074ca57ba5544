"""The rounds of a season's past matches can be watched again."""

import pytest

from flashdown.table.protocol.messages import Download, Keep, NewSeason, Reset, Start, ToLobby
from tests.records.helpers import download
from tests.table.harness import load, lobby
from tests.table.season.helpers import QUICK, after_matches, finish


@pytest.mark.parametrize("keeps", [False, True])
def test_each_round_of_a_past_match_is_as_it_was_on_the_sheet_and_outlasts_a_restart(keeps):
    table, ann = lobby("Ann", bots=("easy", "normal"), **QUICK | {"target": 90})
    if keeps:
        ann.does(Keep("Sundays"))
    files = {}
    for match in (1, 2, 3):
        while not ann.room.season or ann.room.season.matches < match:
            ann.does(Start())
            finish(table, ann)
            files[match, len(ann.room.sheet.rounds)] = download(ann)
        ann.does(Start(), Reset())  # A match that nobody won is not listed, and takes no number.
        ann.does(ToLobby())
    assert len(files) > 3
    for page in (ann, table.restarted().connect(ann.token)):
        listed = [
            (each.number, round_ + 1) for each in page.room.season.recent for round_ in range(each.rounds)
        ]
        assert {(match, round_): download(page, round_, match) for match, round_ in listed} == files
    assert [each.name for each in files[1, 1].players] == [each.name for each in ann.room.seats]


def test_the_match_on_the_sheet_is_given_by_its_number_too():
    _, ann = after_matches(2)
    assert download(ann, 1, match=2) == download(ann) != download(ann, 1, match=1)


def test_the_round_in_play_is_not_given_under_any_number():
    _, ann = after_matches(2)
    ann.does(Start())
    assert {ann.send(Download(1, match)) for match in range(5)} == {"not_finished"}


def test_rounds_go_when_their_match_is_no_longer_listed():
    table, ann = after_matches(22)
    ann.does(ToLobby())
    assert (ann.send(Download(1, 2)), ann.send(Download(1, 3))) == ("stale", None)
    ann.does(NewSeason(), Start())
    finish(table, ann)
    file = download(ann)
    ann.does(ToLobby())
    assert download(ann, 1, 1) == file
    assert sum(b'"shelved"' in entry for entry in table.record) == 1


def test_a_damaged_past_round_is_refused_and_the_table_still_opens():
    table, ann = after_matches(2)
    damaged = [each.replace(b'"deal":', b'"meal":') for each in table.record]
    assert load(damaged).connect(ann.token).send(Download(1, 1)) == "round_invalid"


def test_a_match_has_the_date_that_its_players_have_and_a_stranger_cannot_set_it():
    table, ann = after_matches(1)
    ann = table.connect(ann.token, today="2027-01-03")
    table.connect(today="1999-09-09")
    ann.does(Start())
    finish(table, ann)
    ann.does(ToLobby())
    assert [each.day for each in table.restarted().connect(ann.token).room.season.recent] == [
        "2027-01-03",
        None,
    ]


def test_whoever_is_about_to_join_is_told_the_tables_name():
    table, _ = after_matches(1)
    assert table.connect().updates[-1].title == "Sundays"
