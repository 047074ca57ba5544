"""`flashdown replay`: prints a saved round or position, move by move."""

from typing import BinaryIO

from rich.console import Console

from flashdown.cli.referee import UNREADABLE, print_error
from flashdown.rules.formats.json_input import LARGEST
from flashdown.rules.formats.saved_round import read_round_file
from flashdown.terminal.replay import ReplayNarrator


def run_replay(file: BinaryIO) -> int:
    """Returns the exit status."""
    console = Console(highlight=False, soft_wrap=True)
    try:
        for line in ReplayNarrator(read_round_file(file.read(LARGEST + 1))).lines():
            console.print(line)
    except ValueError as error:
        print_error(file, str(error))
        return UNREADABLE
    return 0
