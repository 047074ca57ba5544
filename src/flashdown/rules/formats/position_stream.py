"""The referee's input: positions one to a line, answered as they come, or each over several lines."""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from flashdown.rules.formats.file_kinds import check_kind
from flashdown.rules.formats.json_input import LARGEST, parse_values
from flashdown.rules.formats.text_input import NotTextError, TooLargeError, UnreadableError, decoder_for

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
