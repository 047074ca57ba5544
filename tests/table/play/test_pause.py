from flashdown.rules.events import Raced
from flashdown.table.protocol.messages import Pause, Resume, Start
from flashdown.table.protocol.updates import PauseInfo
from tests.table.harness import in_a_duel, lobby, playing


def pause_and_resume(table, page):
    page.does(Pause(), Resume())
    table.wait(3000)


def test_a_pause_hides_hands_and_takes_no_move():
    table, ann, bob = playing()
    bob.does(Pause())
    assert (ann.timers.pause, ann.play.hand, ann.play.legal) == (PauseInfo("asked", "Bob", True), (), [])
    assert (ann.act("play r1"), table.wake) == ("paused", None)


def test_play_resumes_after_a_count_with_the_time_that_was_left():
    table, ann, bob = playing()
    table.wait(1500)
    bob.does(Pause())
    table.wait(100_000)
    ann.does(Resume())
    assert (ann.act("play r1"), ann.clock_left) == ("counting", 4500)
    table.wait(1000)
    bob.does(Resume())
    assert table.until(lambda: ann.play.legal) == 2000
    assert ann.clock_left == 4500


def test_two_seconds_are_given_once_in_a_turn():
    table, ann, _ = playing()
    table.wait(5500)
    pause_and_resume(table, ann)
    assert ann.clock_left == 2000
    table.wait(1700)
    pause_and_resume(table, ann)
    assert ann.clock_left == 300


def test_the_host_may_keep_pausing_to_themselves_for_a_minute():
    table, ann, bob = playing(only_host_pauses=True)
    assert bob.send(Pause()) == "host_pauses"
    ann.does(Pause())
    assert bob.send(Resume()) == "host_pauses"
    assert table.until(lambda: bob.timers.pause.anyone_resumes) == 60_000
    bob.does(Resume())
    assert ann.timers.pause is None


def test_a_pause_waits_for_the_race():
    table, ann, bob = in_a_duel()
    bob.does(Pause())
    assert (ann.timers.pause, ann.timers.pause_wanted) == (None, True)
    table.until(lambda: ann.seen(Raced))
    assert ann.timers.pause.by == "Bob"


def test_a_pause_that_waits_can_be_taken_back():
    table, ann, bob = in_a_duel()
    bob.does(Pause(), Resume())
    table.until(lambda: ann.seen(Raced))
    assert (ann.timers.pause, ann.timers.count_ends) == (None, None)


def test_the_opening_count_can_be_paused():
    table, ann, _ = lobby("Ann", "Bob")
    ann.does(Start())
    table.wait(2000)
    ann.does(Pause())
    table.wait(9000)
    ann.does(Resume())
    assert table.until(lambda: ann.play.phase != "opening") == 3000
    assert ann.clock_left == 6000


def test_a_pause_stops_the_wait_for_a_call():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"})
    ann.does("play r1")
    pause_and_resume(table, bob)
    assert bob.act("catch 0") == "catch_too_soon"
