"""Keys at set positions. The top card is a red 5."""

from random import Random

import pytest

from flashdown.bots.levels import COACH
from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import Rules
from flashdown.table.protocol.settings import Settings
from flashdown.terminal.play.session import LocalTable
from tests.terminal.player import Player, key_for

TWO_BOTS = ("g1 g2 g3", "b1 b2 b3 b4")


def test_digits_count_the_cards_that_fit():
    player = Player.holding("r1 r1 y2 b5 b7")
    player.press("3", "2")
    assert player.hand == "r1 r1 y2 b7"


def test_arrows_go_round_the_cards_that_fit():
    player = Player.holding("r1 r2 y2 b5")
    player.press("left", "left", "enter")
    assert player.hand == "r1 y2 b5"


def test_a_drawn_card_can_be_kept():
    player = Player.holding("y1 y2", draw="r9 r9 r9")
    player.press("d")
    assert "You drew red 9." in player.screen
    player.press("k")
    assert "You kept it." in player.screen


def test_a_refusal_is_put_in_words():
    player = Player.holding("r1 r2 r3")
    player.press("1", "d")
    assert "Wait: it is easy's turn." in player.screen


def test_a_wild_showdown_asks_for_a_colour_a_victim_and_a_stake_and_can_be_cancelled():
    player = Player.holding("y1 y2 wild-showdown", TWO_BOTS, "showdown")
    player.press("1", "2", "escape")
    assert "Cancel" not in player.screen
    for key, question in (("1", "Choose a colour"), ("4", "Against whom?"), ("2", "For how many cards?")):
        player.press(key)
        assert question in player.screen
    player.press("3")
    race = player.session.play.timers.race
    assert (player.session.play.color, race.racers, race.count) == ("blue", (0, 2), 3)


def test_a_half_chosen_card_ends_with_its_turn():
    player = Player.holding("y1 y2 wild", edition="flash")
    player.press("1")
    assert "Choose a colour" in player.screen
    player.wait_for("You ran out of time")
    assert "Choose a colour" not in player.screen


def test_a_seven_swaps_hands():
    player = Player.holding("r7 y1 y2", TWO_BOTS, seven_zero=True)
    player.press("1")
    assert "Swap hands with whom?" in player.screen
    player.press("2")
    assert player.hand == "b1 b2 b3 b4"


@pytest.mark.parametrize(("key", "hand"), [("1", "y1 y2 y8 y8 b-draw2"), ("2", "y1 y2")])
def test_a_draw_two_is_accepted_or_stacked(key, hand):
    player = Player.holding("y1 y2 b-draw2", ("r-draw2 g1 g2",), turn=1, stacking=True)
    player.wait_for("Stack a card, or accept 2.")
    player.press(key)
    assert player.hand == hand


def test_a_challenger_sees_the_hand():
    player = Player.holding("y1 y2", ("wild-draw4 g1 b2",), turn=1)
    player.wait_for("It is a bluff if easy had")
    player.press("1")
    assert "Only you see what easy held:" in player.screen
    assert "G1   B2" in player.screen


def test_jumping_in():
    player = Player.holding("r5 y1 y2", TWO_BOTS, turn=1, jump_in=True)
    assert "jump in!" in player.screen
    player.press("1")
    assert "You played red 5." in player.screen


def test_calling_uno():
    player = Player.holding("r1 y2")
    player.press("1")
    assert "One card left: press UNO!" in player.screen
    player.press("u")
    assert "You call UNO!" in player.screen


def test_catching(monkeypatch):
    monkeypatch.setattr(
        "flashdown.table.people.player.Player.profile", property(lambda _: COACH)
    )  # It never calls.
    player = Player.holding("y1 y2", ("r1 g2",), turn=1)
    player.wait_for("press Catch!")
    player.press("c")
    assert "You caught easy not calling UNO!" in player.screen


def test_the_clock_drains_and_stands_still_under_the_help_and_in_a_pause():
    player = Player.holding("r1 y2 y3", edition="flash")
    player.wait_for(" 4.0 s")
    for stop, go_on in (("?", "escape"), ("p", "p"), ("q", "escape")):
        player.press(stop)
        assert "yellow" not in player.screen
        player.wait(20_000)
        player.press(go_on)
        assert "Get ready" in player.screen
        assert " 4.0 s" in player.screen
    player.wait(4000)
    assert " 2.9 s" in player.screen


def test_someone_who_walks_away_comes_back_to_their_own_turns():
    player = Player.holding("r1 y2 y3", ("g1 g2 g3 g4 g6 g7 g9 b1 b2 b3",), "flash")
    player.wait_for("The game waited for you.", patience=60_000)
    player.press("p")
    assert "Get ready" in player.screen
    assert player.session.room.seats[0].presence == "here"


def test_a_clock_that_keeps_running_out_can_be_slowed():
    player = Player.holding("y1 y2", ("r1 r2 r3 r4 r6 r7 r8 r9 " * 3,), "flash")
    while "Slow it to 10 s" not in player.screen:
        assert player.now < 120_000, player.screen
        player.press("x")  # Still here.
        player.wait(1000)
    player.press("s")
    assert player.session.room.settings.rules.turn_seconds == 10


def test_forty_cards_are_all_on_show():
    player = Player.holding(" ".join(f"{color}{number}" for color in "rygb" for number in range(10)))
    assert [player.screen.count(foot) for foot in ("♥R", "★Y", "▲G", "●B")] == [10] * 4
    player.press("left", "enter")
    assert "You played blue 5." in player.screen


def test_a_larger_hand_turns_to_the_card_that_is_pointed_at():
    player = Player.holding("r1 " + "y2 " * 45 + "b5")
    assert "●B" not in player.screen
    player.press("right")
    assert "●B" in player.screen


def test_the_sheet_shows_the_hands_and_leads_to_the_next_round():
    player = Player.holding("r1", ("g1 b-skip", "y9 wild"), target=500)
    player.press("1")
    player.wait_for("You take round 1!")
    for words in ("You score 80 points.", "21 pts  G1   B⊘", "59 pts  Y9   W"):
        assert words in player.screen
    player.press("n")
    assert "80 pts" in player.screen
    assert "Get ready" in player.screen


def test_a_single_round_can_be_played_on():
    player = Player.holding("r1", target=0)
    player.press("1")
    player.wait_for("Play on to 500")
    player.press("o")
    assert "First to 500 wins." in player.screen


def test_a_long_sheet_scrolls_to_its_end():
    player = Player.holding("r1", ("y2 " * 70, "g2 " * 70, "b2 " * 69 + "wild"), target=500)
    player.press("1")
    player.wait_for("Scroll")
    assert " W " not in player.screen
    player.press(*["down"] * 30)
    assert " W " in player.screen


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_party_of_ten_plays_to_a_winner(edition):
    rules = Rules(edition, 100, hand_size=4, stacking=True, four_on_two=True, seven_zero=True, jump_in=True)
    player = Player(LocalTable.open(Settings(rules), ("easy", "normal", "hard") * 3, Random(2), 0))
    while not player.controls.done:
        assert player.now < 3_600_000, player.screen
        if key := key_for(player.screen):
            player.press(key)
        player.wait(400)
    assert all(name in player.screen for name in player.session.names)
    assert "Honours" in player.screen
