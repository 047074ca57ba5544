from flashdown.rules.events import Caught
from tests.table.harness import ALLOWANCE, playing

GRACE = 750 + ALLOWANCE
WINDOW = 1000 + ALLOWANCE


def ann_is_open(card="r1", **options):
    table, ann, bob = playing({"Ann": f"{card} r2", "Bob": "r6 r7 r8"}, **options)
    ann.does(f"play {card}")
    return table, ann, bob


def test_nobody_can_be_caught_during_the_grace():
    table, _, bob = ann_is_open()
    table.wait(GRACE - 1)
    assert (bob.play.legal, bob.act("catch 0")) == ([], "catch_too_soon")
    table.wait(1)
    assert bob.play.legal == ["catch 0"]
    bob.does("catch 0")
    assert (bob.play.counts[0], bob.timers.uno_wait) == (3, False)


def test_each_side_gets_its_own_allowance():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"})
    ann.measure(*[300] * 9)
    bob.measure(*[50] * 9)
    ann.lag = 300
    ann.does("play r1")
    assert table.until(lambda: bob.play.legal) == 750 + 450
    assert table.until(lambda: not bob.timers.uno_wait) == 1000 + 200


def test_no_play_or_draw_is_taken_during_the_wait():
    table, _, bob = ann_is_open(edition="showdown")
    assert bob.act("play r6") == bob.act("draw") == "uno_wait"
    assert table.until(lambda: "draw" in bob.play.legal) == GRACE + WINDOW
    assert "catch 0" in bob.play.legal


def test_a_call_ends_the_wait():
    _, ann, bob = ann_is_open(edition="showdown")
    ann.does("uno")
    bob.does("play r6")
    assert bob.play.counts == (1, 2)


def test_no_clock_runs_during_the_wait():
    table, ann, bob = ann_is_open()
    table.will_pick(1)
    ann.does("press")
    table.wait(GRACE + WINDOW + 500)
    assert bob.clock_left == 5500


def test_no_race_is_announced_during_the_wait():
    table, _, bob = ann_is_open("r5x2", edition="showdown")
    assert table.until(lambda: bob.timers.race) == GRACE + WINDOW


def test_storage_takes_nothing_from_the_wait():
    table, ann, bob = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"}, edition="showdown")
    table.storage_time = 2500
    ann.does("play r1")
    assert table.until(lambda: bob.play.legal) == GRACE
    assert table.until(lambda: not bob.timers.uno_wait) == WINDOW


def test_a_bots_move_gives_two_seconds():
    waits = set()
    for seed in range(20):
        table, ann = playing({"Ann": "g1 g2 g3", "easy": "r6 r7"}, seed, edition="showdown", turn=1)
        table.until(lambda ann=ann: ann.play.actor == 0)
        wait = table.until(lambda ann=ann: not ann.timers.uno_wait)
        if ann.play.open_seat == 1:
            waits.add(wait)
    assert waits == {750 + 2000 + ALLOWANCE}


def test_bots_catch_only_within_the_window():
    times = []
    for seed in range(10):
        table, ann = playing({"Ann": "r1 r2", "hard": "g6 g7 g8"}, seed, edition="showdown")
        ann.does("play r1")
        wait = table.until(lambda ann=ann: not ann.timers.uno_wait)
        times += [wait] * len(ann.seen(Caught))
    assert GRACE < min(times) <= max(times) < GRACE + 1000
