"""The small interface through which a table drives its game."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from flashdown.rules.moves import CallUno, Catch, Move, Press, Race, SeatMove, Slap, Timeout
from flashdown.rules.phases import RaceKind
from flashdown.rules.race import Verdict
from flashdown.rules.refusal import Refusal
from flashdown.rules.view import View


class OpenRace(Struct, frozen=True):
    kind: RaceKind
    racers: tuple[int, ...]
    count: int


class Waiting(Struct, frozen=True):
    """What the game needs next: a seat's move, or a race. After the round it needs neither."""

    turn: int  # Rises with each new turn or race at this table.
    seat: int | None
    clocked: bool
    race: OpenRace | None
    open_seat: int | None
    lead_in: int = 0  # How long a new turn takes to show, before its clock starts.
    clock: int = 0  # Changes when the clock starts afresh within a turn.
    draw_delay: int = 0  # How long a draw takes to land.
    owed: bool = False  # Whether the seat owes a draw, and can make no other move in its turn.
    in_run: bool = False  # Whether the seat may go on with another of its number.


class Game(Protocol):
    @property
    def waiting(self) -> Waiting: ...

    def legal_moves(self, seat: int) -> Sequence[SeatMove]: ...

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        """`stand_ins` are the seats for which a bot made this move, or ran this race."""

    def holds_back(self, move: Race | Timeout, stand_ins: Sequence[int] = ()) -> Refusal | None:
        """Why a clock or a race must be run again, as in a lesson that it would spoil."""

    def judge(self, times: dict[int, int]) -> Verdict: ...

    def view(self, seat: int | None) -> View | None:
        """What a bot in that seat is asked with. A game without cards has none."""


def turn_moves(game: Game, seat: int) -> list[SeatMove]:
    return [move for move in game.legal_moves(seat) if not isinstance(move, CallUno | Catch)]


def only_press_left(game: Game, seat: int) -> bool:
    moves = turn_moves(game, seat)
    return bool(moves) and all(isinstance(move, Press | Slap) for move in moves)


def due_press(game: Game, seat: int) -> Slap | Press:
    """The button of the unit that ends the seat's turn."""
    return Slap(seat) if Slap(seat) in game.legal_moves(seat) else Press(seat)
