"""A child's help, or an unhurried player's, at a unit for real cards."""

import pytest

from flashdown.table import timing
from flashdown.table.people.fairness import NUMBERS
from flashdown.table.protocol.messages import ChooseHelp, PlayPause, Reset, Sit, Stand, TakePaddle, Timer
from tests.table.modes.test_unit import hit, press, running, unit

CHILD = NUMBERS["child"]


def restarted(table, screen):
    table = table.restarted()
    return table, table.connect(screen.token)


def duel(table, screen, *times):
    screen.does(Timer(screen.scene.turn))
    table.until(lambda: screen.timers.race.stage == "cued")
    for seat, time in enumerate(times):
        hit(screen, seat, time, screen.cue.token)
    loser = screen.scene.outcome.loser
    table.wait(timing.RESULT_SHOWN)
    return loser


@pytest.mark.parametrize("kind", ["child", "unhurried"])
def test_help_lengthens_only_that_players_clock_and_presses_nothing_for_them(kind):
    table, screen = unit(buttons=(2, 5), turn_seconds=10)
    screen.does(ChooseHelp(5, kind))
    table, screen = restarted(table, screen)
    table.will_pick(1, 0)
    screen.does(PlayPause())
    table.wait(timing.COUNT_IN + timing.LIGHT_RACES + 1000)
    assert (screen.scene.lit, screen.clock_left) == (1, 9000 + NUMBERS[kind].extra_seconds * 1000)
    press(screen, 1)
    table.wait(timing.LIGHT_RACES)
    assert (screen.scene.lit, screen.clock_left) == (0, 10_000)


@pytest.mark.parametrize(("behind", "loser"), [(-1, 1), (1, 2)])
def test_a_slap_waits_for_a_head_start_and_counts_it(behind, loser):
    table, screen = running()
    screen.does(ChooseHelp(3, "child"), "slap")
    hit(screen, 0, 300)
    hit(screen, 1, 400)
    table.wait(CHILD.head_start)
    assert hit(screen, 2, 400 + CHILD.head_start + behind) is None
    assert screen.scene.lit == loser


def test_a_head_start_goes_with_its_player_from_paddle_to_paddle():
    table, screen = unit("showdown")
    screen.does(ChooseHelp(2, "child"))
    assert duel(table, screen, 400, 500) == 0
    screen.does(TakePaddle(0, 2))
    assert (screen.scene.pad.paddles, screen.scene.outcome) == ([2, 1], None)
    table, screen = restarted(table, screen)
    assert duel(table, screen, 500, 400) == 1
    screen.does(ChooseHelp(2, None))
    assert duel(table, screen, 500, 400) == 0


def test_among_more_than_two_a_paddle_is_anyones_until_it_is_taken():
    table, screen = unit("showdown", buttons=[3, 4])
    screen.does(ChooseHelp(1, "child"))
    assert screen.scene.pad.paddles == [None, None]
    assert duel(table, screen, 500, 400) == 0
    screen.does(TakePaddle(1, 1), TakePaddle(0, 1))
    assert screen.scene.pad.paddles == [1, None]
    assert duel(table, screen, 500, 400) == 1
    screen.does(Stand(1))
    assert screen.scene.pad.paddles == [None, None]
    screen.does(Sit(1), Reset())
    assert (screen.scene.pad.paddles, screen.scene.pad.helps) == ([1, 2], {})


@pytest.mark.parametrize("message", [ChooseHelp(11, "child"), TakePaddle(0, 0)])
def test_there_must_be_such_a_player(message):
    assert unit("showdown")[1].send(message) == "no_such_player"
