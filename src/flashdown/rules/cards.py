"""Card faces. A card has no identity beyond its face, so each face exists once."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Final, Literal, get_args

Color = Literal["red", "yellow", "green", "blue"]
COLORS: Final[tuple[Color, ...]] = get_args(Color)

NUMBERS: Final = tuple("0123456789")
SKIP: Final = "skip"
REVERSE: Final = "reverse"
DRAW_TWO: Final = "draw2"
SLAP: Final = "slap"
WILD: Final = "wild"
WILD_DRAW_FOUR: Final = "wild-draw4"
WILD_SHOWDOWN: Final = "wild-showdown"

SWAP: Final = "7"  # These two move hands, under `seven_zero`.
ROTATE: Final = "0"

MAX_STAKE: Final = 10

_ACTION_POINTS: Final = {SKIP: 20, REVERSE: 20, DRAW_TWO: 20, SLAP: 20}
_WILD_POINTS: Final = {WILD: 50, WILD_SHOWDOWN: 40, WILD_DRAW_FOUR: 50}
_POINTS: Final = {number: int(number) for number in NUMBERS} | _ACTION_POINTS | _WILD_POINTS


class Card:
    """A card face. Get one from `card`; equal faces are the same object."""

    __slots__ = ("color", "is_number", "name", "order", "points", "stake", "symbol")

    def __init__(self, color: Color | None, symbol: str, stake: int, order: int) -> None:
        self.color: Final = color
        self.symbol: Final = symbol
        self.stake: Final = stake  # Cards at stake in the duel of its icon; 0 without one.
        self.is_number: Final = symbol in NUMBERS
        self.order: Final = order  # Its place in a sorted hand.
        self.points: Final = _POINTS[symbol]
        self.name: Final = _spell(color, symbol, stake)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return card, (self.name,)


def _spell(color: Color | None, symbol: str, stake: int) -> str:
    if color is None:
        return symbol
    if symbol not in NUMBERS:
        return f"{color[0]}-{symbol}"
    return f"{color[0]}{symbol}x{stake}" if stake else f"{color[0]}{symbol}"


def _every_face() -> Iterable[tuple[Color | None, str, int]]:
    for color in COLORS:
        yield from ((color, number, stake) for number in NUMBERS for stake in range(MAX_STAKE + 1))
        yield from ((color, action, 0) for action in _ACTION_POINTS)
    yield from ((None, wild, 0) for wild in _WILD_POINTS)


_BY_NAME: Final = {
    face.name: face for face in (Card(*parts, order) for order, parts in enumerate(_every_face()))
}
FACES: Final = tuple(_BY_NAME.values())


def card(name: str) -> Card:
    """The card that `name` spells, such as `r7`, `g-skip` or `wild`."""
    try:
        return _BY_NAME[name.strip().lower()]
    except KeyError:
        raise ValueError(f"{name!r} is not a card (cards look like r7, g-skip, b5x2 and wild)") from None


def cards(names: str) -> list[Card]:
    """The cards of a list written with spaces between them."""
    try:
        return list(map(_BY_NAME.__getitem__, names.split()))
    except KeyError:  # They were typed, in another case or with a slip.
        return [card(name) for name in names.split()]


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
