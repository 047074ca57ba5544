"""Reads JSON values, one to a line or each over several lines, however an editor saved them."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO, Final

_VISIBLE: Final = re.compile(r"\S")


@dataclass(frozen=True)
class Unreadable:
    cause: str


def read_json_values(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each value, or why it is Unreadable, with its line number. Lines are answered as they come."""
    lines = _decode(file)
    start, first = next(((number, line) for number, line in enumerate(lines, 1) if line.strip()), (0, ""))
    if not _is_whole(first):
        rest = list(lines)
        if not any(line.startswith("{") and _is_whole(line) for line in rest):
            yield from _parse("\n".join([first, *rest]).rstrip(), start)
            return
        lines = iter(rest)  # One to a line after all, with a broken first line.
    for number, line in enumerate(chain([first], lines), start):
        yield from _parse(line, number)


def _decode(file: BinaryIO) -> Iterator[str]:
    first = file.readline()
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As Windows PowerShell saves a file.
        lines = iter((first + file.read()).decode("utf-16", errors="replace").split("\n"))
    else:
        lines = (line.decode("utf-8-sig", errors="replace") for line in chain([first], file))
    for line in lines:
        yield from line.replace("\xa0", " ").rstrip("\r\n").split("\r")


def _is_whole(line: str) -> bool:
    return not any(isinstance(value, Unreadable) for _, value in _parse(line, 1))


def _parse(text: str, line: int) -> Iterator[tuple[int, object]]:
    """The values of a text that starts on `line`, up to the first that is Unreadable."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    first_line, start, end = line, 0, 0
    while found := _VISIBLE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = _blame_stray_comma(error)
            cause = f"not valid JSON: {fault.msg.removesuffix(' at')} at column {fault.colno}"
            yield first_line + fault.lineno - 1, Unreadable(cause)
            return
        except _RepeatedKeyError as error:
            yield line, Unreadable(str(error))
            return
        except (RecursionError, ValueError):
            yield line, Unreadable("not a position: it is nested too deeply, or holds a huge number")
            return
        yield line, value


def _blame_stray_comma(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """Before Python 3.13, a comma after the last item is blamed on the bracket that follows it."""
    before = error.doc[: error.pos + 1].removesuffix("]").removesuffix("}").rstrip()
    if before.endswith(",") and error.doc[len(before) :].lstrip().startswith(("]", "}")):
        return json.JSONDecodeError("a comma with nothing after it", error.doc, len(before) - 1)
    return error


class _RepeatedKeyError(ValueError):
    """JSON would keep the last value and drop the others in silence."""


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise _RepeatedKeyError(f"the key {key!r} is given more than once")
    return dict(pairs)
