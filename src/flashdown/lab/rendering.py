"""An environment's table with all hands open, as text or as a picture."""

from typing import TYPE_CHECKING, Final

import numpy as np
from numpy.typing import NDArray

from flashdown.lab.episodes import agent_name
from flashdown.rules.cards import Card, spell
from flashdown.rules.play.match import Match
from flashdown.rules.view import View

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

Frame = str | NDArray[np.uint8] | None

RENDER_MODES: Final = ("ansi", "human", "rgb_array")
FRAMES_A_SECOND: Final = 2  # In a video of the frames.

_FELT: Final = "#16382c"
_PAINT: Final = {
    "red": "#c62828",
    "yellow": "#f4c20d",
    "green": "#2e7d32",
    "blue": "#1565c0",
    None: "#111111",
}
# In pixels. Video encoders want a frame's sides to be multiples of 16.
_WIDTH, _ROW, _MARGIN = 800, 112, 12
_CARD_WIDTH, _CARD_HEIGHT = 70, 76


def check_render_mode(mode: str | None) -> None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode: choose {', '.join(RENDER_MODES)} or None, not {mode!r}")


def render_table(match: Match, mode: str | None) -> Frame:
    if mode == "human":
        print(_text(match))
    return _text(match) if mode == "ansi" else _picture(match) if mode == "rgb_array" else None


def _text(match: Match) -> str:
    hands = [
        f"{_name(match, view)}: {spell(view.hand)}{_partner(view)}"
        for view in map(match.view, range(match.players))
    ]
    return "\n".join([_heading(match.view(0)), *hands])


def _heading(view: View) -> str:
    return f"Top card: {view.top} ({view.color})"


def _name(match: Match, view: View) -> str:
    assert view.seat is not None
    return f"{'>' if view.seat == match.asking else ' '} {agent_name(view.seat)}"


def _partner(view: View) -> str:
    return "" if view.partner is None else f" (with {agent_name(view.partner)})"


def _picture(match: Match) -> NDArray[np.uint8]:
    """A row for the top card, and one for each hand. Its size depends on the number of players alone."""
    from PIL import Image, ImageDraw  # Most training never draws.

    views = [match.view(seat) for seat in range(match.players)]
    rows: list[tuple[str, tuple[Card, ...]]] = [(_heading(views[0]), (views[0].top,))]
    rows += [(f"{_name(match, view)}{_partner(view)}: {len(view.hand)}", view.hand) for view in views]
    image = Image.new("RGB", (_WIDTH, _ROW * len(rows)), _FELT)
    pen = ImageDraw.Draw(image)
    for row, (label, cards) in enumerate(rows):
        pen.text((_MARGIN, row * _ROW + 6), label, "white", font_size=16)
        # The cards of a long hand overlap.
        step = min(_CARD_WIDTH + 4, (_WIDTH - 2 * _MARGIN - _CARD_WIDTH) / max(len(cards) - 1, 1))
        for place, card in enumerate(cards):
            _draw_card(pen, card, _MARGIN + round(place * step), row * _ROW + 30)
    return np.array(image)


def _draw_card(pen: "ImageDraw", card: Card, left: int, top: int) -> None:
    pen.rounded_rectangle(
        (left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), 6, _PAINT[card.color], "white", 2
    )
    words = [*card.symbol.split("-"), *([f"x{card.stake}"] if card.stake else [])]
    ink = "black" if card.color == "yellow" else "white"
    pen.text((left + 5, top + 4), "\n".join(words), ink, font_size=26 if card.is_number else 12)
