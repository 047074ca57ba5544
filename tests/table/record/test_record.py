import pytest

from flashdown.rules.events import Raced, Reshuffled
from flashdown.table.protocol.messages import Lock, Resume, Start
from flashdown.table.record.entries import Moved, Opened, RecordError, Seated, encode_entry
from tests.table.harness import Dice, in_a_duel, load, lobby, on_the_sheet, playing, record_of


def test_a_lobby_comes_back_with_its_seats_host_settings_and_lock():
    table, ann, bob = lobby("Ann", "Bob", bots=["hard"], edition="showdown", max_stake=5)
    ann.does(Lock(True))
    again = table.restarted()
    again.connect(ann.token)
    assert again.connect(bob.token).room == bob.room


def test_a_round_comes_back_paused_with_its_picks_and_shuffles():
    table, ann, _ = playing(draw="", top="g1 g2 g3 g4 b1 b2 b3 b4 r5")
    ann.does("draw", "press")
    assert ann.seen(Reshuffled)
    again = load(table.record, Dice(99))
    back, _ = again.connect("Ann"), again.connect("Bob")
    assert (back.timers.pause.reason, back.events) == ("restart", ann.events)
    back.does(Resume())
    again.wait(3000)
    assert (back.play.hand, back.play.legal, back.clock_left) == (ann.play.hand, ann.play.legal, 6000)


def test_loading_stores_nothing():
    table, ann, _ = playing()
    ann.does("play r1")
    assert table.restarted().record == table.record


def test_the_sheet_comes_back_and_the_match_goes_on():
    table, ann, _, _ = on_the_sheet()
    back = table.restarted().connect("Ann")
    assert back.room.sheet == ann.room.sheet
    back.does(Start())
    assert (back.room.round, back.play.scores) == (2, (33, 0, 0))


def test_an_open_race_is_run_again_with_a_new_token():
    table, ann, _ = in_a_duel()
    table.until_cue(ann)
    table.wait(300)
    ann.hit(200)
    again = table.restarted()
    back, _ = again.connect("Ann"), again.connect("Bob")
    back.does(Resume())
    again.until_cue(back)
    assert (back.timers.race.pressed, back.seen(Raced)) == ([], [])
    assert back.cue.token != ann.cue.token


def test_an_open_player_gets_the_unmeasured_allowance_after_a_restart():
    table, ann, _ = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"})
    ann.does("play r1")
    again = table.restarted()
    _, bob = again.connect("Ann"), again.connect("Bob")
    bob.does(Resume())
    assert again.until(lambda: bob.play.legal) == 3000 + 750 + 500


@pytest.mark.parametrize("refused", [Moved("0 play y0x9"), Moved("0 fly"), Moved("0 uno", picks=[7])])
def test_a_round_that_the_rules_now_refuse_is_dealt_again_once(refused):
    table, ann, _, _ = on_the_sheet()
    ann.does(Start())
    again = load([*table.record, encode_entry(refused)], Dice(2))
    back = again.connect("Ann")
    assert (back.timers.pause.reason, back.room.round, back.play.scores) == ("redealt", 2, (33, 0, 0))
    assert back.play.deal == ann.play.deal + 1
    assert again.restarted().record == again.record


def test_a_finished_round_is_not_replayed():
    table, ann, _, _ = on_the_sheet()
    spoiled = [entry.replace(b"0 play r1", b"0 play g9") for entry in table.record]
    assert spoiled != table.record
    assert load(spoiled).connect("Ann").room.sheet == ann.room.sheet


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([], "no opening entry"),
        ([b"{"], "entry 0 is damaged"),
        ([b'{"type":"moved","move":"\xff"}'], "entry 0 is damaged"),
        ([encode_entry(Opened(99))], "format 99"),
        ([*record_of({"Ann": "r1", "Bob": "r2"}), encode_entry(Seated([], None, False))], "each seat"),
    ],
)
def test_a_record_that_cannot_be_read_says_why(record, cause):
    with pytest.raises(RecordError, match=cause):
        load(record)
