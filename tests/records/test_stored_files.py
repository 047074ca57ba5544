"""Files that an earlier Flashdown wrote. Never write one again: a new format adds its own beside them."""

import json
import shutil
from random import Random

import pytest

from flashdown import Match
from flashdown.rules.cards import spell
from flashdown.rules.formats.notation import spell_move
from flashdown.rules.formats.saved_round import FORMAT, read_round_file
from flashdown.store.folder import FILE_NAME
from flashdown.store.sqlite import SqliteStore
from flashdown.table import timing
from flashdown.table.opening import open_table_file
from flashdown.table.protocol.messages import Keep, Resume, Start
from flashdown.table.record.entries import RECORD_VERSION
from tests.records.helpers import STORED, TOKENS, download, play_until, run, stored_tables
from tests.table.harness import load
from tests.table.seasons import resting, standings

ROUND = (STORED / "round-1.json").read_bytes()


def test_there_is_a_file_of_each_format():
    rounds = {f"round-{version + 1}.json" for version in range(FORMAT)}
    tables = {f"tables-{version + 1}.sqlite3" for version in range(RECORD_VERSION)}
    assert {file.name for file in STORED.glob("*-*")} == rounds | tables | {
        "match-1.json",
        "one-screen-1.json",
        "own-record-1.json",
        "past-rounds-2.json",
        "rejoined-2.json",
        "table-file-1.json",
    }


def test_a_match_of_format_1_goes_on():
    match = Match.load((STORED / "match-1.json").read_text())
    assert (match.scores, match.rules.stacking) == ((0, 0, 89), True)
    assert spell(match.view(0).hand) == "r0 r9 y6 y7 g5 g-skip b3 b9 b-slap"
    assert list(map(spell_move, match.legal_moves)) == ["0 play g5", "0 play g-skip", "0 draw"]


def test_a_unit_and_a_passed_screen_of_format_1_open():
    stored = json.loads((STORED / "one-screen-1.json").read_bytes())
    unit, passed = (
        load([each.encode() for each in own["record"]]).connect(own["token"]) for own in stored.values()
    )
    assert (unit.scene.pad.totals, unit.scene.pad.names) == ({2: 0, 5: 31}, {5: "Gran"})
    assert (unit.scene.lit, unit.scene.why, unit.scene.settings.rules.turn_seconds) == (0, "timeout", 4)
    assert (passed.names, passed.play.counts, passed.play.actor) == (["Ann", "Bob", "Pip"], (5, 9, 3), 0)


def test_a_round_of_format_1_is_refereed():
    answer = json.loads(run("referee", ROUND).stdout)
    assert (answer["refused"], answer["out"], answer["scores"]) == ([], 1, [0, 109, 0, 0])


def test_a_round_of_format_1_is_replayed():
    told = run("replay", ROUND).stdout
    assert " 299  Pip played blue 1.\n      Pip is out of cards!\n" in told
    assert told.endswith("Pip scores 109 points.\nTotals: Ann 0, Pip 109, Zap 0, Dot 0\n")
    assert "stored" not in told
    assert "made up" not in told


def test_a_round_of_format_2_has_its_pictures():
    saved = read_round_file((STORED / "round-2.json").read_bytes())
    looks = [(each.picture, each.tint) for each in saved.looks]
    assert looks == [("fox", "pink"), (None, "aqua"), (None, "lilac")]
    told = run("replay", (STORED / "round-2.json").read_bytes()).stdout
    assert told.endswith("Zap scores 122 points.\nTotals: Ann 0, Pip 0, Zap 122\n")


@pytest.fixture
async def records(tmp_path):
    return await stored_tables(1, tmp_path)


def test_a_table_of_format_1_goes_on_with_its_open_round(records):
    table = load(records["CDFHJ"])
    ann = table.connect(TOKENS["CDFHJ"])
    assert table.record == records["CDFHJ"]
    assert (ann.names, ann.room.round, ann.timers.pause.reason) == (
        ["Ann", "Pip", "Zap", "Dot"],
        2,
        "restart",
    )
    ann.does(Resume())
    play = ann.play
    assert (spell(play.hand), play.top.name, play.actor) == ("y9 g-draw2 b1 b8", "y1", 0)
    assert (play.counts, play.draw_count, play.scores) == ((4, 8, 5, 6), 77, (0, 109, 0, 0))
    play_until(table, ann, lambda: ann.room.sheet)
    answer = json.loads(run("referee", download(ann).text).stdout)
    assert (answer["refused"], tuple(answer["scores"])) == ([], ann.room.sheet.score.totals)


def test_a_table_of_format_1_shows_its_score_sheet_and_gives_its_round(records):
    ann = load(records["KMNPR"]).connect(TOKENS["KMNPR"])
    assert ann.room.sheet.score.totals == (65, 112, 0)
    told = run("replay", download(ann).text).stdout
    assert told.endswith("Everyone scores their own cards.\nTotals: Ann 65, Pip 112, Zap 0\n")
    assert "stored" not in told


def test_a_table_of_format_1_counts_the_match_that_it_finishes_and_can_be_kept(records):
    table = load(records["KMNPR"])
    ann = table.connect(TOKENS["KMNPR"])
    while not ann.room.sheet.summary:
        ann.does(Start())
        play_until(table, ann, lambda: ann.room.sheet)
    totals = ann.room.sheet.score.totals
    ann.does(Keep("Sundays"), Start())
    season = table.restarted().connect(ann.token).room.season
    assert (season.name, season.recent[0].totals) == ("Sundays", totals)


async def test_a_kept_table_of_format_2_has_its_season_and_its_people(tmp_path):
    table = load((await stored_tables(2, tmp_path, ["CDFHJ"]))["CDFHJ"])
    ann = table.connect("Ann")
    season = ann.room.season
    assert (season.name, season.number, season.matches, resting(ann)) == ("Sunday cards", 2, 2, ["Cy"])
    assert standings(ann) == [("Cy", 1, 1), ("Bob", 1, 2), ("Ann", 0, 2)]
    assert table.connect("Cy").room.seats[2].head_start == 300
    assert table.connect("f5b165224a58b791df6af1d8303e61cd").farewell == "removed"


def test_the_past_rounds_of_a_kept_table_of_format_2_are_given():
    stored = json.loads((STORED / "past-rounds-2.json").read_bytes())
    ann = load([each.encode() for each in stored["record"]]).connect(stored["token"])
    first = ann.room.season.recent[-1]
    answer = json.loads(run("referee", download(ann, match=1).text).stdout)
    assert (first.day, answer["refused"], tuple(answer["scores"])) == ("2026-12-27", [], first.totals)


async def test_a_kept_table_of_format_3_has_its_seasons_its_archive_and_its_roles(tmp_path):
    shutil.copyfile(STORED / "tables-3.sqlite3", tmp_path / FILE_NAME)
    store = SqliteStore(tmp_path)
    try:
        table = load(await store.read("CDFHJ"), archive=await store.read_archive("CDFHJ"))
    finally:
        await store.close()
    assert table.connect("Bob").farewell == "deleted"
    bob = table.connect("Bob", deleted="undo")
    table.wait(timing.AWAY_AFTER)
    season = bob.room.season
    assert (season.number, season.played, season.previous.matches, bob.room.away_host) == (2, 2, 1, 1)
    assert (bob.room.acting_for, [each.name for each in bob.room.seats if each.guest]) == (None, ["Dee"])
    assert json.loads(run("referee", download(bob, match=1).text).stdout)["scores"] == [33, 0, 0]
    assert table.open_link("21b962a919834ac21ca898dccbcc53cf").scene.full_rights


def test_a_tables_file_of_version_1_opens():
    record, archive, token = open_table_file((STORED / "table-file-1.json").read_bytes(), Random(1))
    host = load(record, archive=archive).connect(token)
    season = host.room.season
    assert (season.name, season.number, [each.season for each in season.recent]) == ("Sundays", 2, [2, 1])
    assert json.loads(run("referee", download(host, match=1).text).stdout)["scores"] == [33, 0, 0]
