"""Attack's launcher at a table: the suspense, owed presses, a passed screen and the unit."""

import json

import pytest

from flashdown import Match
from flashdown.rules.editions import EDITIONS
from flashdown.rules.editions.attack import SUSPENSE
from flashdown.rules.events import Took
from flashdown.table import timing
from flashdown.table.protocol.messages import Act, Download, EnterRound, Lift, NewTable, Pause, Resume
from flashdown.table.protocol.settings import form_of
from flashdown.table.protocol.updates import RoundFile, SteppedIn
from tests.table.harness import load, opened, playing, record_of, settings

HANDS = {"Ann": "r-hit2 wild-hit-fire r1 r2", "Bob": "g1 g2 g3", "Cy": "r5 b2 b3"}


def attack(*shots, hands=HANDS, **options):
    table, *pages = playing(hands, edition="attack", **options)
    table.dice.shots.extend(shots)
    return table, *pages


def shots(page):
    return [(each.seat, each.count) for each in page.seen(Took)]


def test_everyone_waits_a_beat_and_nothing_is_rolled_or_stored_until_then():
    table, ann, bob, _ = attack(3)
    stored = len(table.record)
    ann.does("draw")
    assert (bob.timers.delayed.seat, bob.play.prompt.key, ann.play.legal) == (0, "prompt.delayed", [])
    assert (len(table.record), list(table.dice.shots)) == (stored, [3])
    assert table.until(lambda: shots(bob)) == SUSPENSE
    assert (bob.play.counts, bob.play.actor, bob.timers.delayed) == ((7, 3, 3), 1, None)
    assert [len(page.seen(Took)[0].cards or ()) for page in (ann, bob)] == [3, 0]


def test_no_second_press_play_or_jump_in_gets_into_the_suspense():
    table, ann, _, cy = attack(0, 5, jump_in=True)
    press = Act("draw", ann.play.turn)
    ann.does(press)
    assert [ann.send(press), ann.act("play r1"), cy.act("play r5")] == ["stale"] * 3
    table.wait(5000)
    assert ann.send(press) == "stale"
    assert shots(ann) == [(0, 0)]


def test_a_press_that_the_rules_refuse_starts_no_suspense():
    _, ann, bob, _ = attack(draw_by_choice=False)
    assert (ann.act("draw"), bob.act("draw"), ann.timers.delayed) == ("must_play", "not_your_turn", None)


def test_a_pause_holds_the_suspense():
    table, ann, bob, _ = attack(2)
    ann.does("draw")
    table.wait(400)
    bob.does(Pause())
    table.wait(5000)
    bob.does(Resume())
    assert table.until(lambda: shots(ann)) == timing.COUNT_IN + SUSPENSE - 400


@pytest.mark.parametrize("drops", [False, True])
def test_an_owed_press_makes_itself_and_is_held_against_nobody(drops):
    table, ann, bob, _ = attack(0, 2)
    ann.does("play r-hit2")
    assert (bob.play.legal, bob.timers.owed_at) == (["draw"], table.now + timing.OWED_DRAW)
    if drops:
        bob.drop()
    assert table.until(lambda: ann.play.actor == 2) == 2 * (timing.OWED_DRAW + SUSPENSE)
    assert (shots(ann), ann.seen(SteppedIn), bob.scene.missed_turn) == ([(1, 0), (1, 2)], [], False)


def test_a_player_presses_sooner_by_hand_until_it_fires():
    table, ann, bob, _ = attack(0, 0, 4)
    ann.does("play wild-hit-fire blue")
    began = table.now
    for key in ("prompt.owed", "prompt.owed_again", "prompt.owed_again"):
        assert bob.play.prompt.key == key
        bob.does("draw")
        table.wait(SUSPENSE)
    assert (shots(ann), table.now - began) == ([(1, 0), (1, 0), (1, 4)], 3 * SUSPENSE)


def test_taps_that_run_on_after_an_owed_press_do_not_cost_the_turn_that_follows():
    table, ann, bob = attack(0, 6, hands={"Ann": "wild-all-hit r1 r2", "Bob": "r3 g2"})
    ann.does("play wild-all-hit red")
    table.wait(timing.OWED_DRAW + SUSPENSE)
    for _ in range(3):
        table.wait(timing.STRAY_DRAW - 1)
        assert bob.act("draw") == "pressed_enough"
    table.wait(timing.STRAY_DRAW)
    assert bob.act("draw") is None


def test_someone_with_nothing_to_play_may_press_again_at_once():
    table, ann, bob = attack(0, 6, hands={"Ann": "wild-all-hit r1 r2", "Bob": "g1 g2"})
    ann.does("play wild-all-hit red")
    table.wait(timing.OWED_DRAW + SUSPENSE)
    assert bob.act("draw") is None


def test_a_game_with_no_race_offers_no_choice_of_races():
    offered = {name: "races" in [each.name for each in form_of(name).table] for name in EDITIONS}
    assert offered == {"flash": True, "showdown": True, "classic": True, "attack": False}


def test_a_bots_press_has_its_suspense_too():
    table, ann = attack(1, 0, hands={"Ann": "r-hit2 r1 r2", "easy": "g1 g2 g3"})
    ann.does("play r-hit2")
    assert table.until(lambda: ann.timers.delayed) <= timing.BOT_PRESS[1]
    assert table.until(lambda: shots(ann)) == SUSPENSE


@pytest.mark.parametrize(("card", "refusal"), [("r1", "stale"), ("r-hit2", None)])
def test_a_press_by_choice_ends_the_chance_to_catch_and_an_owed_one_does_not(card, refusal):
    table, ann, bob, cy = attack(hands={"Ann": f"{card} r2", "Bob": "r3 g2", "Cy": "b1 b2"})
    ann.does(f"play {card}")
    table.until(lambda: not bob.timers.uno_wait)
    bob.does("draw")
    assert ("catch 0" in cy.play.legal, cy.act("catch 0")) == (refusal is None, refusal)


@pytest.mark.parametrize("move", ["play r-trade at 1", "play wild-shuffle red"])
def test_on_a_passed_screen_a_player_gets_a_look_at_their_new_hand(move):
    hands = {"Ann": "r-trade wild-shuffle r1", "Bob": "g1 g2 g3 g4"}
    table = load(record_of(hands, edition="attack", mode="passed", idle_seconds=0))
    screen = table.connect("Ann")
    screen.does(Resume())
    table.wait(timing.COUNT_IN)
    screen.does(Lift(0), move)
    assert table.until(lambda: not screen.play.hand) == timing.LOOK_AT_DRAWN


def test_shots_outlast_a_restart_and_are_in_the_download():
    table, ann, *_ = attack(3, 0, 2, 0, hands={"Ann": "r-hit2", "Bob": "g1 g2"})
    ann.does("draw")
    table.wait(SUSPENSE)
    back = table.restarted().connect("Ann")
    assert (back.events, back.timers.pause.reason) == (ann.events, "restart")

    table, ann, *_ = attack(0, 2, hands={"Ann": "r-hit2", "Bob": "g1 g2"}, target=0)
    ann.does("play r-hit2", Download())
    text = ann.seen(RoundFile)[0].text
    assert (json.loads(text)["shots"], Match.load(text).scores) == ([0, 2], (19, 0))


def test_on_a_passed_screen_an_owed_press_needs_no_lifted_cover():
    table = load(record_of(HANDS, edition="attack", mode="passed", idle_seconds=0))
    screen = table.connect("Ann")
    screen.does(Resume())
    table.wait(timing.COUNT_IN)
    table.dice.shots.extend([2, 0])
    screen.does(Lift(0), "play r-hit2")
    for _ in range(2):
        assert (screen.scene.cover, screen.play.hand, screen.play.legal) == (None, (), ["draw"])
        screen.does("draw")
        table.wait(SUSPENSE)
    assert (screen.scene.cover, screen.play.counts) == (2, (3, 5, 3))
    assert screen.seen(Took)[0].cards is None


def test_the_unit_says_how_many_to_take_and_keeps_its_scores():
    table, token = opened(NewTable(settings("attack"), mode="unit"))
    screen = table.connect(token)
    table.dice.shots.extend([5, 0])
    assert screen.scene.shot is None
    for shot in (5, 0):
        screen.does("draw")
        assert screen.act("draw") == "stale"
        assert table.until(lambda: not screen.timers.delayed) == SUSPENSE
        assert screen.scene.shot == shot
    screen.does(EnterRound(0, 1, {2: 30}))
    assert table.restarted().connect(token).scene.pad.totals == {1: 30, 2: 0}
