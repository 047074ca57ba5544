"""A grid of characters, each in a named ink. Text is never read as markup."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Final

Line = list[tuple[str, str]]  # Runs of text, each with its ink.

ROUND: Final = "╭╮╰╯─│"
DOUBLE: Final = "╔╗╚╝═║"


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._cells = [[(" ", "")] * width for _ in range(height)]
        self._left = self._top = 0

    def area(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A part of this canvas with its own origin. What falls outside it is cut off."""
        part = Canvas(0, 0)
        part.width, part.height = min(width, self.width - x), min(height, self.height - y)
        part._cells, part._left, part._top = self._cells, self._left + x, self._top + y
        return part

    def write(self, x: int, y: int, text: str | Line, ink: str = "") -> None:
        if 0 <= y < self.height:
            runs = [(text, ink)] if isinstance(text, str) else text
            cells = [(letter, own) for words, own in runs for letter in words]
            start = max(x, 0)
            shown = cells[start - x : max(self.width - x, 0)]
            self._cells[self._top + y][self._left + start : self._left + start + len(shown)] = shown

    def centre(self, y: int, text: str | Line, ink: str = "") -> None:
        self.write(max((self.width - length(text)) // 2, 0), y, text, ink)

    def centre_rows(self, y: int, rows: Iterable[str | Line], ink: str = "") -> None:
        for down, row in enumerate(rows):
            self.centre(y + down, row, ink)

    def frame(self, ink: str, edges: str = ROUND) -> None:
        """Draws a border, and clears what is inside it."""
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(edges)
        inner = self.width - 2
        self.write(0, 0, top_left + across * inner + top_right, ink)
        for y in range(1, self.height - 1):
            self.write(0, y, down + " " * inner + down, ink)
        self.write(0, self.height - 1, bottom_left + across * inner + bottom_right, ink)

    def rows(self) -> list[Line]:
        return [
            [("".join(letter for letter, _ in run), ink) for ink, run in groupby(row, itemgetter(1))]
            for row in self._cells
        ]


def length(text: str | Line) -> int:
    return len(text) if isinstance(text, str) else sum(len(words) for words, _ in text)


def wrap(line: Line, width: int) -> list[Line]:
    rows: list[Line] = [[]]
    for words, ink in line:
        for word in re.findall(r"[^ ]+| ", words):
            if word not in (" ", ".", ",") and rows[-1] and length(rows[-1]) + len(word) >= width:
                rows.append([])
            rows[-1].append((word, ink))
    return rows


def hang(start: Line, line: Line, width: int) -> list[Line]:
    """Wraps the line beside its start, with a hanging indent."""
    first, *rest = wrap(line, width - length(start))
    return [start + first, *([(" " * length(start), ""), *row] for row in rest)]
