"""`flashdown replay`, and what it shares with the referee."""

import io
import json
import re
from pathlib import Path

import pytest

from flashdown.rules.formats.json_input import LARGEST, read_json_values
from tests.records.helpers import run
from tests.rules.helpers import position

RESULT = {
    "out": 0,
    "left": [0, 6, 6],
    "gained": [12, 0, 0],
    "totals": [12, 0, 0],
    "winners": [],
    "hands": ["", "g1 g2 g3", "b1 b2 b3"],
}
SAVED = position(hand="r1", moves=["0 play r1"], format=1, names=["Ann", "Bob", "Cy"], result=RESULT)
SCORE = """
Points left in hand:
  Bob    6  green 1, green 2, green 3
  Cy     6  blue 1, blue 2, blue 3
Ann scores 12 points.
Totals: Ann 12, Bob 0, Cy 0
"""
STORED = "\nThe result that was stored, which differs:\nAnn is out of cards!\n" + SCORE
BOTH = pytest.mark.parametrize("command", ["replay", "referee"])


def told(typed):
    result = run("replay", typed)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def test_the_example_in_the_manual_which_is_a_plain_position():
    manual = (Path(__file__).parents[2] / "docs/programming/notation.md").read_text(encoding="utf-8")
    typed, printed = (re.search(rf"```{kind}\n(.*?)```", manual, re.DOTALL)[1] for kind in ("json", "text"))
    assert told(typed) == printed


def test_a_round_that_agrees_with_its_result_ends_with_one_score():
    assert told(SAVED).endswith("   0  Ann played red 1.\n      Ann is out of cards!\n" + SCORE)


def test_a_refused_move_ends_the_story_with_the_stored_result():
    ending = '   0  Today\'s rules refuse "0 play r9": You have no red 9.\n' + STORED
    assert told(SAVED | {"moves": ["0 play r9", "0 play r1"]}).endswith(ending)


def test_a_pick_that_is_now_forbidden_counts_as_refused_only_with_a_result():
    changed = SAVED | position("flash", hand="r-draw2", picks=[0], moves=["0 play r-draw2"])
    assert told(changed).endswith("cannot pick seat 0 here, only one of [1, 2].\n" + STORED)
    assert run("replay", changed | {"result": None}).exit_code == 2


@pytest.mark.parametrize("change", [{"moves": []}, {"scores": [5, 0, 0]}], ids=["unfinished", "other totals"])
def test_another_ending_is_followed_by_the_stored_one(change):
    assert told(SAVED | change).endswith(STORED)


def test_the_winner_of_the_match_is_named():
    assert told(position(hand="r1", options={"target": 10}, moves=["0 play r1"])).endswith("Seat 0 wins!\n")


def test_points_line_up_after_wide_letters_and_separate_accents():
    assert "\n  花子    6  green 1, green 2, green 3\n  Zoe\u0308     6  blue" in told(
        SAVED | {"names": ["Ann", "花子", "Zoe\u0308"]}
    )


def test_a_slap_is_told():
    story = told(position("flash", hand="r-slap r1 r2", moves=["0 play r-slap", "0 slap"]))
    assert "   1  Seat 0 hits SLAP.\n" in story


def test_chance_that_the_file_leaves_out_is_pointed_out():
    plain = position("flash", moves=["0 play r1", "0 press"])
    assert "made up" in told(plain)
    assert "made up" not in told(plain | {"picks": [2]})


def test_names_and_moves_stay_text():
    names = ["\x1b[2J\x9bAnn\x07", "[red]{seat}:smile:", "Zoë\r\n\u202e\ud800"]
    story = told(SAVED | {"names": names, "moves": ["\x1b]0;title\x07"]})
    assert story.replace("\n", "").isprintable()
    assert story.endswith("Totals: ?[2J?Ann? 12, [red]{seat}:smile: 0, Zoë ?? 0\n")


@BOTH
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3, "rules": "new", "jokers": 1}, "it has format 3, and this Flashdown reads up to 2"),
        ({"format": 0}, "format: expected a whole number of at least 1"),
        ({"name": []}, "did you mean 'names'?"),
        ({"names": ["Ann"]}, "names: 3 seats need 3 names, not 1"),
        ({"names": ["Ann", "Bob", "y" * 101]}, "names[2]: expected text with a length of at most 100"),
        ({"result": {"out": 0}}, "result: object missing required field left"),
        ({"result": RESULT | {"\x1b[2J": 0}}, "unknown field ?[2j"),
        ({"result": RESULT | {"out": 3}}, "result.out: there is no seat 3"),
        ({"result": RESULT | {"winners": [-1]}}, "result.winners: there is no seat -1"),
        ({"result": RESULT | {"totals": [1]}}, "result.totals: 3 seats need 3 values, not 1"),
        ({"result": RESULT | {"hands": ["", "", "p1"]}}, "result.hands: 'p1' is not a card"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(command, change, cause):
    result = run(command, SAVED | change)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \n", "the file is empty"),
        ("{", "at column 2, where it ends too early"),
        (f"{json.dumps(SAVED)}\n" * 2, "line 2: the file must hold one thing"),
    ],
    ids=["empty", "broken", "two"],
)
def test_a_replay_needs_exactly_one_position(typed, cause):
    result = run("replay", typed)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_file_may_have_been_saved_again_by_an_editor():
    assert told(json.dumps(SAVED, indent=1).replace("\n", "\r\n").encode("utf-16")) == told(SAVED)


@BOTH
@pytest.mark.parametrize("indent", [None, 2])
def test_the_limit_on_size_is_exact(command, indent):
    text = json.dumps(SAVED, indent=indent)
    assert run(command, text.ljust(1_000_000)).exit_code == 0
    result = run(command, text.ljust(1_000_001))
    line = "line 1: " if command == "referee" else ""
    message = f"Error: {line}too large: it may take 1,000,000 bytes\n"
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", message)


@pytest.mark.parametrize("piece", [b"x", b"[" * 99 + b"\n", ("x" * 99 + "\n").encode("utf-16")], ids=len)
def test_a_huge_file_is_not_read_to_its_end(piece):
    file = io.BytesIO(piece * (5 * LARGEST // len(piece)))
    ((_, value),) = read_json_values(file)
    assert "too large" in value.cause
    assert file.tell() <= 2 * LARGEST


def test_the_referee_takes_any_number_of_positions_one_to_a_line():
    result = run("referee", f"{json.dumps(SAVED).ljust(LARGEST // 2)}\n" * 3)
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 3)


def test_house_rules_are_named_and_told():
    rules = {"edition": "classic", "seven_zero": True, "jump_in": True, "stacking": True, "hand_size": 3}
    hands = ["g-draw2 g1 g2", "r7 r-draw2 r1", "r7 r-draw2 b2"]
    moves = ["1 play r7 at 2", "2 play r-draw2", "0 play g-draw2", "1 accept"]
    story = told({"rules": rules, "hands": hands, "draw": "y1 y2 y3 y4", "discard": "r7", "moves": moves})
    assert "House rules: 3 cards each, Stacking, Sevens and zeros, Jump in" in story
    for line in ("Seat 1 jumped in!", "Seat 1 and Seat 2 swap hands.", "grows to 4.", "Seat 1 draws 4."):
        assert line in story
