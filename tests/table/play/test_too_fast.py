import pytest

from flashdown.table.protocol.messages import Slower, Tap, ToLobby
from tests.table.harness import playing


def take_turns(pattern, **options):
    """Ann is picked again and again, and runs out of time at each x."""
    table, ann, _ = playing(**options)
    table.will_pick(*[0] * 30)
    for turn in pattern:
        if turn == "x":
            table.until(lambda number=ann.play.turn: ann.play.turn > number, within=61_000)
            ann.does(Tap())
        else:
            ann.does("draw", "press")
    return ann


@pytest.mark.parametrize(("pattern", "offer"), [("xxx", None), ("x........xxx", 10), ("x.........xxx", None)])
def test_four_timeouts_in_twelve_turns_bring_an_offer(pattern, offer):
    assert take_turns(pattern).room.slower == offer


@pytest.mark.parametrize(("seconds", "offer"), [(4, 6), (10, 15), (60, None)])
def test_the_offer_is_the_next_slower_clock(seconds, offer):
    assert take_turns("xxxx", turn_seconds=seconds).room.slower == offer


def test_the_slower_clock_applies_from_the_next_pick_and_survives_a_restart():
    ann = take_turns("xxxx")
    ann.does(Slower(True), Slower(True))
    assert (ann.room.slower, ann.timers.clock.length) == (None, 6000)
    ann.does("draw", "press")
    assert ann.timers.clock.length == ann.table.restarted().connect("Ann").timers.clock.length == 10_000


@pytest.mark.parametrize("answer", [Slower(False), ToLobby()])
def test_an_offer_that_is_not_taken_goes_away(answer):
    ann = take_turns("xxxx")
    ann.does(answer)
    assert (ann.room.slower, ann.room.settings.rules.turn_seconds) == (None, 6)
