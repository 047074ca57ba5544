"""Nobody is caught for a call that an outage held up."""

import pytest

from flashdown.rules.events import Called, Caught
from flashdown.table import timing
from flashdown.table.commands import Froze
from flashdown.table.protocol.messages import Lift, Pause, Resume
from tests.table.harness import load, playing, record_of


def ann_can_be_caught():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, edition="classic")
    ann.does("play r1")
    table.until(lambda: "catch 0" in bob.play.legal)
    return table, ann, bob


@pytest.mark.parametrize("counting", [False, True])
@pytest.mark.parametrize("why", ["asked", "frozen", "restart"])
def test_a_call_is_taken_while_play_is_held(why, counting):
    table, ann, bob = ann_can_be_caught()
    if why == "asked":
        bob.does(Pause())
    elif why == "frozen":
        table.now += 5000
        table.handle(Froze(5000, held_up=False))
    else:
        table = table.restarted()
        ann, bob = table.connect("Ann"), table.connect("Bob")
    if counting:
        bob.does(Resume())
    assert bob.act("catch 0") == bob.act("uno") == ("counting" if counting else "paused")
    ann.does("uno")
    assert (bob.seen(Called), bob.play.open_seat) == ([Called(0)], None)
    assert table.restarted().connect("Bob").play.open_seat is None


def test_an_early_call_is_taken_while_paused_and_no_other_move():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, edition="classic")
    bob.does(Pause())
    assert (ann.act("uno"), ann.act("play r1")) == (None, "paused")
    bob.does(Resume())
    table.wait(timing.COUNT_IN)
    ann.does("play r1")
    assert bob.play.open_seat is None


def test_a_screen_that_is_passed_round_calls_while_paused():
    table = load(record_of({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, mode="passed", edition="showdown"))
    screen = table.connect("Ann")
    screen.does(Resume())
    table.wait(timing.COUNT_IN)
    screen.does(Lift(0), "play r1", Pause(), "uno")
    assert screen.seen(Called) == [Called(0)]


def bob_catches_on_a_dead_link():
    table, ann, bob = ann_can_be_caught()
    ann.lag = None
    table.wait(100)
    bob.does("catch 0")
    table.wait(2500)
    assert (bob.seen(Caught), bob.act("play r6")) == ([], "uno_wait")
    return table, ann, bob


@pytest.mark.parametrize("new_link", [False, True])
def test_a_call_that_was_held_up_beats_the_catch(new_link):
    table, ann, bob = bob_catches_on_a_dead_link()
    if new_link:
        ann = ann.reconnect()
        table.wait(timing.CALL_GRACE - 1)
    ann.does("uno")
    assert (bob.seen(Caught), bob.play.counts, bob.act("play r6")) == ([], (1, 3), None)


def test_the_catch_stands_if_no_call_was_on_its_way():
    table, ann, bob = bob_catches_on_a_dead_link()
    ann.measure(2500)
    ann.lag = 0
    table.wait(timing.CALL_GRACE)
    assert (bob.seen(Caught), bob.play.counts) == ([Caught(0, by=1)], (3, 3))


def test_the_call_is_made_for_someone_who_is_not_heard_from_again():
    table, _, bob = bob_catches_on_a_dead_link()
    assert table.until(lambda: not bob.timers.uno_wait) == timing.PATIENCE - 2500
    assert (bob.seen(Called), bob.seen(Caught)) == ([Called(0)], [])
