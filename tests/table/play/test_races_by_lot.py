from collections import Counter

import pytest

from flashdown.rules.events import Raced
from flashdown.table.protocol.messages import Pause
from flashdown.table.record.entries import Moved, decode_record
from tests.table.harness import in_a_duel, in_a_slap, playing


@pytest.mark.parametrize("open_race", [in_a_duel, in_a_slap])
def test_a_lot_has_no_cue_takes_no_press_and_is_stored(open_race):
    table, ann, *_ = open_race(races="luck")
    ann.start_timer()
    table.wait(500)
    assert (ann.jump(), ann.timers.race.stage) == ("stale", "lot")
    assert table.until(lambda: ann.seen(Raced)) == 1000
    (raced,) = ann.seen(Raced)
    assert (raced.cause, raced.count, ann.cue) == ("lot", 2, None)
    assert decode_record(table.record)[-1] == Moved(f"race loser {raced.seat}")
    assert table.restarted().connect("Ann").seen(Raced) == [raced]


def test_the_lot_is_even_whatever_the_head_starts():
    losers = Counter()
    for seed in range(300):
        table, ann, _, _ = in_a_slap(races="luck", head_starts=(0, 0, 2000), seed=seed)
        table.wait(1500)
        losers[ann.seen(Raced)[0].seat] += 1
    assert [losers[seat] for seat in range(3)] == pytest.approx([100] * 3, abs=25)


def test_a_lot_does_not_wait_for_the_disconnected():
    table, ann, bob = in_a_duel(races="luck")
    bob.drop()
    assert ann.timers.waiting_for == ()
    assert table.until(lambda: ann.seen(Raced)) == 1500


def test_a_pause_begins_after_the_lot():
    table, ann, _ = in_a_duel(races="luck")
    ann.does(Pause())
    assert table.until(lambda: ann.timers.pause) == 1500
    assert ann.seen(Raced)


def test_bad_luck_brings_no_offer_of_head_starts():
    table, ann, bob = playing({"Ann": "r5x2 " * 6, "Bob": "y8 y8"}, edition="showdown", races="luck")
    table.will_pick(1, 1, 1)
    for _ in range(3):
        ann.does("play r5x2")
        table.until(lambda: bob.play.actor == 1)
        bob.does("draw")
    assert ([each.seat for each in ann.seen(Raced)], ann.room.struggling) == ([1, 1, 1], None)
