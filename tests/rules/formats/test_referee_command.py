"""`flashdown referee`, as people and other programs use it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from flashdown.cli import main
from flashdown.rules.formats.position import Position
from flashdown.rules.options import Rules
from tests.rules.helpers import position

GOOD = position(moves=["0 play g1", "0 play r1"])
LINE = json.dumps(GOOD)
SPREAD = json.dumps(GOOD, indent=2)
ANSWER = {
    "hands": ["r2 r3", "g1 g2 g3", "b1 b2 b3"],
    "top": "r1",
    "color": "red",
    "draw": 8,
    "turn": 1,
    "out": None,
    "scores": [0, 0, 0],
    "winners": [],
    "refused": [0],
    "reasons": ["You have no green 1."],
}


def run(text, *arguments):
    """Exceptions are let through, so a traceback fails the test."""
    return CliRunner().invoke(main, ["referee", *arguments], input=text, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def answers_on(*lines):
    return [ANSWER | {"line": line} for line in lines]


def test_the_example_in_the_manual():
    manual = (Path(__file__).parents[3] / "docs/programming/notation.md").read_text(encoding="utf-8")
    typed, printed = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    command = [sys.executable, "-m", "flashdown", "referee"]
    assert subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout == printed


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), *(("\ufeff", each) for each in ("utf-8", "utf-16-le", "utf-16-be"))]
)
@pytest.mark.parametrize(
    ("text", "lines"), [(f"{LINE}\n \n{LINE}\n", [1, 3]), (f"\n{SPREAD}", [2])], ids=["lines", "spread"]
)
def test_a_file_is_read_however_it_was_saved(tmp_path, text, lines, mark, encoding, newline):
    saved = (mark + text.replace("\n", newline)).encode(encoding)
    file = tmp_path / "my positions.json"
    file.write_bytes(saved)
    for result in (run(saved), run("", str(file))):
        assert (result.exit_code, result.stderr, answers(result)) == (0, "", answers_on(*lines))


def test_several_positions_may_each_take_several_lines():
    assert answers(run(f"{SPREAD}\n{SPREAD}\n")) == answers_on(1, SPREAD.count("\n") + 2)


@pytest.mark.parametrize(
    "typed",
    [
        LINE.upper(),
        LINE.replace(" ", "\xa0"),
        json.dumps(GOOD | {"rules": {" Edition": "Showdown ", "target": "200", "max_stake": None}}),
        json.dumps(GOOD | {"rules": {"edition": "showdown", "turn_seconds": 1}}),
        json.dumps(GOOD | {"turn": "0", "scores": [0.0, "0", 0], "color": " Red", "picks": None}),
    ],
    ids=["upper case", "no-break spaces", "loose options", "another edition's option", "loose values"],
)
def test_what_people_type_is_understood(typed):
    assert answers(run(typed)) == answers_on(1)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ([], "a position is an object"),
        ({"hands": ["r1", "r2"]}, "a position needs rules"),
        ({"rules": {"edition": "flash"}}, "missing required field hands"),
        (position(rules={}), "rules need an edition: flash, showdown, classic or attack"),
        (position("poker"), "flash, showdown, classic or attack, not 'poker'"),
        (position(colour="red"), "unknown key 'colour': did you mean 'color'?"),
        (position(options={"targetted": True}), "unknown option 'targetted': did you mean 'targeted'?"),
        (position(options={"scoring": "most"}), "scoring: choose winner or lowest, not 'most'"),
        (position(options={"target": -1}), "target: choose 0 or more, not -1. The nearest is 0"),
        (position(options={"max_stake": 11}), "max_stake: choose 1 to 10, not 11. The nearest is 10"),
        (position("flash", options={"turn_seconds": 2}), "choose 0, or 3 to 60, not 2. The nearest is 3"),
        (
            position("flash", options={"turn_seconds": 61}),
            "not 61. The nearest is 60",
        ),
        (position(hands=["r1"]), "hands: a game takes 2 to 10 players, not 1"),
        (position(hands=["r1"] * 11), "hands: a game takes 2 to 10 players, not 11"),
        (position(hands=[["r1"], ["r2"]]), "hands[0]: expected text, not a list"),
        (position(hand=" "), "hands: seat 0 has no cards"),
        (position(hand="r1 r10"), "hands: 'r10' is not a card"),
        (position(draw="p1"), "draw: 'p1' is not a card"),
        (position(discard="red7"), "discard: 'red7' is not a card"),
        (position(shuffles=["r1,"]), "shuffles: 'r1,' is not a card"),
        (position(color="pink"), "color: choose red, yellow, green or blue, not 'pink'"),
        (position(turn=3), "turn: there is no seat 3, only 0 to 2"),
        (position(turn=0.5), "turn: expected a whole number, not a fraction"),
        (position("attack", shots=[9]), "shots[0]: expected a whole number of at most 8"),
        (position("flash", picks=[-1]), "picks: there is no seat -1"),
        (position(scores=[1]), "scores: 3 seats need 3 numbers, not 1"),
        (position(head_starts=[0, 0]), "head_starts: 3 seats need 3 numbers, not 2"),
        (position(head_starts=[0, -5, 0]), "head_starts[1]: expected a whole number of at least 0"),
        (position(moves="0 draw"), "moves: expected a list, not text"),
        (position(discard="wild"), "a wild tops the discard pile, so the position needs a color"),
        (position(draw="wild r-skip", discard=None), "no card in the draw pile can start the discard pile"),
        (
            position("flash", hand="r-draw2", picks=[0], moves=["0 play r-draw2"]),
            "move 0 (0 play r-draw2): the unit cannot pick seat 0 here",
        ),
        (
            position(draw="", discard="y1 r7", shuffles=["y2"], moves=["0 uno", "0 draw"]),
            "move 1 (0 draw): the shuffle 'y2' is not of the cards 'y1'",
        ),
        ('{"rules": ', "not valid JSON: Expecting value at column 11"),
        ('{"moves": ["0 draw", ]}', "not valid JSON: a comma with nothing after it at column 20"),
        ('{"turn": 0, "turn": 1}', "the key 'turn' is given more than once"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "a huge number", id="huge"),
    ],
)
def test_an_unreadable_position_names_its_line_and_cause_and_spares_the_others(typed, cause):
    bad = typed if isinstance(typed, str) else json.dumps(typed)
    for text, bad_line, good_lines in ((f"{LINE}\n\n{bad}\n{LINE}", 3, [1, 4]), (f"{bad}\n{LINE}", 1, [2])):
        result = run(text)
        assert (result.exit_code, answers(result)) == (2, answers_on(*good_lines))
        (message,) = result.stderr.splitlines()
        assert message.startswith(f"Error: line {bad_line}: ")
        assert cause in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n{\n  "turn": 0,\n}\n', "line 3: not valid JSON: a comma with nothing after it at column 12"),
        (
            '{\n"rules":\n {"edition": "flash"}\n"turn": 0}',
            "line 4: not valid JSON: Expecting ',' delimiter at column 1",
        ),
        (
            '{\n  "turn": 0\n\n',
            "line 2: not valid JSON: Expecting ',' delimiter at column 12, where it ends too early",
        ),
    ],
)
def test_a_slip_in_a_position_of_several_lines_gets_one_message_with_its_own_line(text, message):
    result = run(text)
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", f"Error: {message}\n")


def test_empty_input_is_mentioned():
    result = run("\n")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "There was no position to read.\n")


def test_a_missing_file_is_named(tmp_path):
    result = run("", str(tmp_path / "absent.json"))
    assert result.exit_code == 2
    assert "absent.json" in result.stderr


def test_a_total_too_long_to_print_is_an_error_and_no_traceback():
    result = run(json.dumps(position(hand="r1", scores=[10**4300 - 1, 0, 0], moves=["0 play r1"])))
    assert result.exit_code == 2


_JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "r1", "0", "null", "é\ud800\0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["", "edition"]), inner),
    max_leaves=4,
)
_SPOILED = st.one_of(
    st.dictionaries(st.sampled_from(Position.__struct_fields__), _JUNK, max_size=2).map(GOOD.__or__),
    st.builds(
        position,
        st.sampled_from(["flash", "showdown"]),
        options=st.dictionaries(st.sampled_from(Rules.__struct_fields__), _JUNK, max_size=2),
    ),
)
_DAMAGED = st.builds(
    lambda at, junk: SPREAD.encode()[:at] + junk + SPREAD.encode()[at + 1 :],
    st.integers(0, len(SPREAD)),
    st.binary(max_size=3),
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.binary() | _DAMAGED | _SPOILED.map(json.dumps))
def test_junk_gets_an_answer_or_a_message_and_never_a_traceback(junk):
    result = run(junk)
    assert result.exit_code == (2 if result.stderr.startswith("Error: line ") else 0)
    assert result.stdout or result.stderr
