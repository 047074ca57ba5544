"""`flashdown referee`: reads positions, and prints one line of JSON for each."""

import json
from random import SystemRandom
from typing import BinaryIO, Final

import click
from msgspec.structs import asdict

from flashdown.rules.chance import RandomChance
from flashdown.rules.formats.json_input import read_json_values
from flashdown.rules.formats.phrases import one_line
from flashdown.rules.formats.referee import referee
from flashdown.rules.formats.saved_match import what_was_played
from flashdown.rules.formats.saved_round import read_saved_round
from flashdown.rules.formats.text_input import UnreadableError
from flashdown.terminal.words import explain

UNREADABLE: Final = 2  # The exit status.


def run_referee(file: BinaryIO) -> int:
    """Returns the exit status. A position that cannot be read does not stop those after it."""
    status, seen = 0, False
    for line, value in read_json_values(file):
        seen = True
        try:
            click.echo(_answer(value, line))
        except ValueError as error:
            print_error(file, f"line {line}: {error}")
            status = UNREADABLE
    if not seen:
        click.echo("There was no position to read.", err=True)
    return status


def print_error(file: BinaryIO, cause: str) -> None:
    name = getattr(file, "name", "")
    where = "" if name in ("", "<stdin>") else f"{name}: "
    click.echo(one_line(f"Error: {where}{cause}"), err=True)


def _answer(value: object, line: int) -> str:
    if isinstance(value, UnreadableError):
        raise ValueError(value.cause)
    position, guess = what_was_played(read_saved_round(value))
    ruling = referee(position, RandomChance(SystemRandom()), guess)
    reasons = [explain(refusal) for refusal in ruling.refused.values()]
    return json.dumps(asdict(ruling) | {"refused": list(ruling.refused), "reasons": reasons, "line": line})
