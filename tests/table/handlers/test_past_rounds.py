"""The rounds of a season's past matches can be watched again."""

import pytest

from flashdown.table.protocol.messages import (
    Download,
    EraseSeasons,
    Keep,
    NewSeason,
    OlderMatches,
    PlayOn,
    Reset,
    Start,
    ToLobby,
    UndoSeason,
)
from flashdown.table.protocol.updates import PastMatches
from tests.records.helpers import download
from tests.table.harness import lobby
from tests.table.seasons import QUICK, after_matches, finish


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


def older(page, before):
    page.does(OlderMatches(before))
    return [(each.serial, each.season, each.number) for each in page.seen(PastMatches)[-1].matches]


def test_every_match_can_be_listed_and_watched_also_after_a_new_season():
    table, ann = after_matches(1)
    first = download(ann)
    for match in range(2, 46):
        ann.does(*([NewSeason()] if match == 44 else []), Start())
        finish(table, ann)
    ann = table.restarted().connect(ann.token)
    recent = [(each.serial, each.season, each.number) for each in ann.room.season.recent]
    assert recent[:3] == [(45, 2, 2), (44, 2, 1), (43, 1, 43)]
    assert recent[2:] + older(ann, 26) + older(ann, 6) == [(each, 1, each) for each in range(43, 0, -1)]
    assert (older(ann, 1), download(ann, 1, 1)) == ([], first)


def test_erasing_earlier_seasons_takes_their_matches_out_of_the_store():
    table, ann = after_matches(3)
    ann.does(NewSeason(), Start())
    finish(table, ann)
    ann.does(ToLobby(), EraseSeasons())
    season = ann.room.season
    assert (season.previous, [each.serial for each in season.recent], list(table.archive)) == (None, [4], [4])
    assert (older(ann, 4), ann.send(Download(1, 3)), ann.send(UndoSeason())) == ([], "stale", "stale")


def test_a_single_round_that_ended_a_season_and_was_then_played_on_is_two_matches():
    table, ann = after_matches(1)
    ann.does(NewSeason(), PlayOn())
    while finish(table, ann) or not ann.room.sheet.summary:
        ann.does(Start())
    rounds = len(ann.room.sheet.rounds)
    ann.does(ToLobby())
    assert [(each.season, each.rounds) for each in ann.room.season.recent] == [(2, rounds), (1, 1)]
    assert download(ann, 1, 1) == download(ann, 1, 2) != download(ann, rounds, 2)


def test_a_damaged_past_round_is_refused_and_the_table_still_opens():
    table, ann = after_matches(3)
    table.archive[1] = table.archive[1].replace(b'"deal":', b'"meal":')
    table.archive[2] = table.archive[2][:-9]
    ann = table.restarted().connect(ann.token)
    assert [ann.send(Download(1, match)) for match in (1, 2, 3)] == ["round_invalid", "stale", None]
    assert older(ann, 3) == [(1, 1, 1)]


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
