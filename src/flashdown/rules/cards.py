"""Kinds of card, and their faces. A card has no identity beyond its face, so each face exists once."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Final, Literal, get_args

from msgspec import Struct

if TYPE_CHECKING:
    from flashdown.rules.events import Cause
    from flashdown.rules.moves import Play
    from flashdown.rules.play.round import Round
    from flashdown.rules.view import View

Color = Literal["red", "yellow", "green", "blue"]
COLORS: Final[tuple[Color, ...]] = get_args(Color)

MAX_STAKE: Final = 10


class Advice(Struct, frozen=True):
    """Hints that tell a bot how to value a card."""

    like: str  # The name of the hard bot's weight for playing it: a symbol that it was tuned on, or `number`.
    stops: bool = False  # Whether it takes its victim's turn away.
    hits_all: bool = False  # Whether every other player is its victim, a partner too.
    cards_left: "Callable[[View, Card], int] | None" = None  # The hand's size afterwards, if unusual.


class CardKind(Struct, frozen=True, kw_only=True):
    symbol: str  # Its name in the notation.
    points: int
    mark: str  # Its symbol in a terminal, at most two columns wide.
    advice: Advice
    wild: bool = False  # Any other kind comes in four colours.
    rank: int = 50  # Its place in a sorted hand, from 0 to 99. An agent's action numbers follow it.
    asks: Literal["swap", "duel"] | None = None  # For whom to swap with, or whom to duel and for how much.
    draws: int | None = None  # What its victim draws, who also loses the turn.
    cause: "Cause | None" = None  # The cause in the victim's `Took` event.
    effect: "Callable[[Round, Play], None] | None" = None  # What else it does, unless it is a last card.
    may_start: bool = True  # Whether it starts the pile, in an edition where more than numbers do.
    may_be_last: bool = True  # Whether a player can go out with it.
    option: str | None = None  # The house rule that adds it to a deck, so many times in each colour.
    copies: int = 0
    starts_race: bool = False  # Whether its player may then start a race of the whole table.


class Card:
    """A card face. Get one from `card`; equal faces are the same object."""

    __slots__ = (
        "color",
        "draws",
        "effect",
        "is_number",
        "kind",
        "name",
        "order",
        "points",
        "stake",
        "symbol",
    )

    kind: CardKind
    color: Color | None
    stake: int  # Cards at stake in the duel of its icon; 0 without one.
    name: str
    order: int  # Its place in a sorted hand.
    # Copied from the kind, since they are read at every move.
    symbol: str
    points: int
    draws: int | None
    effect: "Callable[[Round, Play], None] | None"
    is_number: bool

    def __init__(self, kind: CardKind, color: Color | None, stake: int) -> None:
        suit = COLORS.index(color) if color else len(COLORS)
        object.__setattr__(self, "kind", kind)
        object.__setattr__(self, "color", color)
        object.__setattr__(self, "stake", stake)
        object.__setattr__(self, "name", _spell(color, kind.symbol, stake))
        object.__setattr__(self, "order", (suit * 100 + kind.rank) * 10_000 + len(FACES))
        object.__setattr__(self, "symbol", kind.symbol)
        object.__setattr__(self, "points", kind.points)
        object.__setattr__(self, "draws", kind.draws)
        object.__setattr__(self, "effect", kind.effect)
        object.__setattr__(self, "is_number", kind.symbol.isdigit())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a card cannot be changed, since every hand shares it: {self.name}.{name}")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return card, (self.name,)


KINDS: Final[dict[str, CardKind]] = {}
FACES: Final[dict[str, Card]] = {}


def define(kind: CardKind) -> str:
    """Makes a kind of card known, in every colour that it has. Returns its symbol."""
    if KINDS.setdefault(kind.symbol, kind) is not kind:
        raise ValueError(f"there is a card called {kind.symbol} already")
    for color in (None,) if kind.wild else COLORS:
        for stake in range(MAX_STAKE + 1 if kind.symbol.isdigit() else 1):
            face = Card(kind, color, stake)
            FACES[face.name] = face
    return kind.symbol


def _spell(color: Color | None, symbol: str, stake: int) -> str:
    if color is None:
        return symbol
    if not symbol.isdigit():
        return f"{color[0]}-{symbol}"
    return f"{color[0]}{symbol}x{stake}" if stake else f"{color[0]}{symbol}"


def card(name: str) -> Card:
    """The card that `name` spells, such as `r7`, `g-skip` or `wild`."""
    try:
        return FACES[name.strip().lower()]
    except KeyError:
        raise ValueError(f"{name!r} is not a card (cards look like r7, g-skip, b5x2 and wild)") from None


def cards(names: str) -> list[Card]:
    """The cards of a list written with spaces between them."""
    try:
        return list(map(FACES.__getitem__, names.split()))
    except KeyError:  # Typed by hand, so perhaps in capitals or misspelt.
        return [card(name) for name in names.split()]


def cards_of(kind: CardKind) -> list[Card]:
    return [face for face in FACES.values() if face.kind is kind and not face.stake]


def spell(pile: Iterable[Card]) -> str:
    return " ".join([each.name for each in pile])


ORDER: Final = attrgetter("order")
COLOR_OF: Final = attrgetter("color")


def in_order(hand: Iterable[Card]) -> tuple[Card, ...]:
    """A hand sorted by colour and then by symbol, with the wilds last."""
    return tuple(sorted(hand, key=ORDER))


def in_every_color(suffixes: str) -> list[Card]:
    """One card of each colour for each suffix: `0 -skip` gives r0, r-skip, y0, y-skip and so on."""
    return [card(color[0] + suffix) for color in COLORS for suffix in suffixes.split()]
