"""What happened in a round, as told to its players."""

from typing import Final, Literal

from msgspec import Struct

from flashdown.rules.cards import Card, Color
from flashdown.rules.phases import RaceKind
from flashdown.rules.race import Defeat

# The last two are a press of a launcher: in place of a play, or owed.
Cause = Literal[
    "choice", "draw2", "draw4", "bluff", "challenge", "caught", "timeout", "slap", "duel", "launch", "hit"
]

BY_CHOICE: Final = ("choice", "launch")  # Every other cause is a penalty.


class _Event(Struct, frozen=True, omit_defaults=True, tag=str.lower, gc=False):
    """Events pile up and hold no cycles, so they are kept from setting off the garbage collector."""


class Turned(_Event, frozen=True):
    """The card that starts the discard pile."""

    card: Card


class Picked(_Event, frozen=True):
    seat: int


class Played(_Event, frozen=True):
    seat: int
    card: Card
    color: Color | None = None
    target: int | None = None


class Jumped(_Event, frozen=True):
    """The seat takes the turn, to play the twin of the top card."""

    seat: int


class Stacked(_Event, frozen=True):
    seat: int
    count: int  # The total that goes on to the next victim.


class Swapped(_Event, frozen=True):
    seat: int
    target: int


class Rotated(_Event, frozen=True):
    """Each hand goes to the seat that is `direction` further on."""

    direction: int


class Redealt(_Event, frozen=True):
    """All hands were shuffled together and dealt out again, from the seat's left."""

    seat: int


class Shed(_Event, frozen=True):
    """These cards went from the seat's hand under the card that it had just played."""

    seat: int
    cards: tuple[Card, ...]


class Named(_Event, frozen=True):
    seat: int
    color: Color


class Took(_Event, frozen=True):
    seat: int
    count: int
    cause: Cause
    cards: tuple[Card, ...] | None = None  # Only for the seat that took them.


class Kept(_Event, frozen=True):
    """The seat kept a drawn card that it could have played."""

    seat: int


class Stopped(_Event, frozen=True):
    """The seat ended a run, with more of its number in hand."""

    seat: int


class Skipped(_Event, frozen=True):
    seat: int


class Reversed(_Event, frozen=True):
    direction: int


class Challenged(_Event, frozen=True):
    seat: int
    target: int
    bluff: bool
    cards: tuple[Card, ...] | None = None  # Only for the challenger.


class Called(_Event, frozen=True):
    seat: int


class Caught(_Event, frozen=True):
    seat: int
    by: int


class Reshuffled(_Event, frozen=True):
    count: int


class Raced(_Event, frozen=True):
    """A settled race. `seat` lost it, and `times` are from before any head start."""

    kind: RaceKind
    seat: int
    cause: Defeat
    margin: int | None
    count: int
    times: tuple[tuple[int, int | None], ...]


class Unslapped(_Event, frozen=True):
    """A SLAP was played, but its race was cancelled."""

    seat: int


class Out(_Event, frozen=True):
    seat: int


Event = (
    Turned
    | Picked
    | Played
    | Jumped
    | Stacked
    | Swapped
    | Rotated
    | Redealt
    | Shed
    | Named
    | Took
    | Kept
    | Stopped
    | Skipped
    | Reversed
    | Challenged
    | Called
    | Caught
    | Reshuffled
    | Raced
    | Unslapped
    | Out
)


PRIVATE: Final = frozenset({Took, Challenged})  # Those that can hold cards for one seat's eyes.


def as_seen_by(seat: int | None, event: Event) -> Event:
    """The event without the cards that `seat` may not see. A watcher is None."""
    if type(event) is Took and event.seat != seat:
        return Took(event.seat, event.count, event.cause)
    if type(event) is Challenged and event.seat != seat:
        return Challenged(event.seat, event.target, event.bluff)
    return event
