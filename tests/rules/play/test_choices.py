"""What a program is told when what it gave is not a legal move."""

import pickle
import re
from unittest.mock import ANY

import numpy
import pytest

import flashdown
from flashdown import Catch, Draw, IllegalMoveError, Match, NameColor, Pass, Play, card
from flashdown.rules.play.choices import read_choice
from tests.rules.helpers import position

VIEW = Match.load(position(hand="r1 b8 wild wild-showdown")).view(0)


def refused(given, view=VIEW):
    with pytest.raises(IllegalMoveError) as raised:
        read_choice(given, view.legal, view)
    return raised.value


async def awaited():
    return Draw(0)


class Hostile:
    def _fail(self, *_):
        raise RuntimeError

    __repr__ = __str__ = __eq__ = __hash__ = _fail
    __class__ = property(_fail)


class OwnPlay(Play, frozen=True):
    pass


@pytest.mark.parametrize("given", [Draw(0), "0 draw", " 0  DRAW", numpy.str_("0 draw"), Draw(numpy.int64(0))])
def test_a_legal_move_is_read_as_the_one_that_was_offered(given):
    assert read_choice(given, VIEW.legal) is VIEW.legal[-1]


@pytest.mark.parametrize(
    ("given", "shown", "summary", "advice"),
    [
        (None, "None", "None in place of a move", "view.legal[0]"),
        (card("r1"), "r1", "a card in place of a move", 'Play(view.seat, card("r1"))'),
        (card("wild"), "wild", "a card in place of a move", 'Play(view.seat, card("wild"), "red")'),
        (card("b8"), "b8", "a card in place of a move", "view.legal[0]"),
        ("R1", '"R1"', "a card's name in place of a move", 'Play(view.seat, card("r1"))'),
        (2, "2", "a number in place of a move", "view.legal[2]"),
        (9999, "9999", "a number in place of a move", "view.legal[0]"),
        (numpy.int64(3), "<int64>", "a number in place of a move", "view.legal[3]"),
        (True, "True", "True or False in place of a move", "view.legal[0]"),
        ("draw", '"draw"', "a move's text without its seat", "Draw(view.seat)"),
        ("play r1", '"play r1"', "a move's text without its seat", 'Play(view.seat, card("r1"))'),
        ("dance", '"dance"', "text that spells no move", "view.legal[0]"),
        (Draw, "<class Draw>", "a class in place of a move", "Draw(view.seat)"),
        ([Draw(0)], "<list>", "a collection in place of a move", "Draw(view.seat)"),
        (VIEW.legal, "<tuple>", "a collection in place of a move", 'Play(view.seat, card("r1"))'),
        ([], "<list>", "a collection in place of a move", "view.legal[0]"),
        (max, "<builtin_function_or_method>", "a function in place of a move", "view.legal[0]"),
        (Draw(1), "Draw(1)", "a move for another seat", "Draw(view.seat)"),
        (Play(card("r1"), 0), 'Play(card("r1"), 0)', "a move for another seat", 'card("r1"))'),
        (Pass(0), "Pass(0)", "Pass when it is not offered", "view.legal[0]"),
        (Play(0, "r1"), 'Play(0, "r1")', "a Play of a card's name", 'Play(view.seat, card("r1"))'),
        (Play(0, 1), "Play(0, 1)", "a Play of something that is not a card", "view.legal[0]"),
        (Play(0, card("wild")), 'Play(0, card("wild"))', "a Play with no colour", 'card("wild"), "red")'),
        ("0 play r1 red", '"0 play r1 red"', "a Play with a needless colour", 'card("r1"))'),
        ("0 play wild-showdown blue", '"0 play', "a Play with no target", '"blue", 1, 1)'),
        ("0 play wild-showdown blue at 2 for 99", '"0 play', "a Play with a wrong stake", '"blue", 2, 1)'),
        (Play(0, card("b8")), 'Play(0, card("b8"))', "a card that does not match", "view.legal[0]"),
        ("0 play r2", '"0 play r2"', "a card that is not in the hand", "view.legal[0]"),
        (OwnPlay(0, card("r1")), "<OwnPlay>", "a subclass of Play", 'Play(view.seat, card("r1"))'),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_mistake_is_shown_with_an_expression_that_is_legal(given, shown, summary, advice):
    error = refused(given)
    what, how, legal = str(error).splitlines()
    assert what.startswith(shown)
    assert error.summary == summary
    expression = re.search(r"view\.legal\[\d+]|[A-Z]\w+\(view\.seat.*\)", how)[0]
    assert expression.endswith(advice)
    assert eval(expression, vars(flashdown) | {"view": VIEW}) in VIEW.legal
    assert legal.startswith("The legal moves are: 0 play r1, 0 play wild red, ")
    assert legal.endswith(f" and {len(VIEW.legal) - 12} more")


def test_a_choose_that_yields_or_is_async_is_told_so():
    assert "`return` in place of `yield`" in str(refused(move for move in VIEW.legal))
    coroutine = awaited()
    assert "not `async def choose`" in str(refused(coroutine))
    assert coroutine.cr_frame is None  # Closed, so Python adds no warning.


def test_a_second_mistake_is_told_with_the_first():
    assert "Also, that move is not offered now." in str(refused("pass"))
    assert "Also, b8 does not match r7, with red in force." in str(refused(card("b8")))


def test_a_colour_that_is_none_of_the_four_is_answered_with_one():
    view = Match.load(position("flash", draw="wild y1", discard="")).view(0)
    assert 'Return NameColor(view.seat, "red")' in str(refused(NameColor(0, "pink"), view))
    assert 'one of "red", "yellow", "green", "blue"' in str(refused(Play(0, card("wild"), "Red")))


@pytest.mark.parametrize(
    "make",
    [
        Hostile,
        lambda: ANY,
        lambda: [Hostile()],
        lambda: Play(0, Hostile()),
        lambda: Catch(0, []),
        lambda: Draw(numpy.arange(3)),
        lambda: 10**10_000,
        lambda: "\x1b[2J\n\u202e\ud800" * 100_000,
        lambda: [[0] * 1000] * 100_000,
        type("\x1b\n" * 1000, (), {}),
    ],
)
def test_any_object_gets_a_few_printable_lines_from_a_match_too(make):
    text = str(refused(make()))
    assert len(text) < 900
    assert [line.isprintable() for line in text.split("\n")] == [True] * 3
    with pytest.raises(IllegalMoveError) as raised:
        Match.from_view(VIEW).apply(make())
    assert str(raised.value) == text


def test_without_the_view_it_says_only_that_a_card_cannot_be_played():
    with pytest.raises(IllegalMoveError, match="b8 cannot be played now"):
        read_choice(Play(0, card("b8")), VIEW.legal)


def test_a_finished_match_wants_no_move():
    match = Match.load(
        position(hand="r1", options={"target": 0, "last_card_duel": False}, moves=["0 play r1"])
    )
    with pytest.raises(IllegalMoveError, match="no move is wanted now") as raised:
        match.apply("0 draw")
    assert raised.value.refusal.code == "round_over"


def test_the_error_can_be_sent_to_another_process():
    error = refused(None)
    twin = pickle.loads(pickle.dumps(error))
    assert (str(twin), twin.summary, twin.refusal) == (str(error), error.summary, error.refusal)
