"""Puts the parts together: the table, the score sheet, or what covers them."""

from typing import Final

from flashdown.terminal.play.controls import Controls
from flashdown.terminal.play.drawing import bars, hand, middle, seats
from flashdown.terminal.play.drawing.bars import Key
from flashdown.terminal.play.drawing.canvas import Canvas, Line, wrap
from flashdown.terminal.play.drawing.help import help_lines
from flashdown.terminal.play.drawing.sheet import keys_on_sheet, sheet_lines
from flashdown.terminal.words import say

_SMALLEST: Final = (80, 24)
_LARGEST: Final = (110, 29)  # In a larger terminal the table lies in the middle.


def fits(width: int, height: int) -> bool:
    return width >= _SMALLEST[0] and height >= _SMALLEST[1]


def draw_screen(controls: Controls, width: int, height: int) -> Canvas:
    whole, session = Canvas(width, height), controls.session
    quit_key = Key("Q", say("terminal.quit"))
    if not fits(width, height):
        _draw_message(whole, say("terminal.small", size="{}x{}".format(*_SMALLEST)), [quit_key])
        return whole
    used_width, used_height = min(width, _LARGEST[0]), min(height, _LARGEST[1])
    canvas = whole.area((width - used_width) // 2, (height - used_height) // 2, used_width, used_height)
    bars.draw_title(_row(canvas, 0), session)
    if controls.cover == "quit":
        _draw_message(canvas, say("terminal.quit.sure"), [quit_key, Key("Esc", say("choice.cancel"))])
    elif controls.cover == "help":
        lines = help_lines(session.room.settings.rules, canvas.width - 4)
        _draw_page(canvas, controls, lines, [Key("Esc", say("menu.close"), due=True)])
    elif sheet := session.sheet:
        lines = sheet_lines(session, sheet, canvas.width - 4)
        _draw_page(canvas, controls, lines, keys_on_sheet(session, sheet))
    else:
        _draw_table(canvas, controls)
    return whole


def _draw_table(canvas: Canvas, controls: Controls) -> None:
    session = controls.session
    partner_height = 0 if session.partner is None else 1
    spare = canvas.height - _SMALLEST[1] - partner_height
    areas, y = [], 1
    # Each part's height, and how many spare rows it takes before that part gets one above it.
    for height, gap_from in (
        (seats.HEIGHT + min(spare, 0), 4),  # At the smallest size, they give the partner's hand a row.
        (middle.HEIGHT, 1),
        (1, 5),
        (1, 99),
        (partner_height, 2),
        (hand.HEIGHT, 99),
        (1, 3),
    ):
        y += spare >= gap_from
        areas.append(canvas.area(0, y, canvas.width, height))
        y += height
    for_seats, for_middle, for_clock, for_prompt, for_partner, for_hand, for_keys = areas
    seats.draw_seats(for_seats, session)
    middle.draw_middle(for_middle, controls)
    bars.draw_clock(for_clock, session)
    bars.draw_prompt(for_prompt, session)
    seats.draw_partner_hand(for_partner, session)
    hand.draw_hand(for_hand, controls)
    bars.draw_keys(for_keys, bars.keys_in_round(controls, canvas.width))


def _draw_page(canvas: Canvas, controls: Controls, lines: list[Line], keys: list[Key]) -> None:
    room = canvas.height - 3
    controls.scroll = min(controls.scroll, max(len(lines) - room, 0))  # Only the drawing knows its length.
    for y, line in enumerate(lines[controls.scroll :][:room], start=1):
        canvas.write(2, y, line)
    if len(lines) > room:
        keys = [*keys, Key("↑↓", say("terminal.scroll"))]
    bars.draw_keys(_row(canvas, canvas.height - 1), keys)


def _draw_message(canvas: Canvas, words: str, keys: list[Key]) -> None:
    rows = wrap([(words, "accent")], canvas.width)
    top = max((canvas.height - len(rows) - 2) // 2, 0)
    canvas.centre_rows(top, rows)
    bars.draw_keys(_row(canvas, top + len(rows) + 1), keys)


def _row(canvas: Canvas, y: int) -> Canvas:
    return canvas.area(0, y, canvas.width, 1)
