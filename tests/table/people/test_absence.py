import pytest

from flashdown.rules.events import Played, Raced
from flashdown.table.protocol.messages import Configure, Leave, Ready, Remove, Tap
from flashdown.table.protocol.updates import SteppedIn
from tests.table.harness import ALLOWANCE, in_a_duel, on_the_sheet, playing, settings


def test_an_idle_player_is_warned_and_then_a_bot_moves_once():
    table, ann, bob = playing(edition="showdown")
    start = table.now
    assert table.until(lambda: ann.scene.idle_ends) == 20_000
    assert (ann.scene.idle_ends, bob.scene.idle_ends) == (start + 30_000, None)
    assert table.until(lambda: bob.play.actor == 1) == 10_000
    assert (bob.seen(SteppedIn), bob.play.counts, ann.scene.missed_turn) == ([SteppedIn(0)], (3, 4), True)
    bob.does("play r6")
    table.wait(19_000)
    assert (ann.play.actor, ann.presence) == (0, ["here", "here"])


def test_the_bot_finishes_an_idle_turn_of_flash():
    table, _, bob = playing(turn_seconds=0)
    table.will_pick(1)
    assert table.until(lambda: bob.play.actor == 1) < 31_000
    assert bob.play.counts == (3, 4)


@pytest.mark.parametrize(("rival", "idle_seconds"), [("Bob", 0), ("easy", 30)])
def test_there_is_no_hurry_without_an_idle_time_or_with_only_bots_waiting(rival, idle_seconds):
    table, *_ = playing({"Ann": "r1 r2 r3", rival: "r6 r7"}, edition="showdown", idle_seconds=idle_seconds)
    assert table.wake is None


def test_the_idle_time_covers_getting_ready():
    table, ann, bob, _ = on_the_sheet()
    table.wait(100_000)
    ann.does(Ready())
    assert table.until(lambda: bob.scene.idle_ends) == 20_000
    assert ann.scene.idle_ends is None
    assert table.until(lambda: bob.room.stage == "round") == 10_000


@pytest.mark.parametrize(("taps", "presence"), [(False, "away"), (True, "here")])
def test_two_timeouts_with_no_tap_between_make_a_player_away(taps, presence):
    table, ann, bob = playing()
    table.will_pick(0, 1)
    table.wait(6000 + ALLOWANCE)
    if taps:
        ann.does(Tap())
    table.wait(6000 + ALLOWANCE)
    assert (bob.play.counts[0], bob.presence[0]) == (8, presence)


def test_a_bot_plays_for_an_away_player_until_they_tap():
    table, ann, bob = playing()
    table.will_pick(0, 0, 0)
    table.until(lambda: bob.seen(Played))
    table.until(lambda: bob.play.phase == "turn")
    ann.does(Tap())
    table.wait(5000)
    assert (len(bob.seen(Played)), bob.presence) == (1, ["here", "here"])


def test_a_turn_waits_for_a_disconnected_player_and_keeps_their_time():
    table, ann, bob = playing()
    table.wait(2000)
    ann.drop()
    table.wait(9000)
    assert (bob.timers.waiting_for, bob.presence[0], bob.clock_left) == ((0,), "dropped", 4000)
    ann.reconnect()
    table.wait(1000)
    assert (bob.timers.waiting_for, bob.clock_left) == ((), 3000)


def test_a_turn_waits_ten_seconds_in_all():
    table, ann, bob = playing()
    ann.drop()
    table.wait(7000)
    ann.reconnect().drop()
    assert table.until(lambda: not bob.timers.waiting_for) == 3000
    table.wait(1000)
    assert bob.clock_left == 5000


def test_after_ten_seconds_without_a_connection_a_bot_plays():
    table, ann, bob = playing()
    ann.drop()
    assert table.until(lambda: bob.presence[0] == "away") == 10_000
    assert table.until(lambda: bob.seen(Played)) < 1300
    assert ann.reconnect().presence[0] == "here"


def test_a_race_that_is_not_cued_waits_and_starts_again():
    table, ann, bob = in_a_duel()
    ann.start_timer()
    table.wait(1000)
    bob.drop()
    table.wait(8000)
    assert (ann.cue, ann.timers.race, ann.timers.waiting_for) == (None, None, (1,))
    assert bob.reconnect().timers.race.stage == "staked"


def bobs_time(table, ann):
    table.wait(300)
    ann.hit(200)
    table.until(lambda: ann.seen(Raced))
    return dict(ann.seen(Raced)[0].times)[1]


def test_a_bot_races_for_someone_who_does_not_come_back():
    table, ann, bob = in_a_duel()
    bob.drop()
    assert table.until_cue(ann) > 10_000
    assert 200 < bobs_time(table, ann) < 800


@pytest.mark.parametrize("noticed", [False, True])
def test_a_racer_whose_socket_was_dead_at_the_cue_gets_a_bots_time(noticed):
    table, ann, bob = in_a_duel()
    bob.lag = None
    table.until_cue(ann)
    if noticed:
        bob.drop()
        bob.reconnect()
    assert 200 < bobs_time(table, ann) < 800


def test_a_racer_who_got_the_cue_and_then_dropped_did_not_press():
    table, ann, bob = in_a_duel()
    table.until_cue(ann)
    bob.measure(20)
    bob.drop()
    assert bobs_time(table, ann) is None


def test_the_bot_that_takes_a_seat_during_a_race_runs_it():
    table, ann, bob = in_a_duel()
    table.until_cue(ann)
    bob.does(Leave())
    assert 200 < bobs_time(table, ann) < 800


@pytest.mark.parametrize("removed", [False, True])
def test_a_player_who_goes_for_good_leaves_hand_and_score_to_a_bot(removed):
    table, ann, bob = playing(turn=1, scores=(0, 90))
    if removed:
        ann.does(Remove(bob.id))
    else:
        bob.does(Leave())
    table.until(lambda: ann.seen(Played))
    assert (ann.room.seats[1].level, ann.play.counts, ann.play.scores) == ("normal", (4, 3), (0, 90))


def test_the_host_can_bring_in_an_idle_time_while_someone_holds_up_play():
    table, ann, bob = playing(edition="showdown", idle_seconds=0, turn=1)
    table.wait(120_000)
    ann.does(Configure(settings("showdown", idle_seconds=10)))
    assert table.until(lambda: bob.play.actor == 0) == 10_000
