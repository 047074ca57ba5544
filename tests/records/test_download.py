import json

import msgspec
import pytest

from flashdown.rules.cards import spell
from flashdown.table.protocol.messages import Download, NewTable, Pause, Start, ToLobby
from flashdown.table.protocol.updates import RoundFile
from flashdown.table.views.review import review
from tests.records.helpers import after_a_round, download, play_until, run
from tests.table.harness import load, lobby, on_the_sheet, opened, playing, settings


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("edition", ["flash", "showdown"])
def test_each_round_of_a_match_plays_back_to_its_score_sheet(edition, seed):
    table, ann = after_a_round(edition, seed, target=5000)
    for number in (1, 2):
        file, sheet = download(ann), ann.room.sheet
        assert file.name == f"flashdown-CDFHJ-{number}.json"
        answer = json.loads(run("referee", file.text).stdout)
        assert (answer["refused"], tuple(answer["scores"])) == ([], sheet.score.totals)
        assert answer["hands"] == [spell(card for card, _ in hand) for hand in sheet.hands]
        assert download(table.restarted().connect(ann.token)) == file
        ann.does(Start())
        play_until(table, ann, lambda: ann.room.sheet)


def test_the_file_keeps_the_pictures_for_watching_again():
    _, ann = after_a_round("classic", 3)
    text = download(ann).text
    shown = [msgspec.to_builtins(seat.look) for seat in ann.room.seats]
    assert json.loads(text)["looks"] == json.loads(review(text.encode()))["looks"] == shown
    assert [bool(each["picture"]) for each in shown] == [True, False, False]


def test_the_file_holds_the_position_the_names_and_the_result():
    _, _, bob, _ = on_the_sheet()
    saved = json.loads(download(bob).text)
    assert (saved["format"], saved["names"]) == (2, ["Ann", "Bob", "Cy"])
    assert (saved["hands"], saved["moves"]) == (["r1", "g6 g7", "b-skip"], ["0 play r1"])
    assert saved["result"] == {
        "out": 0,
        "left": [0, 13, 20],
        "gained": [33, 0, 0],
        "totals": [33, 0, 0],
        "winners": [],
        "hands": ["", "g6 g7", "b-skip"],
    }


def test_a_watcher_may_have_it_and_only_who_asks_gets_it():
    table, ann, _, _ = on_the_sheet()
    assert json.loads(download(table.join("Di")).text)["names"] == ["Ann", "Bob", "Cy"]
    assert ann.seen(RoundFile) == []


def test_someone_who_has_not_come_in_is_refused():
    table, *_ = on_the_sheet()
    assert table.connect().send(Download()) == "watching"


def assert_refused(page):
    assert (page.send(Download()), page.seen(RoundFile)) == ("not_finished", [])


def test_a_round_in_play_is_refused_also_in_a_pause_and_after_a_restart():
    table, ann, _ = playing()
    assert_refused(ann)
    assert_refused(table.join("Di"))
    ann.does(Pause())
    assert_refused(ann)
    assert_refused(table.restarted().connect("Ann"))


@pytest.mark.parametrize("order", [Start(), ToLobby()])
def test_it_is_refused_once_the_score_sheet_has_gone(order):
    table, ann, _, _ = on_the_sheet()
    ann.does(order)
    assert_refused(ann)
    assert_refused(table.restarted().connect("Ann"))


def test_it_is_refused_before_the_first_deal_and_in_a_lesson():
    assert_refused(lobby("Ann")[1])
    table, token = opened(NewTable(settings(), "Ann", guided=True))
    assert_refused(table.connect(token))


def test_any_round_of_the_match_is_given_as_it_was_then_also_after_a_restart():
    table, ann = after_a_round("classic", 1, target=10_000)
    files = [download(ann)]
    for _ in range(2):
        ann.does(Start())
        play_until(table, ann, lambda: ann.room.sheet)
        files.append(download(ann))
    assert len({file.name for file in files}) == 3
    for page in (ann, table.restarted().connect(ann.token)):
        assert [download(page, number) for number in (1, 2, 3)] == files
        assert [page.send(Download(number)) for number in (0, -1, 4)] == ["round_not_played"] * 3


def test_a_finished_round_that_the_rules_now_refuse_is_given_as_it_was_stored():
    table, *_ = on_the_sheet()
    ann = load([entry.replace(b"0 play r1", b"0 play g9") for entry in table.record]).connect("Ann")
    told = run("replay", download(ann).text).stdout
    assert 'Today\'s rules refuse "0 play g9"' in told
    assert told.endswith("Totals: Ann 33, Bob 0, Cy 0\n")
