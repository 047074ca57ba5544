"""A user's file as text: decoding it, recognising the wrong kind of file, and making it safe to print."""

import codecs
import json
import re
from typing import Final, Literal

Kind = Literal["round", "rules", "table", "record", "backup", "picture"]

_NAMES: Final[dict[Kind, str]] = {
    "round": "a saved round or a position",
    "rules": "a file of rules",
    "table": "a table's file",
    "record": "a player's record",
    "backup": "a database, such as a backup",
    "picture": "a picture",
}
_FIRST_KEY: Final = rb'.{0,3}\s*\{\s*"'  # There may be a byte order mark.
_SIGNATURES: Final[dict[Kind, bytes]] = {
    "round": _FIRST_KEY + rb'(format|rules|hands)"',
    "table": _FIRST_KEY + rb'kind"\s*:\s*"flashdown table"',
    "record": _FIRST_KEY + rb'kind"\s*:\s*"flashdown record"',
    "backup": rb"SQLite format 3",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF.{1,4}WEBP|.ftyp(hei[cx]|avif)",
}
BY_KIND_FIELD: Final[dict[str, Kind]] = {"flashdown table": "table", "flashdown record": "record"}


class UnreadableError(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.cause, self.line = cause, line


class TooLargeError(UnreadableError):
    def __init__(self, largest: int, line: int | None = None) -> None:
        super().__init__(f"too large: it may take {largest:,} bytes", line)


class NotTextError(UnreadableError):
    def __init__(self, line: int) -> None:
        super().__init__("this is not text in UTF-8 or UTF-16. Save the file as UTF-8", line)


class AmbiguousError(UnreadableError):
    """It could be read in more than one way."""


class WrongKindError(UnreadableError):
    def __init__(self, found: Kind | None, wanted: Kind, advice: str = "") -> None:
        what = f"{_NAMES[found]}, not" if found else "not"
        super().__init__(f"this is {what} {_NAMES[wanted]}{advice}")
        self.found = found


def kind_of(data: bytes) -> Kind | None:
    """From its first bytes, so that a file which is too large to read is named too."""
    start = data[:200].replace(b"\0", b"")  # UTF-16 pads each letter.
    return next((kind for kind, pattern in _SIGNATURES.items() if re.match(pattern, start, re.DOTALL)), None)


def check_kind(data: bytes, wanted: Kind) -> None:
    if (found := kind_of(data)) not in (None, wanted):
        raise WrongKindError(found, wanted)


def decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    """Chosen from a file's first bytes. It is strict: guessing another code page would garble names."""
    return codecs.getincrementaldecoder(json.detect_encoding(start))()


def decode(data: bytes, largest: int | None = None) -> str:
    if largest is not None and len(data) > largest:
        raise TooLargeError(largest)
    try:
        return decoder_for(data).decode(data, final=True)
    except UnicodeDecodeError as error:
        raise NotTextError(error.object.count(b"\n", 0, error.start) + 1) from None


def printable(text: str, keep: str = "") -> str:
    """Replaces control characters, which a terminal would obey, with question marks."""
    return "".join(each if each.isprintable() or each in keep else "?" for each in text)
