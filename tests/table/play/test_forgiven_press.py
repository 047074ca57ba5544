import pytest

from flashdown.rules.events import Took
from flashdown.table.protocol.messages import Reset, Resume, Start
from flashdown.table.protocol.updates import Forgiven, SteppedIn
from tests.table.harness import playing

HANDS = {"Ann": "r1 r2 r3 r-slap", "Bob": "r6 r7 r8 r9"}


def forget(table, page, move=None):
    """Lets the clock run out. Returns whether that cost cards."""
    if move:
        page.does(move)
    turn, events = page.play.turn, len(page.events)
    table.until(lambda: page.play.turn > turn)
    return any(isinstance(each, Took) and each.cause == "timeout" for each in page.events[events:])


@pytest.mark.parametrize(
    ("move", "draw", "button"),
    [
        ("play r1", "y8", "done"),
        ("draw", "y8", "done"),
        ("draw", "r0", "keep"),
        ("play r-slap", "y8", "race"),
    ],
)
def test_the_press_is_made_with_a_hint_and_is_no_missed_turn(move, draw, button):
    table, ann, _ = playing(HANDS, draw=f"{draw} y8 y8", forgive_press=True)
    assert not forget(table, ann, move)
    assert (ann.seen(Forgiven), ann.scene.missed_turn) == ([Forgiven(0, button)], False)
    assert (ann.timers.race is not None) == (button == "race")


def test_without_the_option_it_costs_cards():
    table, ann, _ = playing(HANDS)
    assert forget(table, ann, "play r1")


def test_someone_who_has_not_moved_pays_and_keeps_their_one_press():
    table, ann, _ = playing(HANDS, draw="y8 y8 y8 y8", forgive_press=True)
    table.will_pick(0, 0)
    ann.does("draw", "press")
    assert [forget(table, ann), forget(table, ann, "play r1")] == [True, False]


def test_each_player_has_it_once_and_a_restart_gives_no_other():
    table, ann, bob = playing(HANDS, forgive_press=True)
    table.will_pick(1, 0)
    assert [forget(table, ann, "play r1"), forget(table, bob, "play r6")] == [False, False]
    table = table.restarted()
    ann, _ = table.connect("Ann"), table.connect("Bob")
    ann.does(Resume())
    table.wait(3000)
    assert forget(table, ann, "play r2")


@pytest.mark.parametrize(("order", "pays"), [(Start(), True), (Reset(), False)])
def test_it_comes_back_with_a_new_match_and_not_with_a_new_round(order, pays):
    table, ann, bob = playing({"Ann": "r1 r2 r3", "Bob": "r6"}, forgive_press=True)
    table.will_pick(1)
    assert not forget(table, ann, "play r1")
    bob.does("play r6")
    table.will_pick(*[0] * 9)
    ann.does(order)
    table.until(lambda: "draw" in ann.play.legal)
    assert forget(table, ann, "draw") == pays


@pytest.mark.parametrize(("forgiving", "first"), [(True, 30_000), (False, 6000)])
def test_each_persons_first_turn_has_a_long_clock(forgiving, first):
    table, ann, bob = playing(HANDS, forgive_press=forgiving)
    table.will_pick(1, 0)
    lengths = []
    for page, card in ((ann, "r1"), (bob, "r6"), (ann, "r2")):
        lengths.append(page.timers.clock.length)
        page.does(f"play {card}", "press")
    assert lengths == [first, first, 6000]


def test_a_bot_finishes_a_first_turn_that_runs_out_and_only_that_one():
    table, ann, _ = playing({"Ann": "r1 r2 r3", "Bob": "r6 r7"}, forgive_press=True)
    table.will_pick(0)
    assert not forget(table, ann)
    assert (ann.seen(SteppedIn), ann.play.counts) == ([SteppedIn(0)], (2, 2))
    assert forget(table, ann)


@pytest.mark.parametrize(("moves", "length"), [(["play r1"], 30_000), (["play r1", "press"], 6000)])
def test_a_restart_neither_ends_a_first_turn_nor_gives_another(moves, length):
    table, ann, _ = playing(HANDS, forgive_press=True)
    table.will_pick(0)
    ann.does(*moves)
    assert table.restarted().connect("Ann").timers.clock.length == length


def test_the_press_after_a_draw_two_does_not_use_up_a_first_turn():
    table, ann, bob = playing({"Ann": "r-draw2 r2 r3", "Bob": "r6 r7"}, forgive_press=True)
    table.will_pick(1, 1)
    ann.does("play r-draw2", "press")
    bob.does("press")
    assert (bob.play.actor, bob.timers.clock.length) == (1, 30_000)
