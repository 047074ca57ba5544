"""Reads JSON values, one to a line or each over several lines, however an editor saved them."""

import codecs
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO, Final

LARGEST: Final = 1_000_000  # Bytes that are held at once: a line, or a file that has to be read whole.

_TOO_LARGE: Final = f"too large: a position or a saved round may take {LARGEST:,} bytes"
_VISIBLE: Final = re.compile(r"\S")


@dataclass(frozen=True)
class Unreadable:
    cause: str


class NotOneValueError(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


def read_only_value(file: BinaryIO) -> object:
    values = read_json_file(file)
    for line, value in values:
        if isinstance(value, Unreadable):
            raise NotOneValueError(value.cause, line)
    if not values:
        raise NotOneValueError("the file is empty")
    if len(values) > 1:
        raise NotOneValueError("a replay takes one position, and a second one starts here", values[1][0])
    return values[0][1]


def read_json_file(file: BinaryIO) -> list[tuple[int, object]]:
    """Like `read_json_values`, but the limit on size is for the whole file."""
    data = file.read(LARGEST + 1)
    return [(1, Unreadable(_TOO_LARGE))] if len(data) > LARGEST else list(read_json_values(io.BytesIO(data)))


def read_json_values(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each value, or why it is Unreadable, with its line number. Lines are answered as they come."""
    try:
        yield from _read_values(_Lines(file))
    except _TooLargeError as error:
        yield error.line, Unreadable(_TOO_LARGE)


class _TooLargeError(Exception):
    def __init__(self, line: int) -> None:
        self.line = line


class _Lines:
    """A file's lines, of which no more is read once the limit is passed."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._number = 0
        self._held = 0  # Bytes.
        self._held_from: int | None = None

    def hold(self) -> None:
        """The last line read and all those after it will be kept together, so they share the limit."""
        self._held_from = self._held_from or self._number

    def __iter__(self) -> Iterator[bytes]:
        while line := self._file.readline(LARGEST + 1):
            self._number += 1
            self._held = len(line) + (self._held if self._held_from else 0)
            if self._held > LARGEST:
                raise _TooLargeError(self._held_from or self._number)
            yield line


def _read_values(source: _Lines) -> Iterator[tuple[int, object]]:
    lines = _decode(source)
    start, first = next(((number, line) for number, line in enumerate(lines, 1) if line.strip()), (0, ""))
    if not _is_whole(first):
        source.hold()
        rest = list(lines)
        if not any(line.startswith("{") and _is_whole(line) for line in rest):
            yield from _parse("\n".join([first, *rest]).rstrip(), start)
            return
        lines = iter(rest)  # One to a line after all, with a broken first line.
    for number, line in enumerate(chain([first], lines), start):
        yield from _parse(line, number)


def _decode(source: _Lines) -> Iterator[str]:
    """It names no codec but UTF-8, since the exported app leaves their modules out."""
    rest = iter(source)
    first = next(rest, b"")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # As Windows PowerShell saves a file.
        source.hold()
        lines = iter(codecs.utf_16_decode(b"".join([first, *rest]), "replace", True)[0].split("\n"))
    else:
        lines = (line.removeprefix(codecs.BOM_UTF8).decode(errors="replace") for line in chain([first], rest))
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
            if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
                cause += ", where it ends too early"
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
