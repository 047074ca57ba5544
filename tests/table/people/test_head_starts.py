import msgspec
import pytest

from flashdown.rules.events import Raced
from flashdown.table.protocol.messages import Boost, Message, Reset, Resume, Start
from tests.table.harness import in_a_duel, lobby, playing, race


def test_a_head_start_is_shown_to_all_and_stored():
    table, ann, bob = lobby("Ann", "Bob")
    ann.does(Boost(bob.id, 200, 4), Start())
    for page in (bob, table.connect(screen=True), table.restarted().connect(ann.token)):
        assert [(seat.head_start, seat.extra_seconds) for seat in page.room.seats] == [(0, 0), (200, 4)]
        assert page.play.head_starts == (0, 200)


def test_a_head_start_is_taken_off_the_time():
    table, ann, bob = in_a_duel(head_starts=(0, 200))
    race(table, {ann: 300, bob: 450})
    assert ann.seen(Raced) == [Raced("duel", 0, "slowest", 50, 2, ((0, 300), (1, 450)))]


def test_a_head_start_is_fixed_for_the_round_even_over_a_restart():
    table, ann, bob = in_a_duel()
    ann.does(Boost(bob.id, 200, 0))
    table = table.restarted()
    ann, bob = table.connect("Ann"), table.connect("Bob")
    ann.does(Resume())
    race(table, {ann: 300, bob: 450})
    assert (ann.seen(Raced)[0].seat, ann.play.head_starts) == (1, (0, 0))
    ann.does(Reset())
    assert ann.play.head_starts == (0, 200)


def test_extra_seconds_lengthen_only_that_seats_clock_from_the_next_pick():
    table, ann, bob = playing()
    ann.does(Boost(ann.id, 0, 4))
    assert ann.clock_left == 6000
    table.will_pick(0, 1)
    ann.does("play r1", "press")
    assert bob.timers.clock.length == 10_000
    assert table.until(lambda: ann.play.actor == 1) == 10_150
    assert bob.clock_left == 6000


def test_extra_seconds_make_no_clock_where_there_is_none():
    table, ann, _ = playing(turn_seconds=0)
    table.will_pick(0)
    ann.does(Boost(ann.id, 0, 4), "play r1", "press")
    assert ann.timers.clock is None


def test_only_the_host_helps_and_only_a_seat():
    table, ann, bob = playing()
    assert bob.send(Boost(bob.id, 100, 0)) == "host_only"
    assert ann.send(Boost(table.join("Dee").id, 100, 0)) == ann.send(Boost(99, 100, 0)) == "no_such_player"


@pytest.mark.parametrize("numbers", [(-1, 0), (2001, 0), (0, -1), (0, 31)])
def test_help_has_limits(numbers):
    with pytest.raises(msgspec.ValidationError, match="Expected `int`"):
        msgspec.json.decode(msgspec.json.encode(Boost(1, *numbers)), type=Message)
