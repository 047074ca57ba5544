"""House rules in real time, and bots under any mix of them."""

import os
from collections import Counter
from random import Random

import pytest

from flashdown.bots.levels import LEVELS
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.events import Jumped, Picked, Took
from flashdown.rules.options import RULE_FIELDS
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.protocol.messages import Act, NewTable, PlayPause, Sit
from flashdown.table.protocol.settings import form_of
from flashdown.table.protocol.updates import Refused, State
from tests.table.harness import ALLOWANCE, opened, playing, settings

ROUNDS = int(os.environ.get("HOUSE_ROUNDS", "150"))
STALEMATES = (43, 2626)  # Seeds at which two hard bots would hold each other off, but for their whims.


def facing_a_draw_two():
    table, ann, bob = playing({"Ann": "r-draw2 r2 r3", "Bob": "g-draw2 g2 g3"}, stacking=True)
    table.will_pick(1, 0)
    ann.does("play r-draw2", "press")
    return table, ann, bob


def test_a_press_may_follow_a_stacked_card_without_waiting_and_has_a_fresh_clock():
    table, ann, bob = facing_a_draw_two()
    table.wait(5000)
    turn = bob.play.turn
    bob.does("play g-draw2")
    assert bob.clock_left == 6000
    bob.does(Act("press", turn))
    assert (ann.play.stack, ann.play.actor, ann.play.attack.count) == (4, 0, 4)


def test_running_out_of_time_under_a_stack_costs_it_and_two():
    table, _, bob = facing_a_draw_two()
    assert table.until(lambda: bob.seen(Took)) == 6000 + ALLOWANCE
    assert bob.play.counts == (2, 7)


@pytest.mark.parametrize("edition", EDITIONS)
def test_of_two_who_jump_in_the_first_stands_and_the_other_is_told_at_no_cost(edition):
    hands = {"Ann": "r1 r2 r3", "Bob": "r5 g2 g3", "Cy": "r5 b2 b3", "Di": "y1 y2 y3"}
    _, ann, bob, cy, _ = playing(hands, edition=edition, jump_in=True)
    jump = Act("play r5", ann.play.turn)
    cy.does(jump)
    bob.send(jump)
    assert bob.seen(Refused) == [Refused(Refusal("beaten", seat=2))]
    assert ann.play.counts == (3, 3, 2, 3)
    assert cy.send(jump) != "beaten"  # A doubled move is only dropped.


def test_a_jump_in_may_cross_a_draw():
    _, ann, _, cy = playing(
        {"Ann": "g1 g2", "Bob": "g3 g4", "Cy": "r5 b2 b3"}, edition="classic", jump_in=True
    )
    jump = Act("play r5", cy.play.turn)
    ann.does("draw")
    cy.does(jump)
    assert cy.play.counts == (3, 2, 2)


def test_a_bot_finishes_an_idle_players_whole_turn_under_a_stack():
    table, ann, bob = playing({"Ann": "r-draw2 r2 r3", "Bob": "g2 g3"}, stacking=True, turn_seconds=0)
    table.will_pick(1, 0)
    ann.does("play r-draw2", "press")
    assert table.until(lambda: ann.play.actor == 0) < 32_000
    assert bob.presence == ["here", "here"]


def test_nobody_jumps_in_while_a_player_may_still_be_caught():
    table, ann, _, cy = playing(
        {"Ann": "r1 r2", "Bob": "g1 g2", "Cy": "r1 b2 b3"}, edition="classic", jump_in=True
    )
    ann.does("play r1")
    assert cy.act("play r1") == "uno_wait"
    table.until(lambda: not cy.timers.uno_wait)
    assert cy.act("play r1") is None


def test_a_bot_jumps_in_but_not_at_once():
    table, ann = playing({"Ann": "g1 g2", "hard": "r5 b2 b3"}, edition="classic", jump_in=True)
    assert 600 <= table.until(lambda: ann.seen(Jumped)) <= 1500


def test_the_bare_unit_can_do_without_repeats():
    table, token = opened(NewTable(settings(repeat_picks=False), mode="unit"))
    screen = table.connect(token)
    screen.does(Sit(1), Sit(2), PlayPause())
    table.wait(3000)
    for _ in range(20):
        lit = screen.scene.lit
        screen.does(Act("press", screen.scene.turn, lit))
        assert screen.scene.lit != lit


@pytest.mark.parametrize("kind", [{"guided": True}, {"mode": "unit"}])
def test_classic_has_no_lesson_and_no_unit(kind):
    with pytest.raises(IllegalMoveError, match="malformed"):
        opened(NewTable(settings("classic"), "Ann", **kind))


def test_each_game_has_distinct_presets_and_none_of_showdowns_draws_to_match():
    forms = {name: form_of(name) for name in EDITIONS}
    for edition, form in forms.items():
        assert list(form.houses) == ["standard", *["family"] * ("stacking" in form.standard), "party"]
        assert len({settings(edition, **values) for values in form.houses.values()}) == len(form.houses)
        assert settings(edition, **form.houses["standard"]) == settings(edition)
        assert all(values.keys() <= set(edition_named(edition).options) for values in form.houses.values())
    assert not any(values["draw_to_match"] for values in forms["showdown"].houses.values())


@pytest.mark.slow
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("rounds", [40, pytest.param(ROUNDS, marks=pytest.mark.everywhere, id="all")])
def test_bots_finish_rounds_under_any_mix_of_rules(rounds):
    seen = Counter()
    for seed in {*range(rounds), *STALEMATES}:
        random = Random(seed)
        switches = [name for name, each in RULE_FIELDS.items() if type(each.default) is bool]
        # The seeds of the stalemates give those rounds only among the options and games that they came from.
        switches, editions = (switches[:11], EDITIONS[:3]) if seed in STALEMATES else (switches, EDITIONS)
        options = {name: random.random() < 0.5 for name in switches}
        numbers = {"hand_size": random.randint(3, 10), "max_stake": random.randint(1, 10), "target": 0}
        chosen = settings(
            editions[seed % len(editions)], turn_seconds=random.choice([0, 4, 6]), **options, **numbers
        )
        bots = tuple(random.choices(LEVELS, k=random.randint(2, 10)))
        table, _ = opened(NewTable(chosen, bots=bots, start=True), seed)
        screen = table.connect(screen=True, lag=None)
        # Ten bots that draw until a card fits and must duel to go out can go on for many hours.
        table.until(lambda screen=screen: screen.room.stage == "sheet", within=24 * 3_600_000)
        assert not [each for each in screen.seen(Took) if each.cause == "timeout"], seed
        seen.update(each.scene.play.phase for each in screen.seen(State) if each.scene and each.scene.play)
        seen["pair"] += len(screen.room.sheet.score.winners) == 2 and chosen.rules.partners
        seen.update(type(each).__name__ for each in screen.events if not isinstance(each, Picked))
    assert seen.keys() >= {"Jumped", "Stacked", "Swapped", "Rotated", "Challenged", "Raced", "run"}
    assert seen["pair"] > rounds / 4
