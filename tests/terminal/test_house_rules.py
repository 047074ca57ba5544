"""Partners, several of a number and force play. The top card is a red 5, and the normal bot sits opposite."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.cli.play import settings_for
from flashdown.rules.editions import EDITIONS
from flashdown.terminal.play.drawing.big_type import large
from flashdown.terminal.play.drawing.screen import draw_screen
from flashdown.terminal.play.session import LocalTable
from tests.terminal.player import Player, key_for

OTHERS = ("g1 g2", "b7 y-skip", "y8 y9")
ALL_FOUR = dict.fromkeys(("partners", "multiples", "force_play", "even_picks"), True)


def lit_keys(player):
    return "".join(words for words, ink in draw_screen(player.controls, 80, 24).rows()[-1] if ink == "lit")


@pytest.mark.parametrize("size", [(80, 24), (80, 25), (90, 27), (110, 29), (200, 60)])
def test_the_partners_hand_is_above_ones_own_and_hides_nothing(size):
    player = Player.holding("r1 y2", OTHERS, "flash", partners=True, scores=(80, 31, 80, 31))
    rows = ["".join(words for words, _ in row) for row in draw_screen(player.controls, *size).rows()]
    in_order = ("◆", "80 pts", "♥ RED", " s", "Your turn", "◆ Your partner normal has:", "1♥", "Catch")
    places = [next(y for y, row in enumerate(rows) if words in row) for words in in_order]
    assert places == sorted(set(places))
    assert rows[places[5]].split()[-2:] == ["Y⊘", "B7"]
    assert [mark for mark in rows[places[0]] if mark in "◆○"] == list("◆◆○○◆◆○○")
    assert not any(rival in row for row in rows for rival in ("G1", "Y8"))


def test_a_partners_large_hand_is_shown_in_turns():
    held = [f"{color}{number}" for color in "rygb" for number in range(10)]
    player, seen = Player.holding("r1 y2", ("g1", " ".join(held), "g2"), partners=True), set()
    for _ in range(2):
        seen.update(player.screen.lower().split())
        player.wait(2000)
    assert seen >= set(held)


def test_a_pause_hides_the_partners_hand():
    player = Player.holding("r1 y2", OTHERS, partners=True)
    player.press("p")
    assert "B7" not in player.screen


def test_a_swap_marks_the_partner():
    player = Player.holding("r7 y1 y2", OTHERS, partners=True, seven_zero=True)
    player.press("1")
    assert "normal 2 cards ◆" in player.screen


@pytest.mark.parametrize(
    ("hands", "options", "told"),
    [
        (("r1", *OTHERS), {"target": 500}, ["You and normal take round 1!", "The pair scores 20 points."]),
        (("r1", *OTHERS), {"target": 0}, [large("You and normal win!")[0], "★ You & normal"]),
        (("y1 y2", "r1", "b7", "g9"), {"target": 0, "turn": 1}, ["easy & hard win!", "★ easy & hard"]),
        (("y1 y2", "r1", "b7", "g9"), {"target": 500, "turn": 1}, ["easy & hard take round 1"]),
        (("r1", *OTHERS), {"target": 0, "scoring": "lowest"}, ["easy & hard win!", "Each pair scores its"]),
        (("r1", "g1", "b3", "g2"), {"target": 0, "scoring": "lowest"}, ["normal, easy & hard share"]),
    ],
)
def test_the_sheet_has_one_total_for_a_pair(hands, options, told):
    player = Player.holding(hands[0], hands[1:], partners=True, **options)
    player.press("1")
    player.wait_for("Out of cards!")
    assert [words for words in told if words not in player.screen] == []
    assert sum(" & " in row and ("·" in row or "━" in row) for row in player.screen.splitlines()) == 2


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_run_offers_the_next_cards_and_one_key_to_stop(edition):
    player = Player.holding("r3 y9 g3 b3 b8", edition=edition, multiples=True)
    player.press("1")
    assert "Play a 3 too, or" in player.screen
    assert [option.value.name for option in player.controls.choice.options] == ["g3", "b3"]
    lit = ["Space" if edition == "flash" else "K", "Done"]
    assert lit_keys(player).split() == lit
    player.press("2", "d")
    assert "Only a 3 can follow now." in player.screen
    player.press(lit[0].lower())
    assert (player.hand, player.session.play.phase) == ("y9 g3 b8", "turn")


def test_one_key_tapped_quickly_plays_a_run_of_eight_within_the_fast_clock():
    player = Player.holding("r3 y3 g3 b3 " * 2 + "b8 b9", edition="flash", multiples=True, turn_seconds=4)
    player.press(*["1"] * 8, "space")
    assert player.hand == "b8 b9"
    assert player.session.play.phase == "turn"
    assert "ran out of time" not in player.screen


def test_a_held_key_plays_only_the_first_card_of_a_run():
    player = Player.holding("r3 g3 b3 b8", multiples=True)
    player.hold("1", 1500)
    assert player.hand == "g3 b3 b8"


@pytest.mark.parametrize(("edition", "keep"), [("classic", "k"), ("showdown", "k"), ("flash", "space")])
def test_a_drawn_card_must_be_played(edition, keep):
    player = Player.holding("y1 y2", edition=edition, draw="r9 r9 r9", force_play=True)
    player.press("d")
    assert ("It fits, so play it!" in player.screen, lit_keys(player).split()) == (True, [])
    player.press(keep)
    assert "The red 9 fits, so you must play it." in player.screen
    player.press("enter")
    assert player.hand == "y1 y2"


@pytest.mark.parametrize(
    ("edition", "told", "untold"),
    [
        ("flash", ["Partners:", "Several of a number:", "Force play:", "Even picks:"], " K "),
        ("classic", ["Force play:", "K  Keep it, Done"], "Even picks"),
        ("attack", ["Partners:", "K  Done"], "Force play"),
    ],
)
def test_the_help_lists_the_rules_in_force(edition, told, untold):
    player = Player(LocalTable.open(settings_for(edition, ALL_FOUR), ("easy",), Random(1), 0))
    player.press("?")
    pages = player.screen
    player.press(*["down"] * 15)
    pages += player.screen
    assert [words for words in (*told, untold) if words in pages] == told


@pytest.mark.parametrize(
    ("edition", "bots", "seats"), [*zip(EDITIONS, (1, 2, 4, 9), (4, 4, 6, 10), strict=True)]
)
@pytest.mark.slow
def test_any_number_of_bots_plays_in_pairs_to_a_winner(edition, bots, seats):
    settings = settings_for(edition, ALL_FOUR | {"target": 50, "hand_size": 4})
    player = Player(LocalTable.open(settings, ("easy",) * bots, Random(2), 0))
    while not player.controls.done:
        assert player.now < 3_600_000, player.screen
        if key := key_for(player.screen):
            player.press(key)
        player.wait(400)
    assert (len(player.session.names), player.screen.count("★")) == (seats, 1)


def replayed(edition, hands, moves, **options):
    rules = {"edition": edition, "target": 0} | options
    saved = {"rules": rules, "hands": hands, "discard": "r5", "moves": moves}
    saved["names"] = ["Ann", "Bob", "Cy", "Di"][: len(hands)]
    result = CliRunner().invoke(main, ["replay", "-"], json.dumps(saved))
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("scoring", "ending"),
    [
        ("winner", "The pair scores 20 points.\nTotals: Ann & Cy 20, Bob & Di 0\nAnn & Cy win!\n"),
        ("lowest", "Each pair scores its own two hands.\nTotals: Ann & Cy 27, Bob & Di 20\nBob & Di win!\n"),
    ],
)
def test_a_replay_tells_a_pairs_score(scoring, ending):
    told = replayed("classic", ["r1", *OTHERS], ["0 play r1"], partners=True, scoring=scoring)
    assert "Partners: Ann & Cy, Bob & Di\n" in told
    assert told.endswith(ending)
    assert ("(27)" in told) == (scoring == "winner")


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_replay_tells_a_stopped_run(edition):
    moves = ["0 play r3", "0 press" if edition == "flash" else "0 pass"]
    assert "  Ann stopped.\n" in replayed(edition, ["r3 g3 b8", "g1"], moves, multiples=True)
