"""Everything that can be done to a round."""

from msgspec import Struct

from flashdown.rules.cards import Card, Color


class Play(Struct, frozen=True):
    seat: int
    card: Card
    color: Color | None = None
    target: int | None = None
    stake: int | None = None


class Draw(Struct, frozen=True):
    seat: int


class Pass(Struct, frozen=True):
    seat: int


class NameColor(Struct, frozen=True):
    seat: int
    color: Color


class Accept(Struct, frozen=True):
    seat: int


class Challenge(Struct, frozen=True):
    seat: int


class Press(Struct, frozen=True):
    """The Player Button."""

    seat: int


class Slap(Struct, frozen=True):
    """The SLAP Button."""

    seat: int


class CallUno(Struct, frozen=True):
    seat: int


class Catch(Struct, frozen=True):
    seat: int
    target: int


class Decline(Struct, frozen=True):
    """Turns down the offer of a move out of turn. Only programs are offered them, one seat at a time."""

    seat: int


class Timeout(Struct, frozen=True):
    """The running clock runs out."""


class Race(Struct, frozen=True):
    """Settles the open race with (seat, milliseconds) pairs, and the lot's loser after a tie."""

    times: tuple[tuple[int, int], ...]
    loser: int | None = None


SeatMove = Play | Draw | Pass | NameColor | Accept | Challenge | Press | Slap | CallUno | Catch | Decline
Move = SeatMove | Timeout | Race
