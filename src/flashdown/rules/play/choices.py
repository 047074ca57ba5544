"""Reads what a program gave as its move. If that is no legal move, says what it is and what to write."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from numbers import Integral
from operator import index
from types import AsyncGeneratorType, CoroutineType
from typing import Final, get_args

from msgspec import Struct
from msgspec.structs import astuple, replace

from flashdown.rules.cards import FACES, Card
from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.moves import Play, SeatMove
from flashdown.rules.play.play_options import matching
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.view import View

MOVE_KINDS: Final = frozenset(get_args(SeatMove))

_ANY_MOVE: Final = "Return one of view.legal, such as view.legal[0]."
_LONGEST_QUOTE: Final = 40
_MOST_LISTED: Final = 12  # One Wild Showdown can be hundreds of moves.


class _Mistake(Struct, frozen=True):
    summary: str  # The same in every position.
    why: str
    advice: str = _ANY_MOVE


def read_choice(given: object, legal: Sequence[SeatMove], view: View | None = None) -> SeatMove:
    """The legal move that `given` is or spells, or else IllegalMoveError.

    With the `view`, the error also says why a card cannot be played.
    """
    move, refusal = given, Refusal("unreadable")
    mistake = _Mistake("something that is not a move", "it is neither a move nor the text of one")
    with suppress(Exception):  # Even comparing a program's own object can raise anything.
        if isinstance(given, str):
            try:
                move = parse_move(given)
            except IllegalMoveError as error:
                refusal = error.refusal
        if type(move) in MOVE_KINDS and move in legal:
            return legal[legal.index(move)]
        if not legal:
            mistake = _Mistake("a move when none is wanted", "no move is wanted now", "")
        elif isinstance(move, SeatMove):
            mistake = _wrong_move(move, legal, view)
        elif isinstance(given, str):
            mistake = _wrong_text(given, legal, view)
        else:
            mistake = _wrong_type(given, legal, view) or mistake
    lines = [f"{_shown(given)} is not a legal move: {mistake.why}.", mistake.advice, _listed(legal)]
    raise IllegalMoveError(refusal, "\n".join(filter(None, lines)), mistake.summary)


# What went wrong


def _wrong_type(given: object, legal: Sequence[SeatMove], view: View | None) -> _Mistake | None:
    if given is None:
        return _Mistake("None in place of a move", "a function gives None when it ends without `return`")
    if isinstance(given, Card):
        return _Mistake("a card in place of a move", "it is a card", _how_to_play(given, legal, view))
    if isinstance(given, bool):
        return _Mistake("True or False in place of a move", "it does not say which move to make")
    if isinstance(given, Integral):
        advice = _ANY_MOVE
        if -len(legal) <= (number := index(given)) < len(legal):
            advice = f"If it is a place in view.legal, return view.legal[{number}]."
        return _Mistake("a number in place of a move", "it is a number", advice)
    if isinstance(given, type) and given in MOVE_KINDS:
        advice = _one_of([move for move in legal if type(move) is given])
        return _Mistake("a class in place of a move", "it is a kind of move, which has to be called", advice)
    if isinstance(given, (CoroutineType, AsyncGeneratorType)):
        if isinstance(given, CoroutineType):
            given.close()  # Or Python would add a warning that it was never awaited.
        advice = "Write `def choose`, not `async def choose`."
        return _Mistake("a coroutine in place of a move", "nothing awaits it", advice)
    if isinstance(given, Iterator):
        advice = "Return next(...) of it, or write `return` in place of `yield`."
        return _Mistake("a generator in place of a move", "one move is wanted", advice)
    if isinstance(given, (list, tuple, set, frozenset)):
        inside = [each for each in given if type(each) in MOVE_KINDS and each in legal]
        advice = f"Return one of its moves, such as {_code(inside[0])}." if inside else _ANY_MOVE
        return _Mistake("a collection in place of a move", "one move is wanted", advice)
    if callable(given):
        return _Mistake("a function in place of a move", "it has not been called")
    return None


def _wrong_text(text: str, legal: Sequence[SeatMove], view: View | None) -> _Mistake:
    words = text.strip().lower()
    if face := FACES.get(words):
        advice = _how_to_play(face, legal, view)
        return _Mistake("a card's name in place of a move", "it is the name of a card", advice)
    seat = legal[0].seat
    meant = [move for move in legal if f"{spell_move(move)} ".startswith(f"{seat} {words} ")]
    with suppress(IllegalMoveError):
        parse_move(f"{seat} {words}")
        why = f'the text of a move starts with its seat, as in "{spell_move((meant or legal)[0])}"'
        advice = _one_of(meant) if meant else f"Also, that move is not offered now. {_ANY_MOVE}"
        return _Mistake("a move's text without its seat", why, advice)
    return _Mistake("text that spells no move", "it does not spell one", _one_of(meant))


def _wrong_move(move: SeatMove, legal: Sequence[SeatMove], view: View | None) -> _Mistake:
    seat, kind = legal[0].seat, _name_of(type(move))
    alike = [each for each in legal if type(each) is type(move)]
    if move.seat != seat:
        own = replace(move, seat=seat)
        why = f"a move starts with its seat, and seat {seat} is being asked"
        return _Mistake("a move for another seat", why, _one_of([own] if own in legal else alike))
    if isinstance(move, Play):
        return _wrong_play(move, legal, view)
    if alike:
        return _Mistake(f"{kind} with a wrong choice", "that choice is not offered", _one_of(alike))
    return _Mistake(f"{kind} when it is not offered", f"{kind} is not offered now")


def _wrong_play(play: Play, legal: Sequence[SeatMove], view: View | None) -> _Mistake:
    given: object = play.card
    if not isinstance(given, Card):
        if isinstance(given, str) and (face := FACES.get(given.strip().lower())):
            why = f'a Play needs card("{face}"), not its name'
            return _Mistake("a Play of a card's name", why, _how_to_play(face, legal, view))
        return _Mistake("a Play of something that is not a card", "a Play needs a card of view.hand")
    options = _plays_of(given, legal)
    if not options:
        summary, why = _unplayable(given, view)
        return _Mistake(summary, why)
    for field, noun in (("color", "colour"), ("target", "target"), ("stake", "stake")):
        chosen = getattr(play, field)
        if fitting := [option for option in options if getattr(option, field) == chosen]:
            options = fitting
            continue
        offered = [*dict.fromkeys(getattr(option, field) for option in options)]
        if offered == [None]:
            return _Mistake(f"a Play with a needless {noun}", f"{given} takes no {noun}", _one_of(options))
        why = f"{given} needs a {noun}, one of {', '.join(map(_value, offered))}"
        return _Mistake(f"a Play with {'no' if chosen is None else 'a wrong'} {noun}", why, _one_of(options))
    return _Mistake("a subclass of Play", "it is of a subclass of Play", _one_of(options))


def _unplayable(card: Card, view: View | None) -> tuple[str, str]:
    """A summary, and the reason."""
    if view and card not in view.hand:
        return "a card that is not in the hand", f"{card} is not in view.hand"
    if view and view.phase == "turn" and card not in matching(view.color, view.top.symbol):
        return "a card that does not match", f"{card} does not match {view.top}, with {view.color} in force"
    return "a card that cannot be played now", f"{card} cannot be played now"


# What to write instead


def _plays_of(card: Card, legal: Sequence[SeatMove]) -> list[Play]:
    return [move for move in legal if isinstance(move, Play) and move.card is card]


def _how_to_play(card: Card, legal: Sequence[SeatMove], view: View | None) -> str:
    if plays := _plays_of(card, legal):
        return f"Return a Play of that card, such as {_code(plays[0])}."
    return f"Also, {_unplayable(card, view)[1]}. {_ANY_MOVE}"


def _one_of(meant: Sequence[SeatMove]) -> str:
    if not meant:
        return _ANY_MOVE
    return f"Return {_code(meant[0])}{', for example' if meant[1:] else ''}."


def _listed(legal: Sequence[SeatMove]) -> str:
    more = f" and {len(legal) - _MOST_LISTED} more" if legal[_MOST_LISTED:] else ""
    return f"The legal moves are: {', '.join(map(spell_move, legal[:_MOST_LISTED])) or 'none'}{more}"


def _code(move: SeatMove, seat: str = "view.seat") -> str:
    """The Python that makes the move."""
    values = list(astuple(move)[1:])
    while isinstance(move, Play) and values[1:] and values[-1] is None:
        values.pop()
    return f"{_name_of(type(move))}({', '.join([seat, *map(_value, values)])})"


# Showing a program's values. Their own `repr` is never called: it could fail, hang or fill the screen.


def _shown(given: object) -> str:
    if type(given) in MOVE_KINDS and isinstance(given, SeatMove):
        return _code(given, _value(given.seat))
    return given.name if type(given) is Card else _value(given)


def _value(value: object) -> str:
    kind = type(value)
    if type(value) is Card:
        return f'card("{value}")'
    if value is None or kind is bool or kind is float or (type(value) is int and value.bit_length() < 64):
        return repr(value)
    if issubclass(kind, str):
        return f'"{_printable(str.__str__(value))}"'
    if issubclass(kind, type) and isinstance(value, type):
        return f"<class {_name_of(value)}>"
    return f"<{_name_of(kind)}>"


def _name_of(kind: type) -> str:
    return _printable(kind.__name__)


def _printable(text: str) -> str:
    return repr(text[:_LONGEST_QUOTE])[1:-1] + "..." * (len(text) > _LONGEST_QUOTE)
