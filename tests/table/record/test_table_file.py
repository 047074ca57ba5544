"""A kept table saved to a file, and opened as a new one."""

import json
from random import Random

import pytest

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.opening import open_table_file
from flashdown.table.protocol.messages import (
    Boost,
    ChooseHelp,
    Claim,
    Keep,
    LetIn,
    NewSeason,
    NewTable,
    Start,
    UndoSeason,
)
from flashdown.table.record import table_file
from flashdown.table.record.table_file import write_table_file
from tests.records.helpers import STORED, download
from tests.table.harness import load, opened, settings
from tests.table.seasons import after_matches, finish, kept, standings


def saved(table):
    return write_table_file(table.record, table.archive)


def reopened(file):
    record, archive, token = open_table_file(file, Random(2))
    table = load(record, archive=archive)
    return table, table.connect(token)


def refusal_of(file):
    with pytest.raises(IllegalMoveError) as raised:
        open_table_file(file, Random(2))
    return raised.value.refusal


def test_it_has_every_season_match_and_round_and_play_goes_on():
    table, ann = after_matches(23)
    ann.does(NewSeason(), Start())
    finish(table, ann)
    again, host = reopened(saved(table))
    assert (host.room.season, host.room.settings, host.scene.full_rights) == (
        ann.room.season,
        ann.room.settings,
        True,
    )
    assert [download(host, 1, match) for match in range(1, 25)] == [
        download(ann, 1, match) for match in range(1, 25)
    ]
    host.does(UndoSeason(), Start())
    finish(again, host)
    assert {played for _, _, played in standings(host)} == {25}


def test_it_has_no_token_and_nothing_of_the_round_in_play():
    table, *_ = kept()
    table.open_link(table.hosts_link)
    before = saved(table)
    table.connect("Ann").does(Start())
    assert saved(table) == before
    assert b"hash" not in before
    again, _ = reopened(before)
    assert (again.connect("Bob").room, again.open_link(table.hosts_link).farewell) == (None, "bad_link")


def test_the_others_get_their_seats_back_from_whoever_opened_it():
    table, ann, bob, _ = kept()
    ann.does(ChooseHelp(bob.id, "child"), Boost(bob.id, 300, 5))
    again, host = reopened(saved(table))
    phone = again.connect()
    phone.does(Claim(bob.id))
    host.does(LetIn(host.room.join_requests[0].id, True))
    seat = phone.room.seats[phone.scene.seat]
    assert (seat.help, seat.head_start) == ("child", 300)
    assert again.join("Dee", host).id not in [each.who.id for each in host.room.season.standings]


def test_a_passed_screen_opens_as_one():
    table, token = opened(NewTable(settings("classic"), "Ann", mode="passed", company=("Bob",)))
    table.connect(token).does(Keep("Car"))
    _, page = reopened(saved(table))
    assert (page.room.passed, page.names, page.room.stage) == (True, ["Ann", "Bob"], "round")


def test_a_table_that_is_too_large_for_a_file_leaves_out_only_its_oldest_rounds(monkeypatch):
    table, ann = after_matches(12)
    monkeypatch.setattr(table_file, "LARGEST_TABLE_FILE", len(saved(table)) * 2 // 3)
    _, host = reopened(saved(table))
    rounds = [each.rounds for each in host.room.season.recent]
    assert (rounds[0], rounds[-1], len(rounds), standings(host)) == (1, 0, 12, standings(ann))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_opens_as_an_editor_saves_it(encoding):
    table, ann = after_matches(2)
    text = json.dumps(json.loads(saved(table)), indent=2).replace("\n", "\r\n")
    again, host = reopened(text.encode(encoding))
    assert host.room.season == ann.room.season
    assert not any(b"\n" in each for each in (*again.record, *again.archive.values()))


@pytest.mark.parametrize(
    ("file", "code"),
    [
        (b"", "table_file_other"),
        (b"[" * 100_000, "table_file_other"),
        (b'{"kind": "flashdown table", "version": 2}', "table_file_newer"),
        (b'{"kind": "flashdown table", "version": 1', "table_file_damaged"),
        ((STORED / "round-1.json").read_bytes(), "file_is_round"),
        ((STORED / "own-record-1.json").read_bytes(), "file_is_record"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_another_file_is_refused_with_its_cause(file, code):
    assert refusal_of(file).code == code


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list) and key != "position":
            yield from places_in(value[key])


def test_whatever_is_changed_in_it_is_refused_or_gives_a_table_that_plays():
    table, ann = after_matches(1)
    ann.does(NewSeason())
    file, random, outcomes = json.loads(saved(table)), Random(1), set()
    for holder, key in list(places_in(file)):
        original = holder[key]
        for odd in random.sample([None, -1, 0, 2**70, "", "\ud800", "x" * 500, [], {}, True], 4):
            holder[key] = odd
            try:
                again, host = reopened(json.dumps(file).encode())
            except IllegalMoveError:
                outcomes.add("refused")
                continue
            outcomes.add("opened")
            host.send(UndoSeason())
            if host.send(Start()) is None:
                again.wait(5000)
            assert again.restarted().connect(host.token).room.season == host.room.season
        holder[key] = original
    assert outcomes == {"refused", "opened"}


def test_an_earlier_season_cannot_have_a_number_that_no_store_takes():
    table, ann, *_ = kept()
    ann.does(NewSeason())
    file = json.loads(saved(table))
    file["season"]["earlier"][0]["before"] = 2**63
    assert refusal_of(json.dumps(file).encode()).code == "table_file_damaged"


def test_standings_that_would_hold_a_server_up_are_refused():
    file = json.loads(saved(kept()[0]))
    people = ({"id": each, "name": f"Guest {each}", "seniority": 0} for each in range(10, 5000))
    file["season"]["standings"] += [{"who": each, "wins": 0, "played": 1} for each in people]
    assert refusal_of(json.dumps(file).encode()).code == "table_file_damaged"
