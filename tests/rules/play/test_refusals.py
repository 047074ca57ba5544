"""Every refusal says why, in a sentence that a child understands."""

import re
from pathlib import Path

import pytest

from flashdown import rules
from flashdown.terminal.words import catalogue, explain
from tests.rules.helpers import position, ruling

FLASH = {"edition": "flash"}
WILDS = {"hand": "wild wild-draw4 wild-showdown"}
DUEL = {"hand": "r1x1 r2 r3"}
STACK = {"hand": "r-draw2 r2 r3", "options": {"stacking": True}}
SLAP = {"edition": "flash", "hand": "r-slap r2 r3"}
PAIRS = {"hands": ["r1 r2", "g1 g2", "b1 b2", "y1 y2"], "options": {"partners": True}}

# The code, what differs from the usual position, and moves of which only the last is refused.
REFUSALS = [
    ("no_match", {"hand": "b4 r1"}, "0 play b4"),
    ("wrong_color", {"discard": "wild", "color": "blue"}, "0 play r1"),
    ("not_your_turn", {}, "1 draw"),
    ("not_in_hand", {}, "0 play r9"),
    ("only_drawn", {"draw": "r9"}, "0 draw, 0 play r1"),
    ("must_play_drawn", {"draw": "r9", "options": {"force_play": True}}, "0 draw, 0 pass"),
    ("must_play_drawn", FLASH | {"draw": "r9", "options": {"force_play": True}}, "0 draw, 0 press"),
    ("only_run", {"hand": "r1 g1 r2", "options": {"multiples": True}}, "0 play r1, 0 play r2"),
    ("own_partner", PAIRS, "0 play r1, 2 catch 0"),
    ("own_partner", PAIRS | {"hands": ["wild-showdown r2"] * 4}, "0 play wild-showdown red at 2 for 1"),
    ("must_play", {"options": {"draw_by_choice": False}}, "0 draw"),
    ("nothing_to_draw", {"draw": ""}, "0 draw"),
    ("play_or_draw", FLASH, "0 press"),
    ("press_now", FLASH, "0 play r1, 0 play r2"),
    ("press_now", FLASH | {"draw": "r9"}, "0 draw, 0 pass"),
    ("slap_now", SLAP, "0 play r-slap, 0 draw"),
    ("no_slap", FLASH, "0 play r1, 0 slap"),
    ("name_first", FLASH | {"draw": "wild", "discard": ""}, "0 play r1"),
    ("color_is_set", FLASH, "0 name blue"),
    ("no_challenge", STACK, "0 play r-draw2, 1 challenge"),
    ("stack_or_accept", STACK, "0 play r-draw2, 1 draw"),
    ("no_bluffing", {"hand": "wild-draw4 r1", "options": {"bluffing": False}}, "0 play wild-draw4 red"),
    ("beaten", FLASH | {"hands": ["r7 r1", "r7 g1"], "options": {"jump_in": True}}, "0 play r7, 1 play r7"),
    ("answer_first", WILDS, "0 play wild-draw4 green, 1 play g1"),
    ("own_card", FLASH | WILDS | {"picks": [0]}, "0 play wild-draw4 red, 0 press, 0 challenge"),
    ("nothing_to_answer", {}, "0 challenge"),
    ("needs_color", WILDS, "0 play wild"),
    ("takes_no_color", {}, "0 play r1 blue"),
    ("needs_target", WILDS, "0 play wild-showdown red at 0 for 1"),
    ("takes_no_target", {}, "0 play r1 at 1"),
    ("needs_stake", WILDS, "0 play wild-showdown red at 1 for 4"),
    ("takes_no_stake", DUEL, "0 play r1x1 for 1"),
    ("press_owed", {"edition": "attack", "hand": "r-hit2 r1"}, "0 play r-hit2, 1 play g1"),
    ("not_last", {"edition": "attack", "hand": "r-trade"}, "0 play r-trade at 1"),
    ("race_first", DUEL, "0 play r1x1, 1 draw"),
    ("call_with_more", {}, "0 uno"),
    ("call_too_soon", {}, "0 play r1, 0 uno"),
    ("no_call_needed", {"hand": "r1 r2"}, "0 uno, 0 play r1, 0 uno"),
    ("nobody_to_catch", {}, "1 catch 0"),
    ("catch_self", {"hand": "r1 r2"}, "0 play r1, 0 catch 0"),
    ("round_over", {"hand": "r1"}, "0 play r1, 1 draw"),
    ("round_over", FLASH | {"hand": "r1"}, "0 play r1, timeout"),
    ("round_over", {"hand": "r1"}, "0 play r1, race loser 1"),
    ("no_clock", {}, "timeout"),
    ("no_race", {}, "race 0=200 1=300"),
    ("wrong_racers", DUEL, "0 play r1x1, race 0=200 2=300"),
    ("needs_lot", DUEL, "0 play r1x1, race 0=200 1=200"),
    ("no_tie", DUEL, "0 play r1x1, race 0=200 1=300 loser 1"),
    ("no_such_seat", {}, "3 draw"),
    ("no_such_card", {}, "0 play r10"),
    ("unreadable", {}, "0 dance"),
]


def refusal(changes, moves):
    moves = moves.split(", ")
    refused = ruling(position(**changes, moves=moves)).refused
    assert list(refused) == [len(moves) - 1]
    return refused[len(moves) - 1]


@pytest.mark.parametrize(("code", "changes", "moves"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_each_refusal_is_given_and_worded_as_a_sentence(code, changes, moves):
    given = refusal(changes, moves)
    assert given.code == code
    assert re.fullmatch(r"[A-Z][^{}_]+[.!]", explain(given))
    assert "None" not in explain(given)


def test_the_list_holds_every_code_that_the_rules_can_give():
    modules = Path(rules.__file__).parent.rglob("*.py")
    calls = re.findall(r"Refusal\((.*)", "\n".join(file.read_text(encoding="utf-8") for file in modules))
    codes = {code for call in calls for code in re.findall(r'"(\w+)"', call)}
    assert codes == {code for code, _, _ in REFUSALS} | {"not_asked"}  # Only a Match gives that.
    assert {f"refused.{code}" for code in codes} <= catalogue().keys()


@pytest.mark.parametrize(
    ("changes", "moves", "sentence"),
    [
        ({"hand": "b4"}, "0 play b4", "Play a red card or a 7."),
        ({"discard": "g8"}, "0 play r1", "Play a green card or an 8."),
        ({"discard": "b5x2"}, "0 play r1", "Play a blue card or a 5."),
        ({"discard": "y-draw2"}, "0 play r1", "Play a yellow card or a Draw Two."),
        ({"discard": "y-skip"}, "0 play r1", "Play a yellow card or a Skip."),
        ({"discard": "y-reverse"}, "0 play r1", "Play a yellow card or a Reverse."),
        (FLASH | {"discard": "y-slap"}, "0 play r1", "Play a yellow card or a SLAP."),
        ({"discard": "wild", "color": "blue"}, "0 play r1", "Play a blue card."),
        ({"turn": 2}, "0 draw", "Wait: it is seat 2's turn."),
        ({}, "0 play g-skip", "You have no green Skip."),
        ({"draw": "r9"}, "0 draw, 0 play r1", "You have drawn, so play the red 9 or keep it."),
        (FLASH, "0 press", "Play a card or draw one first."),
        (WILDS, "0 play wild-showdown red at 1", "Choose from 1 to 3 cards to duel for."),
    ],
)
def test_the_common_sentences(changes, moves, sentence):
    assert explain(refusal(changes, moves)) == sentence


@pytest.mark.parametrize(
    "move",
    [
        *("", "0", "draw", "-1 draw", "0 draw 2", "0 play", "0 play r1 r2", "0 play wild at 1 red"),
        *("0 name", "0 name purple", "0 catch", "0 catch 1 2", "0 timeout", "timeout 0", "0 play r1 at"),
        *("race 0", "race 0=", "race 0=1.5", "race loser", "race loser 1 0=200", "9" * 5000 + " draw"),
    ],
    ids=lambda move: move[:30],
)
def test_a_part_missing_or_one_too_many_is_no_move(move):
    assert refusal({}, move).code == "unreadable"
