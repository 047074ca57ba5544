"""The cards of each edition."""

from collections.abc import Mapping
from typing import Final

from flashdown.rules.cards import Card, cards, in_every_color
from flashdown.rules.options import Edition

_ICONS: Final = "1x1 3x1 5x2 7x2 9x3"  # In each colour: the number, and the stake of its icon.

DECKS: Final[Mapping[Edition, tuple[Card, ...]]] = {
    "flash": (
        *in_every_color("0"),
        *in_every_color("1 2 3 4 5 6 7 8 9 -draw2 -skip -slap") * 2,
        *cards("wild wild-draw4") * 4,
    ),
    "showdown": (
        *in_every_color(f"0 1 3 5 7 9 {_ICONS}"),
        *in_every_color("2 4 6 8 -draw2 -reverse -skip") * 2,
        *cards("wild wild-draw4 wild-showdown") * 4,
    ),
    "classic": (
        *in_every_color("0"),
        *in_every_color("1 2 3 4 5 6 7 8 9 -draw2 -reverse -skip") * 2,
        *cards("wild wild-draw4") * 4,
    ),
}
