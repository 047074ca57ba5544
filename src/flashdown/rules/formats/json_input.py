"""Reads JSON from a file that anyone may have written. What could be misread is refused."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import BinaryIO, Final, NoReturn

from flashdown.rules.formats.text_input import (
    AmbiguousError,
    NotTextError,
    TooLargeError,
    UnreadableError,
    check_kind,
    decoder_for,
)
from flashdown.rules.formats.user_values import RepeatedKeyError, check_thousands

LARGEST: Final = 1_000_000  # Bytes.
DEEPEST: Final = 64  # Lists and objects inside each other.

_VISIBLE: Final = re.compile(r"[^\s\ufeff]")  # Files that were joined keep their byte order marks.
_STRING_OR_HARD_SPACE: Final = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*"?)|\xa0')
_STEPS: Final = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes: 1 in, and 1 out.
_NO_STRUCTURE: Final = bytes(set(range(256)) - set(b'[{]}"'))


def only_value(text: str) -> object:
    values = parse_values(text.rstrip())
    if (first := next(values, None)) is None:
        raise UnreadableError("the file is empty")
    if second := next(values, None):
        raise UnreadableError("the file must hold one thing, and a second one starts here", second[0])
    return first[1]


def parse_values(text: str, line: int = 1) -> Iterator[tuple[int, object]]:
    """Each value of a text that starts on `line`, with its own line. Raises UnreadableError."""
    if _is_too_deep(text):
        raise UnreadableError("it is nested too deeply", line)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\xa0" in text:  # Pasted from a web page.
        text = _STRING_OR_HARD_SPACE.sub(lambda found: found[1] or " ", text)
    decoder = json.JSONDecoder(
        object_pairs_hook=_without_repeats, parse_float=_fraction, parse_constant=_no_number
    )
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
            raise UnreadableError(cause, first_line + fault.lineno - 1) from None
        except AmbiguousError as error:
            raise AmbiguousError(error.cause, line) from None
        except ValueError:
            raise UnreadableError("it holds a huge number", line) from None
        yield line, value


def _is_too_deep(text: str) -> bool:
    """Counted before parsing, since the parser recurses, and in a browser that overflows the stack."""
    unescaped = text.encode(errors="ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_STEPS, _NO_STRUCTURE).replace(b'""', b"")
    outside_strings = b"".join(marks.split(b'"')[::2])
    return DEEPEST + 1 in accumulate(memoryview(outside_strings).cast("b"))


def _blame_stray_comma(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """Before Python 3.13, a comma after the last item is blamed on the bracket that follows it."""
    before = error.doc[: error.pos + 1].removesuffix("]").removesuffix("}").rstrip()
    if before.endswith(",") and error.doc[len(before) :].lstrip().startswith(("]", "}")):
        return json.JSONDecodeError("a comma with nothing after it", error.doc, len(before) - 1)
    return error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last value and drop the others in silence."""
    if len(fields := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RepeatedKeyError(key)
    return fields


def _fraction(typed: str) -> float:
    if typed.endswith(".000"):  # Any other, such as 1.500, is refused where a whole number is needed.
        check_thousands(typed)
    return float(typed)


def _no_number(word: str) -> NoReturn:
    raise AmbiguousError(f"{word} is not a number")


# The referee's input: values one to a line, read as they come, or each over several lines

_Line = str | NotTextError


def read_json_values(file: BinaryIO) -> Iterator[tuple[int, object]]:
    """Each value, or an UnreadableError in its place, with its line number."""
    try:
        yield from _read_values(_Lines(file))
    except UnreadableError as error:
        yield error.line or 1, error


class _Lines:
    """A file's lines, of which no more is read once the limit is passed."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._number = 0  # Of the last line that was given.
        self._held = 0  # Bytes.
        self._held_from: int | None = None

    def hold(self) -> None:
        """The last line given and all those after it will be kept together, so they share the limit."""
        self._held_from = self._number

    def __iter__(self) -> Iterator[tuple[int, _Line]]:
        for line in self._decoded():
            self._number += 1
            yield self._number, NotTextError(self._number) if line is None else line

    def _decoded(self) -> Iterator[str | None]:
        """None is a line that cannot be decoded."""
        piece, unended = self._file.readline(LARGEST + 1), ""
        check_kind(piece, "round")
        decoder = decoder_for(piece.ljust(4))  # It looks at four bytes, and a line may be shorter.
        while piece or unended:
            self._held = len(piece) + (self._held if self._held_from else len(unended))
            if self._held > LARGEST:
                raise TooLargeError(LARGEST, self._held_from or self._number + 1)
            is_last = not piece.endswith(b"\n")
            try:
                # In UTF-16, a piece need not end where its line does.
                *lines, unended = (unended + decoder.decode(piece, is_last)).split("\n")
            except UnicodeDecodeError:
                lines, unended = [], ""
                yield None
            if is_last and unended:
                lines, unended = [*lines, unended], ""
            for line in lines:
                yield from line.rstrip("\r").split("\r")
            piece = self._file.readline(LARGEST + 1)


def _read_values(source: _Lines) -> Iterator[tuple[int, object]]:
    lines = iter(source)
    first = next((each for each in lines if str(each[1]).strip()), (1, ""))
    if not _is_whole(first[1]):
        source.hold()
        rest = list(lines)
        if not any(str(line).startswith("{") and _is_whole(line) for _, line in rest):
            text = "\n".join(_text(line) for _, line in [first, *rest])
            yield from parse_values(text.rstrip(), first[0])
            return
        lines = iter(rest)  # One to a line after all, with a broken first line.
    for number, line in chain([first], lines):
        try:
            yield from parse_values(_text(line), number)
        except UnreadableError as error:
            yield number, error


def _text(line: _Line) -> str:
    if isinstance(line, NotTextError):
        raise line
    return line


def _is_whole(line: _Line) -> bool:
    try:
        list(parse_values(_text(line)))
    except UnreadableError:
        return False
    return True
