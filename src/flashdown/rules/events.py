"""What happened in a round, as told to its players."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, TypeVar

from msgspec import Struct

from flashdown.rules.cards import Card, Color
from flashdown.rules.phases import RaceKind
from flashdown.rules.race import Defeat

# Why cards were taken. `launch` is a launcher's press in place of a play, and `hit` is one that was owed.
Cause = Literal[
    "choice", "draw2", "draw4", "bluff", "challenge", "caught", "timeout", "slap", "duel", "launch", "hit"
]

BY_CHOICE: Final = ("choice", "launch")  # Every other cause is a penalty.

_T = TypeVar("_T")  # A card, or whatever stands for one that is hidden.
_Shuffle = Callable[[list[_T]], list[_T]]


class _Event(Struct, frozen=True, omit_defaults=True, tag=str.lower, gc=False):
    """Events are many and hold no cycles, so the garbage collector does not track them."""


class Discarded(_Event, frozen=True):
    """Any event in which cards go from a seat's hand to the discard pile."""

    seat: int

    def discards(self) -> tuple[Card, ...]:
        raise NotImplementedError


class HandsMoved(_Event, frozen=True):
    """Any event in which cards go from hand to hand."""

    def rearrange(self, hands: Sequence[list[_T]], shuffle: _Shuffle[_T]) -> list[list[_T]]:
        """Each seat's hand afterwards. The round moves real cards with it, and bots their guesses."""
        raise NotImplementedError


class Turned(_Event, frozen=True):
    """The card that starts the discard pile."""

    card: Card


class Picked(_Event, frozen=True):
    seat: int


class Played(Discarded, frozen=True):
    card: Card
    color: Color | None = None
    target: int | None = None

    def discards(self) -> tuple[Card, ...]:
        return (self.card,)


class Jumped(_Event, frozen=True):
    """The seat takes the turn, to play the twin of the top card."""

    seat: int


class Stacked(_Event, frozen=True):
    seat: int
    count: int  # The total that goes on to the next victim.


class Swapped(HandsMoved, frozen=True):
    seat: int
    target: int

    def rearrange(self, hands: Sequence[list[_T]], shuffle: _Shuffle[_T]) -> list[list[_T]]:
        after = list(hands)
        after[self.seat], after[self.target] = hands[self.target], hands[self.seat]
        return after


class Rotated(HandsMoved, frozen=True):
    """Each hand goes to the seat that is `direction` further on."""

    direction: int

    def rearrange(self, hands: Sequence[list[_T]], shuffle: _Shuffle[_T]) -> list[list[_T]]:
        return [*hands[-self.direction :], *hands[: -self.direction]]


class Redealt(HandsMoved, frozen=True):
    """All hands were shuffled together and dealt out again, from the seat's left."""

    seat: int

    def rearrange(self, hands: Sequence[list[_T]], shuffle: _Shuffle[_T]) -> list[list[_T]]:
        gathered, players = shuffle([card for hand in hands for card in hand]), len(hands)
        return [gathered[(seat - self.seat - 1) % players :: players] for seat in range(players)]


class Shed(Discarded, frozen=True):
    """These cards went from the seat's hand under the card that it had just played."""

    cards: tuple[Card, ...]

    def discards(self) -> tuple[Card, ...]:
        return self.cards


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
