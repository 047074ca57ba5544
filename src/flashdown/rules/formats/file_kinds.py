"""Names the kind of a file that was given in place of another."""

import re
from typing import Final, Literal

from flashdown.rules.formats.text_input import UnreadableError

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
