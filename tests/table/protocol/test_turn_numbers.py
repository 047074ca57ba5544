from flashdown.table.protocol.messages import Act, Reset, Timer
from tests.table.harness import in_a_duel, playing


def test_a_press_may_follow_a_play_with_the_same_number():
    table, ann, _ = playing()
    turn = ann.play.turn
    table.will_pick(1)
    ann.does(Act("play r1", turn), Act("due", turn))
    assert (ann.play.actor, ann.play.turn) == (1, turn + 1)


def test_late_doubled_and_illegal_moves_change_nothing():
    table, ann, bob = playing()
    turn = ann.play.turn
    table.will_pick(0)
    ann.does("play r1", "press")
    before = (len(table.record), ann.scene, bob.scene)
    assert ann.send(Act("play r2", turn)) == ann.send(Act("press", turn)) == ann.send(Act("draw")) == "stale"
    assert ann.act("due") == "play_or_draw"
    assert ann.act("dance") == "unreadable"
    assert bob.act("play r6") == "not_your_turn"
    assert (len(table.record), ann.scene, bob.scene) == before


def test_a_call_needs_no_number():
    _, ann, _ = playing({"Ann": "r1 r2", "Bob": "r6 r7 r8"})
    ann.does(Act("uno"), "play r1")
    assert ann.play.open_seat is None


def test_a_race_has_a_number_of_its_own():
    _, ann, _ = in_a_duel()
    assert ann.send(Timer(ann.play.turn - 1)) == "stale"
    assert ann.timers.race.stage == "staked"


def test_numbers_go_on_rising_in_a_new_match_and_after_a_restart():
    table, ann, _ = playing()
    ann.does("play r1", "press")
    earlier = ann.play.turn
    ann.does(Reset())
    assert table.restarted().connect("Ann").play.turn == ann.play.turn > earlier
