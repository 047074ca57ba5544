"""The standings, for a terminal. Names and causes are always `Text`, so they are never read as markup."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Final

from rich import box
from rich.table import Table
from rich.text import Text

from flashdown.lab.tournament.standings import EntrantResult, Standings

_NAME_WIDTH: Final = 20
_CELL_WIDTH: Final = 5
_BESIDE_CELLS: Final = _NAME_WIDTH + 8
_LONGEST_SUMMARY: Final = 200


def as_text(found: Standings, width: int) -> Iterator[Text | Table]:
    deals = f"{found.rounds:,} deal{'s' * (found.rounds != 1)}"
    title = f"{found.edition.capitalize()} at {found.seats} seats, {deals} a seating, seed {found.seed}."
    yield Text(title, "bold")
    yield _ranking(found)
    yield Text("Head to head: how often the row beat the column, in %.", "bold")
    at_once = max((width - _BESIDE_CELLS) // _CELL_WIDTH, 1)
    for first in range(0, len(found.ranking), at_once):
        yield _head_to_head(found, range(first, min(first + at_once, len(found.ranking))))
    if broken := [each for each in found.ranking if each.cause]:
        yield Text("First forfeits", "bold")
        for each in broken:
            yield Text.assemble("  ", (each.name, "bold"), " ", _summary(each.cause or ""))


def _ranking(found: Standings) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Entrant", overflow="fold")
    for heading in ("Rating", "95% interval", "Rounds", "Won", "Forfeits"):
        table.add_column(heading, justify="right", no_wrap=True)
    for place, each in enumerate(found.ranking, 1):
        table.add_row(
            str(place),
            Text(each.name),
            Text(f"{each.rating:.0f}", "bold"),
            "{:.0f} to {:.0f}".format(*each.interval),
            f"{each.rounds:,}",
            f"{each.wins / each.rounds:.1%}",
            Text(f"{each.forfeits:,}", "red" if each.forfeits else ""),
        )
    return table


def _head_to_head(found: Standings, columns: range) -> Table:
    """Columns are headed by places in the ranking, since names would not fit."""
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 0, 0, 1))
    table.add_column(justify="right", no_wrap=True)
    table.add_column(max_width=_NAME_WIDTH, overflow="fold")
    for column in columns:
        table.add_column(str(column + 1), justify="right", min_width=3, no_wrap=True)
    for place, each in enumerate(found.ranking, 1):
        cells = (_share(found, each, found.ranking[column]) for column in columns)
        table.add_row(str(place), Text(each.name), *cells)
    return table


def _share(found: Standings, one: EntrantResult, other: EntrantResult) -> Text:
    if one is other:
        return Text()
    won, lost = found.head_to_head[one.name][other.name], found.head_to_head[other.name][one.name]
    if not won + lost:
        return Text("-", "dim")
    return Text(f"{100 * won / (won + lost):.0f}", "green" if won > lost else "")


def _summary(cause: str) -> str:
    """Of a traceback, only the error."""
    first, *rest = cause.splitlines()
    errors = [line for line in rest if line and not line.startswith((" ", "Traceback"))]
    return shorten(" ".join([first, *errors[-1:]]), _LONGEST_SUMMARY, placeholder=" ...")
