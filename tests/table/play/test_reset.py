from flashdown.rules.events import Raced
from flashdown.table.protocol.messages import Pause, Reset
from tests.table.harness import in_a_duel, on_the_sheet, playing


def test_a_reset_starts_a_new_match():
    table, ann, bob, _ = on_the_sheet()
    ann.does(Reset())
    assert (bob.room.round, bob.play.scores, bob.play.phase) == (1, (0, 0, 0), "opening")
    assert table.restarted().connect("Bob").play.scores == (0, 0, 0)


def test_a_reset_ends_a_pause():
    table, ann, bob = playing()
    ann.does(Pause(), Reset())
    assert (bob.timers.pause, bob.timers.count_ends) == (None, table.now + 3000)


def test_a_reset_throws_away_a_race():
    table, ann, bob = in_a_duel()
    table.until_cue(bob)
    ann.does(Reset())
    table.wait(3000)
    assert (bob.hit(200), bob.timers.race, bob.seen(Raced)) == ("stale", None, [])
