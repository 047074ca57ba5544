"""Reads JSON values, one to a line or a single one over several lines, however an editor saved them."""

import codecs
import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO


@dataclass(frozen=True)
class Unreadable:
    cause: str
    line: int = 1  # Within the text that was parsed.


def read_json_values(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each value, or why it is Unreadable, with its line number. Lines are answered as they come."""
    lines = ((number, line) for number, line in enumerate(_decode(file), 1))
    start, first = next(((number, line) for number, line in lines if line.strip()), (0, ""))
    if not start:
        return
    if isinstance(_parse(first), Unreadable):
        rest = list(lines)
        whole = _parse("\n".join([first, *(line for _, line in rest)]))
        if not isinstance(whole, Unreadable):
            yield start, whole
            return
        if not any(isinstance(_parse(line), dict) for _, line in rest):
            yield start + whole.line - 1, whole
            return
        lines = (pair for pair in rest)
    yield from ((number, _parse(line)) for number, line in chain([(start, first)], lines) if line.strip())


def _decode(file: BinaryIO) -> Iterator[str]:
    first = file.readline()
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As Windows PowerShell saves a file.
        lines = iter((first + file.read()).decode("utf-16", errors="replace").split("\n"))
    else:
        lines = (line.decode("utf-8-sig", errors="replace") for line in chain([first], file))
    for line in lines:
        yield from line.replace("\xa0", " ").rstrip("\r\n").split("\r")


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        return Unreadable(
            f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}", error.lineno
        )
    except (RecursionError, ValueError):
        return Unreadable("not a position: it is nested too deeply, or holds a huge number")
