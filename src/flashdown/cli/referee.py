"""`flashdown referee`: positions in, one line of JSON out for each."""

import json
from random import SystemRandom
from typing import BinaryIO, Final

import click
from msgspec.structs import asdict

from flashdown.rules.chance import RandomChance
from flashdown.rules.json_input import Unreadable, read_json_values
from flashdown.rules.referee import referee
from flashdown.rules.saved_round import read_saved_round
from flashdown.terminal.words import explain, printable

UNREADABLE: Final = 2  # The exit status.


def run_referee(file: BinaryIO) -> int:
    """Returns the exit status. A position that cannot be read does not stop those after it."""
    status, seen = 0, False
    for line, value in read_json_values(file):
        seen = True
        try:
            click.echo(_answer(value, line))
        except ValueError as error:
            click.echo(f"Error: line {line}: {printable(str(error))}", err=True)
            status = UNREADABLE
    if not seen:
        click.echo("There was no position to read.", err=True)
    return status


def _answer(value: object, line: int) -> str:
    if isinstance(value, Unreadable):
        raise ValueError(value.cause)
    ruling = referee(read_saved_round(value).position, RandomChance(SystemRandom()))
    reasons = [explain(refusal) for refusal in ruling.refused.values()]
    return json.dumps(asdict(ruling) | {"refused": list(ruling.refused), "reasons": reasons, "line": line})
