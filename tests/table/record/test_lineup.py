"""What is finished stays as it was, whoever comes and goes."""

import json

import pytest

from flashdown.rules.events import Raced
from flashdown.table.protocol.messages import Admit, Leave, Reset, Resume, Start
from flashdown.table.protocol.updates import ReactionTimes
from tests.records.helpers import download
from tests.table.harness import in_a_duel, on_the_sheet, playing, race


def players(page):
    return [each.name for each in page.room.sheet.players]


def told(page):
    return [(each.events, each.kind, each.who.name) for each in page.room.changes]


def honoured(page):
    honours = page.room.sheet.summary.honours
    return {name: each.title for name, each in zip(players(page), honours, strict=True) if each}


@pytest.mark.parametrize("restart", [False, True])
def test_the_winner_stays_the_winner_after_leaving_the_final_sheet(restart):
    table, ann, bob, _ = on_the_sheet(target=0)
    before = bob.room.sheet
    ann.does(Leave())
    dee = table.join("Dee")
    bob.does(Admit(dee.id, bob.room.seats[0].id))
    if restart:
        dee = table.restarted().connect(dee.token)
    assert (dee.names, dee.room.sheet) == (["Dee", "Bob", "Cy"], before)
    assert players(dee) == json.loads(download(dee).text)["names"] == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("restart", [False, True])
def test_a_seat_that_changes_hands_in_a_round_leaves_each_their_own_feats(restart):
    table, ann, bob = playing({"Ann": "r5x1 r2 r3", "Bob": "r6"}, edition="showdown", target=0)
    ann.does("play r5x1")
    race(table, {ann: 200, bob: 400})
    events = len(bob.events)
    ann.does(Leave())
    dee = table.join("Dee")
    bob.does(Admit(dee.id, bob.room.seats[0].id))
    if restart:
        table = table.restarted()
        bob, dee = table.connect(bob.token), table.connect(dee.token)
        bob.does(Resume())
    story = [("left", "Ann"), ("took_over", "Pip"), ("came", "Dee"), ("took_over", "Dee")]
    assert told(bob) == [(events, *each) for each in story]
    while not bob.room.sheet:
        mover = next((page for page in (bob, dee) if page.play.legal), None)
        mover.does(mover.play.legal[0]) if mover else table.skip_to_wake()
    assert players(dee) == ["Dee", "Bob", "Ann"]
    assert dee.room.sheet.summary.reflexes == [None, ReactionTimes(400, 400), ReactionTimes(200, 200)]
    assert honoured(dee)["Ann"] == "fastest_hand"
    assert json.loads(download(dee).text)["names"] == ["Ann / Dee", "Bob"]


def test_each_round_of_the_chart_keeps_its_player():
    table, ann, bob, cy = on_the_sheet(edition="classic", idle_seconds=1)
    bob.does(Leave())
    ann.does(Start())
    while ann.room.stage == "round":
        mover = next((page for page in (ann, cy) if page.play.legal), None)
        mover.does(mover.play.legal[0]) if mover else table.skip_to_wake()
    assert (players(ann), ann.room.sheet.played_by) == (["Ann", "Pip", "Cy", "Bob"], [[0, 3, 2], [0, 1, 2]])
    assert told(ann) == []


def test_someone_seated_between_rounds_is_in_the_log_and_knows_their_total():
    table, ann, _, _ = on_the_sheet(scores=(10, 40, 9))
    dee = table.join("Dee")
    ann.does(Admit(dee.id))
    assert [each[1:] for each in told(dee)] == [("came", "Dee"), ("seated", "Dee")]
    assert (players(dee), dee.room.sheet.newcomers_total) == (["Ann", "Bob", "Cy"], 9)


def test_a_record_loads_in_which_a_reset_dealt_someone_in():
    table, ann, _ = playing()
    ann.does(Admit(table.join("Dee").id), Reset())
    assert table.restarted().connect("Ann").names == ["Ann", "Bob", "Dee"]


def test_a_bluff_stays_its_players_when_their_seat_changes_hands_before_it_is_believed():
    table, ann, bob = playing({"Ann": "wild-draw4 r1", "Bob": "g1"}, edition="classic", target=0)
    ann.does("uno", "play wild-draw4 red", Leave())
    bob.does("accept")
    table.until(lambda: bob.room.sheet)
    sheet = bob.room.sheet
    bluffers = [
        place for place, each in enumerate(sheet.summary.honours) if each and each.title == "best_bluff"
    ]
    assert [sheet.players[place].name for place in bluffers] == ["Ann"]


def test_a_race_is_run_again_if_someone_who_has_pressed_gives_up_their_seat():
    table, ann, bob = in_a_duel()
    table.until_cue(bob)
    table.wait(120)
    bob.hit(120)
    bob.does(Leave())
    race(table, {ann: 200})
    assert dict(ann.seen(Raced)[0].times)[1] > 120
