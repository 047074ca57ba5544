"""A program's match as text: its last round as a saved round, with the rest under the key `match`."""

import json
import struct
from random import Random
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from flashdown.rules.position import Position, check_seat
from flashdown.rules.reflexes import Reflexes
from flashdown.rules.saved_round import SavedRound, read_saved_round, write_saved_round
from flashdown.rules.scoring import Score
from flashdown.rules.typed import plainly

_TWISTER: Final = struct.Struct("<625I")  # The state of Python's generator.


class SavedMatch(Struct, frozen=True, forbid_unknown_fields=True):
    results: list[Score] = []  # Of the rounds before this one.
    dealer: int = 0
    manual: list[int] = []
    reflexes: tuple[Reflexes, ...] = ()
    offers: list[int] | None = None
    random: bytes | None = None


def write_saved_match(position: Position, state: SavedMatch, random: Random) -> str:
    state = replace(state, random=_TWISTER.pack(*random.getstate()[1]))
    return write_saved_round(SavedRound(position, match=msgspec.to_builtins(state)))


def read_saved_match(text: str) -> tuple[Position, SavedMatch, Random]:
    try:
        saved = read_saved_round(json.loads(text.removeprefix("\ufeff")))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"not valid JSON: {error}") from None
    random = Random()
    try:
        state = msgspec.convert(saved.match or {}, SavedMatch)
        if state.random is not None:
            random.setstate((3, _TWISTER.unpack(state.random), None))
    except msgspec.ValidationError as error:
        raise ValueError(f"match.{plainly(error)}") from None
    except (struct.error, ValueError):
        raise ValueError("match.random is damaged") from None
    for seat in (state.dealer, *(state.offers or ())):
        check_seat("match", seat, len(saved.position.hands))
    return saved.position, state, random
