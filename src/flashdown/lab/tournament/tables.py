"""The standings, for a terminal. Names and causes are always `Text`, so they are never read as markup."""

from collections.abc import Iterator
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Final

from rich import box
from rich.table import Table
from rich.text import Text

from flashdown.lab.tournament import wording
from flashdown.lab.tournament.results import EntrantResult, Fault, Standings, Unranked
from flashdown.rules.formats.phrases import counted, one_line

_NAME_WIDTH: Final = 16
_CELL_WIDTH: Final = 4
_BESIDE_CELLS: Final = _NAME_WIDTH + 3
_MOST_FAULTS: Final = 3  # Of one entrant. The page and the JSON have them all.


def as_text(found: Standings, width: int) -> Iterator[Text | Table]:
    yield Text(wording.title(found), "bold")
    yield from map(Text, wording.facts(found))
    if not found.finished:
        yield Text(wording.unfinished(found), "bold yellow")
    if found.ranking:
        yield _ranking(found)
        yield Text(wording.OVERLAP)
        if wording.has_shared_place(found):
            yield Text(wording.SHARED_PLACE)
        yield Text("\nHead to head: how often the row beat the column, in %.", "bold")
        at_once = max((width - _BESIDE_CELLS) // _CELL_WIDTH, 1)
        for first in range(0, len(found.ranking), at_once):
            yield Text()
            yield _head_to_head(found, slice(first, first + at_once))
    else:
        yield Text(wording.NOBODY_RANKED)
    if faulty := [(each.name, _fault_lines(each.faults)) for each in found.ranking if each.faults]:
        yield Text("\nFaults", "bold")
        yield _by_name(faulty)
    if others := wording.not_ranked(found):
        yield Text("\nNot ranked", "bold")
        yield _by_name([(each.name, _reason_lines(each)) for each in others])


def _ranking(found: Standings) -> Table:
    table = Table(box=box.SIMPLE_HEAD, padding=0)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Entrant", overflow="fold")
    for heading in ("Rating", "95% interval", *wording.counts(found, found.ranking[0])):
        table.add_column(f" {heading}", justify="right", no_wrap=True)
    for place, each in zip(wording.places(found), found.ranking, strict=True):
        counts = (
            Text(figure, "red" if heading == "Forfeits" and each.forfeits else "")
            for heading, figure in wording.counts(found, each).items()
        )
        rating = Text(f"{each.rating:.0f}", "bold")
        table.add_row(place, Text(one_line(each.name)), rating, wording.interval(each), *counts)
    return table


def _head_to_head(found: Standings, columns: slice) -> Table:
    """Columns are headed by the rows' letters, since names would not fit and places may be shared."""
    letters = list(islice(_letters(), len(found.ranking)))
    table = Table(box=None, padding=(0, 0, 0, 1), pad_edge=False)
    table.add_column(style="bold", no_wrap=True)
    table.add_column(max_width=_NAME_WIDTH, overflow="fold")
    for letter in letters[columns]:
        table.add_column(letter, justify="right", min_width=_CELL_WIDTH - 1, no_wrap=True)
    for letter, each in zip(letters, found.ranking, strict=True):
        cells = (_share(found, each, other) for other in found.ranking[columns])
        table.add_row(letter, Text(one_line(each.name)), *cells)
    return table


def _letters() -> Iterator[str]:
    """A to Z, and then AA, as in a spreadsheet."""
    return ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))


def _share(found: Standings, one: EntrantResult, other: EntrantResult) -> Text:
    if one is other:
        return Text()
    won, lost = wording.won_and_lost(found, one, other)
    return Text(wording.percent(won, lost), "green" if won > lost else "")


def _fault_lines(faults: list[Fault]) -> list[str]:
    lines = [f"{each.summary} ({counted(each.count, 'time')})" for each in faults[:_MOST_FAULTS]]
    if more := len(faults[_MOST_FAULTS:]):
        lines.append(f"and {counted(more, 'other fault')}")
    return lines


def _reason_lines(entrant: Unranked) -> list[str]:
    untold = [each for each in entrant.faults if each.summary not in entrant.reason]
    return [entrant.reason, *_fault_lines(untold)]


def _by_name(rows: list[tuple[str, list[str]]]) -> Table:
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    table.add_column(style="bold", max_width=_NAME_WIDTH + 4, overflow="fold")
    table.add_column(overflow="fold")
    for name, lines in rows:
        table.add_row(Text(one_line(name)), Text("\n".join(map(one_line, lines))))
    return table
