"""Reads JSON from a file that anyone may have written. What could be misread is refused."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import BinaryIO, Final, NoReturn

from flashdown.rules.formats.text_input import AmbiguousError, UnreadableError, decode
from flashdown.rules.formats.typed import RepeatedKeyError, check_thousands

LARGEST: Final = 1_000_000  # Bytes.
DEEPEST: Final = 64  # Lists and objects inside each other.

_VISIBLE: Final = re.compile(r"[^\s\ufeff]")  # Files that were joined keep their byte order marks.
_STRING_OR_HARD_SPACE: Final = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*"?)|\xa0')
_STEPS: Final = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes: 1 in, and 1 out.
_NO_STRUCTURE: Final = bytes(set(range(256)) - set(b'[{]}"'))


def read_only_value(file: BinaryIO, largest: int = LARGEST) -> object:
    """Raises UnreadableError. It stops reading at the limit."""
    return only_value(decode(file.read(largest + 1), largest))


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
