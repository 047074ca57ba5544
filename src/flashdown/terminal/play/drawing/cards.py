"""Cards in three sizes. Each spells its colour, so none needs colour to be read."""

from typing import Final

from flashdown.rules.cards import Card
from flashdown.rules.editions.common_cards import SKIP, WILD
from flashdown.terminal.play.drawing.big_type import large
from flashdown.terminal.play.drawing.canvas import DOUBLE, ROUND, Canvas, Line, length
from flashdown.terminal.words import say

WIDTH: Final = 9
HEIGHT: Final = 7
SMALL_WIDTH: Final = 4
SMALL_HEIGHT: Final = 3

SHAPES: Final = {"red": "♥", "yellow": "★", "green": "▲", "blue": "●"}
BOLT: Final = "↯"
# What goes above and below a card's name. Any other card gets a plain rule.
_DRAWINGS: Final = {"reverse": ("━━━━▶", "◀━━━━"), "slap": ("╲ ││ ╱", "╱ ││ ╲")}  # noqa: RUF001


def draw_card(canvas: Canvas, card: Card, pointed: bool = False, showing: int = WIDTH) -> None:
    """`showing` is how many of its columns the next card leaves uncovered."""
    ink = _ink(card)
    canvas.frame(ink, DOUBLE if pointed else ROUND)
    face = canvas.area(1, 1, min(showing, WIDTH - 1) - 1, HEIGHT - 2)
    canvas.write(1, 0, _stake(card), ink)
    face.write(0, 0, card.kind.mark + SHAPES.get(card.color or "", ""), ink)
    picture = _picture(card)
    if max(map(length, picture)) <= face.width:
        face.centre_rows(1, picture, ink)
    else:
        face.centre(2, card.kind.mark, ink)
    name = _color_name(card)
    face.centre(4, name if len(name) <= face.width else name[0].upper(), ink)


def draw_small_card(canvas: Canvas, card: Card, pointed: bool = False) -> None:
    ink = _ink(card)
    canvas.frame(ink, DOUBLE if pointed else ROUND)
    canvas.write(1, 0, _stake(card), ink)
    canvas.write(1, 1, card.kind.mark, ink)
    if card.color:
        canvas.write(1, 2, SHAPES[card.color] + _initial(card), ink)


def draw_back(canvas: Canvas) -> None:
    canvas.frame("card.back")
    canvas.centre_rows(1, ["╲ ╲ ╲ ╲", "FLASH", BOLT, "DOWN", "╲ ╲ ╲ ╲"], "card.back")


def chips(hand: list[Card] | tuple[Card, ...], padded: bool = True) -> Line:
    """Cards on one line. Their padding is no-break spaces, so that wrapping keeps each whole."""
    line: Line = []
    pad = "\xa0" if padded else ""
    for card in hand:
        line += [(f"{pad}{_initial(card)}{card.kind.mark}{_stake(card)}{pad}", _ink(card)), (" ", "")]
    return line


def color_label(color: str) -> str:
    return f"{SHAPES[color]} {say(f'color.{color}').upper()}"


def _picture(card: Card) -> list[str] | list[Line]:
    if card.is_number or card.draws:
        return large(card.kind.mark)
    name = say(f"symbol.{card.symbol}")
    if card.symbol == SKIP:
        return ["┏━━━━┓", f"┃{name.upper()}┃", "┗━━━━┛"]
    if card.color is None:
        patches = [(f" {shape} ", f"card.{color}") for color, shape in SHAPES.items()]
        short = say("race.duel") if card.kind.asks == "duel" else _short(name)
        return [patches[:2], patches[2:], [("" if card.symbol == WILD else short, _ink(card))]]
    above, below = _DRAWINGS.get(card.symbol, ("─────", "─────"))
    return [above, *name.split(), below][-3:]


def _short(name: str) -> str:
    """The word that tells one wild from the others, in the room that a card has."""
    word = name.removeprefix(f"{say('symbol.wild')} ").split()[0]
    return word if len(word) <= WIDTH - 2 else word.rpartition("-")[2]


def _ink(card: Card) -> str:
    return f"card.{card.color or 'wild'}"


def _stake(card: Card) -> str:
    return f"{BOLT}{card.stake}" if card.stake else ""


def _color_name(card: Card) -> str:
    return say(f"color.{card.color}") if card.color else say("symbol.wild").lower()


def _initial(card: Card) -> str:
    return _color_name(card)[0].upper() if card.color else ""
