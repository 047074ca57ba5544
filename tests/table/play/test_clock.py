import pytest

from flashdown.rules.events import Took
from flashdown.table.commands import Received, UpdatesSent, Wake
from flashdown.table.opening import load_table
from flashdown.table.protocol.messages import WIRE_VERSION, Act, Hello, Resume
from flashdown.table.protocol.updates import Refused
from tests.table.harness import ALLOWANCE, CODE, Dice, playing, record_of


def timed_out(page):
    return any(took.cause == "timeout" for took in page.seen(Took))


@pytest.mark.parametrize(
    ("round_trips", "allowance"),
    [
        ((400,), 500),
        ((40,), 190),
        ((40, 450, 60), 210),
        ((450,) * 9, 500),
        ((300,) * 20 + (20,) * 5, 170),
    ],
)
def test_the_clock_runs_out_one_allowance_after_it_shows_empty(round_trips, allowance):
    table, ann, bob = playing()
    bob = bob.reconnect(lag=None)
    *earlier, answer = round_trips  # The last is that of the ping at the deadline.
    bob.measure(*earlier)
    table.will_pick(1)
    ann.does("draw", "press")
    assert bob.clock_left == 6000
    table.wait(6000 + answer)
    bob.measure(answer)
    assert table.until(lambda: timed_out(bob)) == allowance - answer
    assert bob.play.counts[1] == 6


def test_the_clock_runs_on_from_the_play_to_the_press():
    table, ann, _ = playing(turn_seconds=4)
    table.wait(3000)
    ann.does("play r1")
    assert table.until(lambda: timed_out(ann)) == 1000 + ALLOWANCE
    assert ann.play.top.name == "r1"


@pytest.mark.parametrize(("late", "refusal"), [(ALLOWANCE - 1, None), (ALLOWANCE, "stale")])
def test_a_move_is_judged_by_when_it_was_read_even_if_the_wake_up_is_late(late, refusal):
    table, ann, _ = playing()
    table.wait(6000)
    table.now += late
    assert ann.act("play r1") == refusal


def test_a_draw_adds_a_round_trip():
    table, ann, _ = playing()
    ann.measure(*[120] * 9)
    table.wait(1000)
    ann.does("draw")
    assert ann.clock_left == 5120


def test_there_may_be_no_clock():
    table, ann, _ = playing(turn_seconds=0, idle_seconds=0)
    assert (ann.timers.clock, table.wake) == (None, None)


def test_a_wild_draw_four_is_answered_with_no_clock_and_an_exposed_bluff_gives_a_fresh_one():
    table, ann, bob = playing({"Ann": "wild-draw4 r2 r3", "Bob": "r6 r7 r8"})
    table.will_pick(1)
    ann.does("play wild-draw4 red", "press")
    table.wait(9000)
    assert bob.timers.clock is None
    bob.does("challenge")
    assert (bob.play.actor, bob.clock_left) == (1, 6000)


def test_storing_a_pick_is_not_charged():
    table, ann, bob = playing()
    table.storage_time = 700
    table.will_pick(1)
    ann.does("draw", "press")
    table.storage_time = 0
    assert table.until(lambda: timed_out(bob)) == 6000 + ALLOWANCE


def test_storing_a_draw_is_not_charged():
    table, ann, _ = playing()
    table.wait(5000)
    table.storage_time = 3000
    ann.does("draw")
    table.storage_time = 0
    assert table.until(lambda: timed_out(ann)) == 1000 + ALLOWANCE


def test_the_clock_cannot_run_out_while_a_move_is_being_stored():
    table = load_table(CODE, record_of({"Ann": "r1 r2 r3", "easy": "r6 r7 r8"}), Dice(1), 0)
    table.handle(Received(1, Hello(WIRE_VERSION, "Ann")), 0)
    table.handle(Received(1, Resume()), 0)
    turn = table.handle(Wake(), 3000).send[0][1].scene.play.turn
    mark = table.handle(Received(1, Act("draw", turn)), 8000).mark
    assert table.handle(UpdatesSent(mark + 1), 9000).store == table.handle(Wake(), 10_000).store == []
    table.handle(UpdatesSent(mark), 11_000)
    press = table.handle(Received(1, Act("press", turn)), 12_000)
    assert b"0 press" in press.store[0]
    assert not any(isinstance(update, Refused) for _, update in press.send)
