"""Moves as text: `0 play wild blue`, `1 catch 0`, `race 0=231 1=-40`."""

import re
from functools import lru_cache
from typing import Final

from flashdown.rules.cards import COLORS, Color, card
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Decline,
    Draw,
    Move,
    NameColor,
    Pass,
    Play,
    Press,
    Race,
    SeatMove,
    Slap,
    Timeout,
)
from flashdown.rules.refusal import IllegalMoveError, Refusal

_BARE: Final[dict[str, type[Draw | Pass | Accept | Challenge | Press | Slap | CallUno | Decline]]] = {
    "draw": Draw,
    "pass": Pass,
    "accept": Accept,
    "challenge": Challenge,
    "press": Press,
    "slap": Slap,
    "uno": CallUno,
    "decline": Decline,
}
_VERBS: Final = {kind: verb for verb, kind in _BARE.items()}
_COLORS: Final[dict[str, Color]] = {color: color for color in COLORS}

_NUMBER: Final = "[0-9]{1,15}"
_SEAT_MOVE: Final = re.compile(rf"({_NUMBER}) (.+)")
_PLAY: Final = re.compile(rf"play (\S+)(?: ({'|'.join(COLORS)}))?(?: at ({_NUMBER}))?(?: for ({_NUMBER}))?")
_CATCH: Final = re.compile(rf"catch ({_NUMBER})")
_RACE: Final = re.compile(rf"race((?: {_NUMBER}=-?{_NUMBER})*)(?: loser ({_NUMBER}))?")


def parse_move(text: str) -> Move:
    """The move that `text` spells. Raises IllegalMoveError if it spells none."""
    words = " ".join(text.lower().split())
    if words == "timeout":
        return Timeout()
    if race := _RACE.fullmatch(words):
        pairs = (pair.split("=") for pair in race[1].split())
        return Race(tuple((int(seat), int(time)) for seat, time in pairs), _number(race[2]))
    if found := _SEAT_MOVE.fullmatch(words):
        return parse_action(int(found[1]), found[2])
    raise IllegalMoveError(Refusal("unreadable"))


def parse_action(seat: int, words: str) -> SeatMove:
    """A seat's move from the words that follow its number, in lower case and singly spaced."""
    if words in _BARE:
        return _BARE[words](seat)
    if play := _PLAY.fullmatch(words):
        try:
            played = card(play[1])
        except ValueError:
            raise IllegalMoveError(Refusal("no_such_card")) from None
        return Play(seat, played, _COLORS.get(play[2]), _number(play[3]), _number(play[4]))
    if catch := _CATCH.fullmatch(words):
        return Catch(seat, int(catch[1]))
    verb, _, color = words.partition(" ")
    if verb == "name" and color in _COLORS:
        return NameColor(seat, _COLORS[color])
    raise IllegalMoveError(Refusal("unreadable"))


def spell_move(move: Move) -> str:
    match move:
        case Timeout():
            return "timeout"
        case Race(times, loser):
            return "race" + "".join(f" {seat}={time}" for seat, time in times) + _part("loser ", loser)
        case _:
            return f"{move.seat} {spell_action(move)}"


@lru_cache(maxsize=2048)  # Every view spells its legal moves.
def spell_action(move: SeatMove) -> str:
    """A seat's move without its number."""
    match move:
        case Play(_, played, color, target, stake):
            return f"play {played}" + _part("", color) + _part("at ", target) + _part("for ", stake)
        case NameColor(_, color):
            return f"name {color}"
        case Catch(_, target):
            return f"catch {target}"
        case _:
            return _VERBS[type(move)]


def _number(digits: str | None) -> int | None:
    return None if digits is None else int(digits)


def _part(label: str, value: object) -> str:
    return "" if value is None else f" {label}{value}"
