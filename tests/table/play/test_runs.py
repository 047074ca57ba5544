"""Several of a number, in real time."""

from flashdown.rules.events import Took
from flashdown.table.protocol.messages import Act
from tests.table.harness import playing

HANDS = {"Ann": "r3 g3 b3 y9 y8", "Bob": "r6 r7"}


def test_a_run_need_not_wait_for_the_tables_answers():
    _, ann, bob = playing(HANDS, multiples=True, turn_seconds=4)
    turn = ann.play.turn
    ann.does(*(Act(action, turn) for action in ("play r3", "play g3", "press")))
    assert bob.play.counts == (3, 2)
    assert ann.play.turn > turn


def test_the_clock_runs_on_but_the_next_cards_journey_is_not_charged():
    table, ann, _ = playing(HANDS, multiples=True, turn_seconds=4)
    ann.measure(*[200] * 20)
    table.wait(1000)
    ann.does("play r3")
    assert (ann.clock_left, ann.play.prompt.key, ann.play.legal) == (
        3200,
        "prompt.run",
        ["play g3", "play b3", "press"],
    )


def test_press_for_me_leaves_a_run_to_its_player_and_presses_after_the_last_card():
    table, ann, _ = playing(HANDS, multiples=True, auto_press=True)
    table.will_pick(1)
    ann.does("play r3", "play g3")
    table.wait(2000)
    ann.does("play b3")
    assert ann.play.actor == 1


def test_a_jump_in_starts_a_run_with_a_fresh_clock():
    table, _, bob = playing({"Ann": "r1 r2", "Bob": "r5 g5 b1 b2"}, multiples=True, jump_in=True)
    table.wait(4000)
    bob.does("play r5")
    assert (bob.play.phase, bob.clock_left) == ("run", 6000)


def test_a_bot_ends_a_run_of_four_within_the_fastest_clock():
    for seed in range(20):
        table, ann = playing(
            {"normal": "r3 g3 b3 y3 y8 y9", "Ann": "r6"}, seed, multiples=True, turn_seconds=3
        )
        table.will_pick(1)
        table.until(lambda ann=ann: ann.play.actor == 1)
        assert (ann.play.counts[0], ann.seen(Took)) == (2, [])


def test_whoever_runs_down_to_one_card_is_told_to_call_before_going_out():
    _, ann, _ = playing({"Ann": "r3 g3", "Bob": "r6"}, multiples=True)
    ann.does("play r3")
    assert ann.act("play g3") == "call_first"
    ann.does("uno", "play g3")
    assert ann.room.sheet.score.out == 0
