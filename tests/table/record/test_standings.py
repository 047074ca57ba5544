import pytest

from flashdown.table.protocol.looks import Look
from flashdown.table.protocol.messages import (
    AddBot,
    DeleteTable,
    Keep,
    Leave,
    LetIn,
    Lift,
    MakeHost,
    NewSeason,
    NewTable,
    PlayOn,
    Remove,
    Reset,
    Restyle,
    Resume,
    Start,
    ToLobby,
    UndoSeason,
)
from flashdown.table.protocol.updates import PastSeason
from tests.records.helpers import play_until
from tests.table.harness import load, lobby, on_the_sheet, opened, record_of, settings
from tests.table.seasons import QUICK, after_matches, finish, kept, standings


def test_there_is_no_season_until_a_match_is_won():
    _, ann, *_ = on_the_sheet(target=500)
    assert ann.room.season is None


def test_wins_add_up_across_rematches_and_a_restart():
    table, *pages = on_the_sheet(**QUICK)
    ann, wins = pages[0], [1, 0, 0]
    assert standings(ann) == [("Ann", 1, 1), ("Bob", 0, 1), ("Cy", 0, 1)]
    for _ in range(5):
        ann.does(Start())
        finish(table, *pages)
        wins[ann.room.sheet.score.out] += 1
    season = ann.room.season
    assert sorted(standings(ann)) == [(name, won, 6) for name, won in zip(ann.names, wins, strict=True)]
    assert [each.wins for each in season.standings] == sorted(wins, reverse=True)
    assert (season.name, [each.number for each in season.recent]) == (None, [6, 5, 4, 3, 2, 1])
    assert (season.recent[-1].totals, season.recent[-1].winners) == ((33, 0, 0), (0,))
    assert table.restarted().connect("Ann").room.season == season


def test_a_round_that_is_played_on_is_one_match():
    table, *pages = on_the_sheet(**QUICK)
    ann = pages[0]
    ann.does(PlayOn())
    assert ann.room.season.matches == 1
    while finish(table, *pages) or not ann.room.sheet.summary:
        ann.does(Start())
    assert ann.room.season.matches == 1
    assert max(ann.room.season.recent[0].totals) >= 500
    assert table.restarted().connect("Ann").room.season == ann.room.season


@pytest.mark.parametrize("ending", [Reset(), ToLobby()])
def test_an_abandoned_match_counts_for_nobody(ending):
    _, ann, *_ = kept()
    before = ann.room.season
    ann.does(Start(), ending)
    assert ann.room.season == before


def test_a_passed_screen_counts_and_rests_nobody():
    table = load(record_of({"Ann": "r1", "Bob": "g6"}, mode="passed", **QUICK))
    page = table.connect("Ann")
    page.does(Resume())
    table.wait(3000)
    page.does(Lift(0), "play r1", Keep("Car"), Start())
    assert standings(page) == [("Ann", 1, 1), ("Bob", 0, 1)]
    assert (page.names, page.room.season.name) == (["Ann", "Bob"], "Car")


def test_a_standing_has_the_present_name_and_look_and_outlasts_its_player():
    table, ann, bob, _ = kept()
    ann.does(ToLobby())
    bob.does(Restyle(bob.id, "Rob", Look("owl", "mint")), Leave())
    for page in (ann, table.restarted().connect("Ann")):
        who = page.room.season.standings[1].who
        assert (who.name, who.look) == ("Rob", Look("owl", "mint"))


def test_a_bot_that_is_added_again_keeps_its_one_standing():
    table, ann = after_matches(1)
    ann.does(ToLobby(), Remove(ann.room.seats[1].id), AddBot("hard"), Start())
    finish(table, ann)
    assert sorted((name, played) for name, _, played in standings(ann)) == [
        ("Ann", 2),
        ("Pip", 2),
        ("Zap", 2),
    ]


def test_of_those_who_have_gone_all_winners_are_shown_and_twenty_others():
    table, ann = lobby("Ann", bots=("hard",) * 4, **QUICK)
    winners = 0
    for number in range(36):
        guest = table.join(f"Guest {number}")
        ann.does(Start())
        finish(table, ann, guest)
        winners += ann.room.sheet.score.out == guest.scene.seat
        ann.does(ToLobby())
        guest.does(Leave())
    guests = [wins for name, wins, _ in standings(ann) if name.startswith("Guest")]
    assert 0 < winners < 16
    assert guests == [1] * winners + [0] * 20
    for number in range(36):  # Those who are not shown have not lost their rows.
        guest = table.join(f"Guest {number}")
        assert [played for name, _, played in standings(ann) if name == f"Guest {number}"] == [1]
        guest.does(Leave())


@pytest.mark.parametrize("way", ["leaves", "is removed", "is removed and asks back"])
@pytest.mark.parametrize("in_lobby", [False, True])
def test_someone_who_goes_and_comes_back_has_one_row_with_their_wins(way, in_lobby):
    table, ann, bob, cy = on_the_sheet(**QUICK)
    ann.does(MakeHost(bob.id))
    bob.does(Keep("Sundays"), *([ToLobby()] if in_lobby else []))
    ann.does(Leave()) if way == "leaves" else bob.does(Remove(ann.id))
    if way.endswith("asks back"):
        ann = ann.reconnect(returning=True)
        bob.does(LetIn(bob.room.join_requests[0].id, True))
    else:
        ann = table.join("ann", bob)
    bob.does(ToLobby(), Start())
    finish(table, ann, bob, cy)
    won = ann.room.sheet.score.out == ann.scene.seat
    for page in (bob, table.restarted().connect("Bob")):
        assert [row[1:] for row in standings(page) if row[0].lower() == "ann"] == [(1 + won, 2)]


def test_a_new_season_starts_from_nothing_once_and_keeps_the_past_matches():
    table, ann, *_ = kept()
    before = ann.room.season
    ann.reconnect(today="2027-01-03").does(NewSeason())
    ann = table.connect("Ann")
    assert ann.send(NewSeason()) == "season_empty"
    ann.does(ToLobby())
    for page in (ann, table.restarted().connect("Ann")):
        season = page.room.season
        assert (season.name, season.number, season.standings) == ("Sundays", 2, [])
        assert season.recent == before.recent
        assert season.previous == PastSeason(1, 1, before.standings, "2027-01-03")


@pytest.mark.parametrize("since", [0, 2])
def test_undoing_a_new_season_keeps_the_matches_played_since(since):
    seasons = []
    for undone in (True, False):
        table, ann = after_matches(3)
        ann.does(*([NewSeason()] if undone else []))
        for _ in range(since):
            ann.does(Start())
            finish(table, ann)
        ann.does(*([UndoSeason()] if undone else []))
        seasons += [ann.room.season, table.restarted().connect(ann.token).room.season]
    assert seasons == [seasons[-1]] * 4
    assert seasons[0].matches == 3 + since


def test_a_second_tap_does_not_undo_a_second_season():
    table, ann = after_matches(1)
    ann.does(NewSeason(), Start())
    finish(table, ann)
    ann.does(NewSeason(), UndoSeason(3))
    assert (ann.send(UndoSeason(3)), ann.room.season.number) == ("stale", 2)


def test_a_table_is_renamed_and_its_name_is_checked():
    table, ann, bob, _ = kept()
    assert [ann.send(Keep(name)) for name in (" ", "x" * 31)] == ["name_empty", "name_long"]
    assert [bob.send(each) for each in (Keep("Mine"), NewSeason(), DeleteTable())] == ["host_only"] * 3
    ann.does(Keep(" Sunday  night at Gran's "))
    assert table.restarted().connect("Bob").room.season.name == "Sunday night at Gran's"


def test_a_lesson_has_no_season():
    table, token = opened(NewTable(settings("showdown"), "Ann", guided=True))
    page = table.connect(token)
    assert page.send(Keep("School")) == "off_lesson"


def test_a_move_does_not_work_the_season_out_again():
    table, ann = after_matches(2)
    ann.does(Start())
    ann = ann.reconnect()  # A page that connects is given the table's own object.
    season = ann.room.season
    play_until(table, ann, lambda: len(ann.events) > 3)
    assert ann.reconnect().room.season is season


def test_someone_who_joined_beside_their_old_self_has_one_row_once_they_take_the_name():
    table, ann, bob, cy = kept()
    ann.does(ToLobby())
    bob.drop()
    again = table.join("Bob", ann)
    ann.does(Start())
    finish(table, ann, cy, again)
    ann.does(Remove(bob.id), ToLobby())
    again.does(Restyle(again.id, "Bob"))
    for page in (ann, table.restarted().connect("Ann")):
        assert sorted((name, played) for name, _, played in standings(page)) == [
            ("Ann", 2),
            ("Bob", 2),
            ("Cy", 2),
        ]


def test_someone_who_comes_back_keeps_their_wins_when_they_then_change_their_name():
    table, ann, bob, _ = kept()
    ann.does(MakeHost(bob.id))
    bob.does(ToLobby())
    ann.does(Leave())
    again = table.join("Ann", bob)
    again.does(Restyle(again.id, "Annie"))
    assert standings(bob)[0] == ("Annie", 1, 1)
