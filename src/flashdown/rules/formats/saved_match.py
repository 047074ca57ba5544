"""A program's match as text: its last round as a saved round, with the rest under the key `match`."""

import struct
from collections.abc import Mapping
from operator import attrgetter
from random import Random
from typing import Any, Final, Protocol

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, astuple, replace

from flashdown.rules.cards import card
from flashdown.rules.chance import Chance, RandomChance
from flashdown.rules.formats.json_input import only_value
from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.formats.position import Position, RoundStart, check_seat
from flashdown.rules.formats.saved_round import (
    SavedRound,
    read_round_file,
    read_saved_round,
    write_saved_round,
)
from flashdown.rules.formats.user_values import plainly
from flashdown.rules.moves import Decline, SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.play.dealing import scripted, start_round
from flashdown.rules.play.reflexes import Reflexes
from flashdown.rules.play.round import Round
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.scoring import Score
from flashdown.rules.search.history_queries import Layout, without_later_events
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
    """The view and the guessed cards that a round was resumed from, which a position cannot hold."""

    view: View
    layout: Layout

    def start(self, rules: Rules) -> RoundStart:
        """Call `resume` on the round that is started from this."""
        view, piles = self.view, (self.layout.hands, self.layout.draw, self.layout.discard)
        return RoundStart(rules, *piles, view.color, 0, view.scores, view.head_starts)

    def fits(self, players: int) -> bool:
        view, layout = self.view, self.layout
        return (
            {len(each) for each in (view.counts, view.scores, view.head_starts, layout.hands)} == {players}
            and {view.seat, view.turn, view.open_seat} <= {None, *range(players)}
            and list(view.discards[-1:]) == layout.discard[-1:] == [view.top]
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


def write_saved_match(
    position: Position, names: tuple[str, ...], state: SavedMatch, random: Random, guess: Guess | None
) -> str:
    fields = msgspec.to_builtins(replace(state, random=_TWISTER.pack(*random.getstate()[1])))
    if guess:
        view = asdict(guess.view) | {"legal": tuple(map(spell_move, guess.view.legal))}
        stored = {"view": view, "layout": guess.layout, "moves": position.moves}
        fields["guess"] = msgspec.to_builtins(stored, enc_hook=attrgetter("name"))
        # A position has no empty hand. With a guess, only its rules and its luck are read.
        position = replace(
            position, hands=tuple([hand or guess.view.top.name for hand in position.hands]), moves=()
        )
    return write_saved_round(SavedRound(position, names, match=fields))


def read_saved_match(source: Source) -> tuple[Position, SavedMatch, Random, Guess | None]:
    saved, random = _read_source(source), Random()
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
    position, guess = what_was_played(saved)
    return position, state, random, guess


def what_was_played(saved: SavedRound) -> tuple[Position, Guess | None]:
    """The position with its moves, and the guess that it began from, if any. Raises ValueError."""
    if not saved.match or "guess" not in saved.match:
        return saved.position, None
    guess, moves = _read_guess(saved.match["guess"])
    if not _is_sound(guess, saved.position):
        raise ValueError("match.guess is damaged: its cards do not give its view")
    return replace(saved.position, moves=moves), guess


def open_round(position: Position, guess: Guess | None, then: Chance) -> Round:
    """The round before the position's moves. `then` decides what the position leaves to chance."""
    chance = scripted(position, then)
    if guess is None:
        return start_round(position, chance)
    round_ = start_round(guess.start(position.rules), chance)
    round_.resume(guess.view, guess.layout)
    return round_


def _is_sound(guess: Guess, position: Position) -> bool:
    if not guess.fits(len(position.hands)):
        return False
    view = guess.view
    try:
        round_ = open_round(position, guess, RandomChance(Random(0)))
        return round_.view(view.seat, view.legal) == view and all(
            isinstance(move, Decline) or move in round_.legal_moves(move.seat) for move in view.legal
        )
    except LookupError:
        return False


def _read_source(source: Source) -> SavedRound:
    """A program's own match may be of any size."""
    if isinstance(source, Mapping):
        return read_saved_round(msgspec.to_builtins(dict(source), str_keys=True, enc_hook=str))
    if isinstance(source, bytes):
        return read_round_file(source, largest=None)
    if isinstance(source, str):
        if source.strip().lower().endswith(".json"):
            raise ValueError("not valid JSON. To load a file, give it as a pathlib.Path")
        return read_saved_round(only_value(source))
    if not hasattr(source, "read_bytes"):
        raise TypeError(
            f"give JSON as text or as a dict, or a pathlib.Path to it, not {type(source).__name__}"
        )
    return read_round_file(source.read_bytes(), largest=None)


def _read_guess(fields: object) -> tuple[Guess, tuple[str, ...]]:
    try:
        stored = msgspec.convert(fields, _StoredGuess, dec_hook=lambda _, name: card(str(name)))
        legal = tuple([move for move in map(parse_move, stored.view.legal) if isinstance(move, SeatMove)])
    except (msgspec.ValidationError, IllegalMoveError) as error:
        raise ValueError(f"match.guess is damaged: {error}") from None
    view = without_later_events(replace(View(*astuple(stored.view)), legal=legal))
    return Guess(view, stored.layout), stored.moves
