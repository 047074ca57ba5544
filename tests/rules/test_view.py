"""What a seat is shown. That it is shown nothing more is in test_properties."""

from flashdown.rules import events
from flashdown.rules.cards import spell
from tests.rules.helpers import position, round_after


def shown(round_, kind):
    """The cards in the one event of that kind, for each seat and then a watcher."""
    found = [event for seat in (0, 1, 2, None) for event in round_.view(seat).history if type(event) is kind]
    return [event.cards and spell(event.cards) for event in found]


def test_only_the_challenger_sees_the_hand_and_as_it_was_before_a_catch():
    moves = ["0 play wild-draw4 green", "2 catch 0", "1 challenge"]
    round_ = round_after(position(hand="wild-draw4 g9", moves=moves))
    assert shown(round_, events.Challenged) == [None, "g9", None, None]


def test_only_the_drawer_sees_a_drawn_card():
    assert shown(round_after(position(moves=["0 draw"])), events.Took) == ["y1", None, None, None]


def test_a_seat_sees_its_own_sorted_hand_and_a_watcher_none():
    round_ = round_after(position(hand="wild b2 r-skip r3"))
    seat, watcher = round_.view(0), round_.view(None)
    assert (spell(seat.hand), seat.would_bluff) == ("r3 r-skip b2 wild", True)
    assert (watcher.hand, watcher.legal, watcher.would_bluff, watcher.counts) == ((), (), False, (4, 3, 3))
    assert not round_.view(1).would_bluff
