from random import Random

import pytest

from flashdown.rules.events import Raced
from flashdown.rules.options import Rules
from flashdown.table.protocol.settings import Settings
from flashdown.terminal.play.session import LocalTable
from tests.terminal.player import Player, key_for


def in_a_duel(**options):
    player = Player.holding("r1x2 y1 y2", edition="showdown", **options)
    player.press("1")
    return player


def wait_for_green(player):
    while player.session.cue is None:
        assert player.now < 20_000, player.screen
        player.wait(10)


def result(player):
    player.wait_for("✗")
    return player.session.recent(Raced, 1000)


def test_a_duel_is_timed_from_the_green_light():
    player = in_a_duel()
    assert "Duel for 2 cards" in player.screen
    player.press("space")
    assert "Wait for green, then press!" in player.screen
    wait_for_green(player)
    player.wait(215)
    player.press("space")
    assert result(player).seat == 1
    assert "You      0.21 s" in player.screen
    player.press("space")
    assert not player.session.notice


def test_a_second_press_before_the_light_is_a_false_start():
    player = in_a_duel()
    player.press("space")
    player.wait(400)
    player.press("space")
    assert result(player).cause == "false_start"
    assert "You went too early: draw 2." in player.screen


@pytest.mark.parametrize(("delay", "gap"), [(250, 30), (500, 90), (660, 40)])
def test_a_held_space_bar_is_neither_a_false_start_nor_a_press(delay, gap):
    player = in_a_duel()
    player.hold("space", 4000, delay, gap)
    assert player.session.cue is not None
    assert dict(result(player).times)[0] is None


def test_an_early_slap_locks_the_button_for_a_moment():
    player = Player.holding("r-slap y1 y2", edition="flash")
    player.press("1")
    assert "Space  Start the race" in player.screen
    player.press("space")
    player.wait(400)
    player.press("space")
    assert "Too early!" in player.screen
    wait_for_green(player)
    player.wait(500)
    player.press("space")
    assert dict(result(player).times)[0] == 500


def test_whoever_sits_their_slap_out_is_told_so_and_space_does_nothing():
    player = Player.holding("r-slap y1 y2", ("g1 g2 g3", "b1 b2 b3"), edition="flash", slapper_races=False)
    player.press("1", "space", "space")
    assert "You're safe" in player.screen
    assert not player.session.notice
    assert list(dict(result(player).times)) == [1, 2]


def test_a_race_by_luck_needs_no_key():
    player = in_a_duel(races="luck")
    assert "Luck decides" in player.screen
    player.wait_for("It came down to luck")


def test_someone_who_keeps_losing_races_can_take_a_head_start():
    player = Player(LocalTable.open(Settings(Rules("showdown", 10_000)), ("hard",), Random(1), 0))
    while "Even it up" not in (screen := player.screen):
        assert player.now < 3_600_000, screen
        if key := key_for(screen):
            player.wait(900)
            player.press(key)
        player.wait(200)
    player.press("e", "n")
    assert player.session.play.head_starts[0] > 300
