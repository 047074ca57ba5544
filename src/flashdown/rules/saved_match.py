"""A program's match as text: its last round as a saved round, with the rest under the key `match`."""

import json
import struct
from collections.abc import Mapping
from operator import attrgetter
from random import Random
from typing import Any, Final, Protocol

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, astuple, replace

from flashdown.rules.cards import card
from flashdown.rules.looking_back import Layout, discards_in
from flashdown.rules.moves import SeatMove
from flashdown.rules.notation import parse_move, spell_move
from flashdown.rules.position import Position, check_seat
from flashdown.rules.reflexes import Reflexes
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.saved_round import SavedRound, read_saved_round, write_saved_round
from flashdown.rules.scoring import Score
from flashdown.rules.typed import plainly
from flashdown.rules.view import View

_TWISTER: Final = struct.Struct("<625I")  # The state of Python's generator.


class SavedMatch(Struct, frozen=True, forbid_unknown_fields=True):
    results: list[Score] = []  # Of the rounds before this one.
    dealer: int = 0
    manual: list[int] = []
    reflexes: tuple[Reflexes, ...] = ()
    offers: list[int] | None = None
    random: bytes | None = None
    guess: dict[str, Any] | UnsetType = UNSET


class Guess(Struct, frozen=True):
    """How a round was taken up from a view. No position can say that."""

    view: View
    layout: Layout

    def fits(self, players: int) -> bool:
        view, layout = self.view, self.layout
        return (
            {len(each) for each in (view.counts, view.scores, view.head_starts, layout.hands)} == {players}
            and {view.seat, view.turn, view.open_seat} <= {None, *range(players)}
            and discards_in(view.history)[-1:] == layout.discard[-1:] == [view.top]
            and (view.phase in ("over", "racing")) == (view.turn is None)
        )


class _StoredView(View, frozen=True):
    legal: tuple[str, ...]  # type: ignore[assignment]


class _StoredGuess(Struct, frozen=True):
    view: _StoredView
    layout: Layout
    moves: tuple[str, ...]  # Here, since they would be refused after the position.


class _File(Protocol):
    def read_bytes(self) -> bytes: ...


Source = str | bytes | Mapping[str, object] | _File  # JSON, as it is or decoded, or the path of it.


def write_saved_match(position: Position, state: SavedMatch, random: Random, guess: Guess | None) -> str:
    fields = msgspec.to_builtins(replace(state, random=_TWISTER.pack(*random.getstate()[1])))
    if guess:
        view = asdict(guess.view) | {"legal": tuple(map(spell_move, guess.view.legal))}
        stored = {"view": view, "layout": guess.layout, "moves": position.moves}
        fields["guess"] = msgspec.to_builtins(stored, enc_hook=attrgetter("name"))
        # A position has no empty hand. With a guess, only its rules and its luck are read.
        position = replace(
            position, hands=tuple([hand or guess.view.top.name for hand in position.hands]), moves=()
        )
    return write_saved_round(SavedRound(position, match=fields))


def read_saved_match(source: Source) -> tuple[Position, SavedMatch, Random, Guess | None]:
    saved = read_saved_round(_decoded(source))
    position, random, guess = saved.position, Random(), None
    try:
        state = msgspec.convert(saved.match or {}, SavedMatch)
        if state.random is not None:
            random.setstate((3, _TWISTER.unpack(state.random), None))
    except msgspec.ValidationError as error:
        raise ValueError(f"match.{plainly(error)}") from None
    except (struct.error, ValueError):
        raise ValueError("match.random is damaged") from None
    for seat in (state.dealer, *(state.offers or ())):
        check_seat("match", seat, len(position.hands))
    if state.guess is not UNSET:
        guess, moves = _read_guess(state.guess)
        position = replace(position, moves=moves)
    return position, state, random, guess


def _decoded(source: Source) -> object:
    if isinstance(source, Mapping):
        return msgspec.to_builtins(dict(source), str_keys=True, enc_hook=str)
    data = source.read_bytes() if hasattr(source, "read_bytes") else source
    if not isinstance(data, (str, bytes)):
        raise TypeError(
            f"give JSON as text or as a dict, or a pathlib.Path to it, not {type(source).__name__}"
        )
    try:
        return json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        is_name = isinstance(data, str) and data.strip().lower().endswith(".json")
        advice = ". To load a file, give it as a pathlib.Path" if is_name else ""
        raise ValueError(f"not valid JSON: {error}{advice}") from None


def _read_guess(fields: dict[str, Any]) -> tuple[Guess, tuple[str, ...]]:
    try:
        stored = msgspec.convert(fields, _StoredGuess, dec_hook=lambda _, name: card(str(name)))
        legal = tuple([move for move in map(parse_move, stored.view.legal) if isinstance(move, SeatMove)])
    except (msgspec.ValidationError, IllegalMoveError) as error:
        raise ValueError(f"match.guess is damaged: {error}") from None
    return Guess(replace(View(*astuple(stored.view)), legal=legal), stored.layout), stored.moves
