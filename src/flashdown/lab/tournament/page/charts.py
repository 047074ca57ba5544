"""The page's pictures, as SVG: the ratings' intervals, and the head-to-head grid."""

from itertools import count
from math import ceil, floor
from typing import Final
from xml.etree.ElementTree import Element

from rich.cells import cell_len, set_cell_size

from flashdown.lab.tournament.page.markup import tag
from flashdown.lab.tournament.results import EntrantResult, Standings
from flashdown.lab.tournament.wording import percent, won_and_lost
from flashdown.rules.formats.phrases import counted, one_line

_MOST_STEPS: Final = 5  # Along the axis of ratings.
# The grid's units. Its font's size is in style.css.
_CELL: Final = 28
_LETTER: Final = 7.3
_LONGEST_LABEL: Final = 21


class RatingScale:
    """One axis for every entrant's interval. Positions are percentages, so it fits any width."""

    def __init__(self, ranking: list[EntrantResult]) -> None:
        self._low = floor(min(each.interval[0] for each in ranking))
        self._high = max(ceil(max(each.interval[1] for each in ranking)), self._low + 1)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(each for each in steps if self._high - self._low <= each * _MOST_STEPS)
        self._ticks = range(ceil(self._low / step) * step, self._high + 1, step)

    def axis(self) -> Element:
        labels = (tag("text", str(each), x=self._x(each), y="75%") for each in self._ticks)
        return tag("svg", *labels, class_="axis", aria_hidden="true")

    def bar(self, entrant: EntrantResult) -> Element:
        low, high = map(self._x, entrant.interval)
        return tag(
            "svg",
            *(tag("line", x1=x, x2=x, y2="100%", class_="tick") for x in map(self._x, self._ticks)),
            tag("line", x1=low, x2=high, y1="50%", y2="50%", class_="range"),
            tag("circle", cx=self._x(entrant.rating), cy="50%", r=2.5),
            class_="bar",
            aria_hidden="true",
        )

    def _x(self, rating: float) -> str:
        return f"{(rating - self._low) / (self._high - self._low):.2%}"


def head_to_head(found: Standings) -> Element:
    """The rows' names are a picture of their own, which stays put while the cells scroll."""
    labels = [_shortened(one_line(each.name)) for each in found.ranking]
    margin, side = ceil(max(map(cell_len, labels)) * _LETTER) + 12, _CELL * len(labels)
    rows, columns = [], []
    for index, label in enumerate(labels):
        middle = _CELL * index + _CELL // 2
        rows.append(tag("text", label, x=margin - 6, y=margin + middle))
        columns.append(tag("text", label, transform=f"translate({middle} {margin - 6}) rotate(-90)"))
    cells = (
        _cell(found, one, other, _CELL * column, margin + _CELL * row)
        for row, one in enumerate(found.ranking)
        for column, other in enumerate(found.ranking)
        if one is not other
    )
    return tag(
        "div",
        _picture(margin, margin + side, *rows, class_="names", aria_hidden="true"),
        _picture(side, margin + side, tag("g", *columns, aria_hidden="true"), *cells, class_="cells"),
        class_="grid",
        style=f"--whole: {margin + side}",
        role="group",
        aria_label="Head-to-head grid",
        tabindex=0,
    )


def _picture(width: int, height: int, *parts: Element, **attributes: object) -> Element:
    return tag("svg", *parts, viewBox=f"0 0 {width} {height}", style=f"--width: {width}", **attributes)


def _cell(found: Standings, one: EntrantResult, other: EntrantResult, x: int, y: int) -> Element:
    won, lost = won_and_lost(found, one, other)
    lead = abs(won - lost) / max(won + lost, 1)
    return tag(
        "g",
        tag(
            "title",
            f"{one_line(one.name)} beat {one_line(other.name)} {counted(won, 'time')}, and lost {lost:,}",
        ),
        # The power brings out the small leads that most pairs have.
        tag("rect", width=_CELL - 1, height=_CELL - 1, fill_opacity=f"{lead**0.7:.2f}"),
        tag("text", percent(won, lost), x=_CELL // 2, y=_CELL // 2),
        class_="ahead" if won > lost else "behind",
        transform=f"translate({x} {y})",
        role="img",
    )


def _shortened(name: str) -> str:
    """Both ends are kept, since a class's files often begin alike."""
    if cell_len(name) <= _LONGEST_LABEL:
        return name
    half = _LONGEST_LABEL // 2
    return f"{set_cell_size(name, half)}…{set_cell_size(name[::-1], half)[::-1]}"
