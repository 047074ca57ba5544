"""`slapper_races`, beyond its cases: in the library, for bots and learners, and at a table."""

from random import Random

import pytest

from flashdown import Match, Rules, events, make_bot
from flashdown.lab.encoding import Observer, actions_by_seat
from tests.bots.helpers import choices
from tests.table.harness import playing

SITTING_OUT = Rules("flash", target=0, slapper_races=False)
HANDS = {"Ann": "r-slap r2 r3", "Bob": "g1 g2 g3", "Cy": "b1 b2 b3"}


@pytest.mark.parametrize(("players", "partners"), [(2, False), (3, False), (4, True)])
def test_in_a_match_everyone_else_runs_each_race(players, partners):
    races = 0
    for seed in range(10):
        match = Match(Rules("flash", target=0, slapper_races=False, partners=partners), players, seed)
        bot = make_bot("normal", Random(seed))
        while not match.over:
            match.apply(bot.choose(match.view(match.asking)))
        for event in match.finished_history:
            if isinstance(event, events.Played):
                out = {event.seat} if players > 2 else set()
            elif isinstance(event, events.Raced):
                races += 1
                assert set(dict(event.times)) == set(range(players)) - out
    assert races > 10


def test_a_match_made_from_the_view_of_a_race_leaves_the_slapper_out():
    hands = ["g1 g2 g3", "r-slap r2", "b1 b2 b3"]
    position = {"hands": hands, "draw": "y1 y2 y3", "discard": "r7", "turn": 1, "match": {"manual": [0, 1]}}
    position["moves"] = ["1 play r-slap", "1 slap"]  # The race then waits, for a late call of UNO.
    match = Match.load({"rules": {"edition": "flash", "slapper_races": False}, **position})
    assert Match.from_view(match.view(match.asking), 1)._round.phase.racers == (0, 2)


def test_a_learners_actions_and_observations_are_the_same():
    usual = Rules("flash", target=0)
    assert actions_by_seat(SITTING_OUT, 3) == actions_by_seat(usual, 3)
    assert Observer(SITTING_OUT, 3, 0).layout == Observer(usual, 3, 0).layout


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_prefers_a_slap_that_costs_it_nothing(level):
    def played(*rivals, **options):
        return choices(level, ("r-slap r1 g2", *rivals), edition="flash", **options)

    assert played("b1 b2 b3 b4", "y1 y2 y3 y4", slapper_races=False) == {"play r-slap"}
    assert "play r1" in played("b1 b2 b3 b4", "y1 y2 y3 y4")
    assert "play r1" in played("b1 b2 b3 b4", slapper_races=False)


def test_at_a_table_the_slapper_watches_and_the_race_is_kept():
    table, ann, bob, cy = playing(HANDS, edition="flash", slapper_races=False)
    ann.does("play r-slap", "slap")
    assert (ann.timers.race.racers, ann.play.prompt.key) == ((1, 2), "prompt.watch_slap")
    table.until_cue(bob)
    table.wait(300)
    assert ann.hit(250) == "stale"
    bob.hit(280)
    cy.hit(290)
    assert list(ann.play.counts) == [2, 3, 5]
    assert table.restarted().connect(ann.token).play.counts == ann.play.counts
