"""What a round is waiting for."""

from typing import ClassVar, Literal

from msgspec import Struct

from flashdown.rules.cards import Card, Color

RaceKind = Literal["slap", "duel"]


PhaseName = Literal["naming", "turn", "drawn", "answering", "pressing", "racing", "over", "owing", "run"]


class Threat(Struct, frozen=True):
    """A Skip, Draw Two or Wild Draw Four on its way to a victim."""

    card: Card
    by: int | None  # Nobody played a first card.
    count: int  # The cards that the victim draws, with those of any that it was stacked on.
    rest: tuple[Card, ...] = ()  # What a challenger is shown.
    bluff: bool = False
    on_color: Color | None = None  # The colour in force when it was played.


class Naming(Struct, frozen=True):
    """The seat names the colour of a first-card Wild."""

    name: ClassVar[PhaseName] = "naming"
    threat: ClassVar[None] = None
    seat: int


class Turn(Struct, frozen=True):
    """The seat plays or draws."""

    name: ClassVar[PhaseName] = "turn"
    threat: ClassVar[None] = None
    seat: int


class Drawn(Struct, frozen=True):
    """The seat has drawn a playable card, and plays or keeps it."""

    name: ClassVar[PhaseName] = "drawn"
    threat: ClassVar[None] = None
    seat: int
    card: Card


class Run(Struct, frozen=True):
    """The seat has played a number, and plays another of it or stops."""

    name: ClassVar[PhaseName] = "run"
    threat: ClassVar[None] = None
    seat: int


class Answering(Struct, frozen=True):
    """The seat accepts a draw card, challenges it, or stacks another on it."""

    name: ClassVar[PhaseName] = "answering"
    seat: int
    threat: Threat
    clocked: bool = False


class Pressing(Struct, frozen=True):
    """Nothing is left but to press a button of the Flash unit."""

    name: ClassVar[PhaseName] = "pressing"
    seat: int
    threat: Threat | None = None
    may_slap: bool = False
    clocked: bool = True


class Owing(Struct, frozen=True):
    """The seat has to press the launcher."""

    name: ClassVar[PhaseName] = "owing"
    threat: ClassVar[None] = None
    seat: int
    later: tuple[int, ...]  # The seat for each press that is owed after this one.
    until_fired: bool  # Whether a press that shoots nothing is owed again.
    then: int  # Whose turn follows.


class Racing(Struct, frozen=True):
    """A race is open. In a duel the first racer played the card, and the stake lies face down."""

    name: ClassVar[PhaseName] = "racing"
    seat: ClassVar[None] = None
    kind: RaceKind
    racers: tuple[int, ...]
    count: int  # The cards that the loser takes.
    stake: tuple[Card, ...] = ()
    threat: Threat | None = None  # Of a last card, whose effect follows its duel.


class Over(Struct, frozen=True):
    name: ClassVar[PhaseName] = "over"
    threat: ClassVar[None] = None
    seat: ClassVar[None] = None
    out: int


Phase = Naming | Turn | Drawn | Run | Answering | Pressing | Owing | Racing | Over
