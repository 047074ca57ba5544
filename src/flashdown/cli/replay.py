"""`flashdown replay`: one saved round or position in, its story out."""

from typing import BinaryIO

import click
from rich.console import Console

from flashdown.cli.json_input import UNREADABLE, Unreadable, read_json_file
from flashdown.rules.saved_round import read_saved_round
from flashdown.terminal.replay import Replay
from flashdown.terminal.words import printable


def run_replay(file: BinaryIO) -> int:
    """Returns the exit status."""
    console = Console(highlight=False, soft_wrap=True)
    try:
        for line in Replay(read_saved_round(_only_value(file))).lines():
            console.print(line)
    except ValueError as error:
        name = getattr(file, "name", "")
        where = "" if name in ("", "<stdin>") else f"{name}: "
        click.echo(printable(f"Error: {where}{error}"), err=True)
        return UNREADABLE
    return 0


def _only_value(file: BinaryIO) -> object:
    values = read_json_file(file)
    for line, value in values:
        if isinstance(value, Unreadable):
            raise ValueError(f"line {line}: {value.cause}")
    if not values:
        raise ValueError("the file is empty")
    if len(values) > 1:
        raise ValueError(f"line {values[1][0]}: a replay takes one position, and a second one starts here")
    return values[0][1]
