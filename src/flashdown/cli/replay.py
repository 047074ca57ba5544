"""`flashdown replay`: one saved round or position in, its story out."""

from typing import BinaryIO

import click
from rich.console import Console

from flashdown.cli.referee import UNREADABLE
from flashdown.rules.json_input import read_only_value
from flashdown.rules.saved_round import read_saved_round
from flashdown.terminal.replay import Replay
from flashdown.terminal.words import printable


def run_replay(file: BinaryIO) -> int:
    """Returns the exit status."""
    console = Console(highlight=False, soft_wrap=True)
    try:
        for line in Replay(read_saved_round(read_only_value(file))).lines():
            console.print(line)
    except ValueError as error:
        name = getattr(file, "name", "")
        where = "" if name in ("", "<stdin>") else f"{name}: "
        click.echo(printable(f"Error: {where}{error}"), err=True)
        return UNREADABLE
    return 0
