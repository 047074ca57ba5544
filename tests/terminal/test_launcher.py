from random import Random

from flashdown.table.opening import load_table
from flashdown.terminal.play.session import LocalTable
from tests.table.harness import CODE, Dice, record_of
from tests.terminal.player import Player


def holding(hand, other, *shots, **position):
    dice = Dice(1)
    dice.shots.extend(shots)
    record = record_of({"You": hand, "easy": other}, edition="attack", **position)
    player = Player(LocalTable(load_table(CODE, record, dice, 0), "You", Random(1)))
    player.press("p")
    player.wait(3000)
    return player


def test_space_presses_the_launcher_and_the_cards_come_after_a_beat():
    player = holding("g1 g2", "b1 b2 b3", 3)
    assert "Nothing fits: press the launcher." in player.screen
    player.press("space")
    assert ("Will it fire" in player.screen, player.hand) == (True, "g1 g2")
    player.wait(900)
    assert player.hand == "y8 y8 y8 g1 g2"
    player.wait_for("The launcher shot 3 cards at you!")


def test_a_hit_says_why_a_press_is_owed():
    player = holding("g1 g2", "r-hit2 b2 b3", 0, 0, turn=1)
    player.wait_for("Ouch, a red Hit 2! Press the launcher.")
    player.press("d")
    player.wait_for("You had to press: click!")


def test_a_trade_asks_with_whom():
    player = Player.holding("r-trade g1 g2", ("b1 b2", "y1 y2 y3"), edition="attack")
    player.press("1")
    assert "Swap hands with whom?" in player.screen
    player.press("2")
    assert player.hand == "y1 y2 y3"
