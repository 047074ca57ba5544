"""What `web/export/worker.js` calls. Text goes both ways, and a record is given one entry to a line."""

from contextlib import suppress
from random import SystemRandom
from traceback import print_exc
from typing import Final, Protocol

import msgspec

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.commands import Wake
from flashdown.table.names import new_code
from flashdown.table.opening import open_table, open_table_file
from flashdown.table.protocol.messages import NewTable
from flashdown.table.protocol.reading import LONGEST_MESSAGE
from flashdown.table.protocol.updates import Farewell, Refused, encode
from flashdown.table.record.entries import (
    NewerRecordError,
    RecordError,
    decode_record,
    is_from_newer_version,
    opening_of,
    settings_of,
)
from flashdown.table.record.folding import fold
from flashdown.table.record.outline import outline_of
from flashdown.table.record.table_file import LARGEST_TABLE_FILE, write_table_file
from flashdown.table.views.review import LARGEST_ROUND, review
from flashdown.worker.browser import Browser, decode_archive, split_entries
from flashdown.worker.browser_table import BrowserTable

_random: Final = SystemRandom()


class Uint8Array(Protocol):
    def to_bytes(self) -> bytes: ...


def create(request: str, now: int) -> str:
    """Answers as the server does, with a `record` and `archive` to store if the code is free."""
    code = new_code(_random)
    try:
        table, token = open_table(code, msgspec.json.decode(request, type=NewTable), _random, now)
    except msgspec.DecodeError:
        return encode(Refused(Refusal("malformed"))).decode()
    except IllegalMoveError as error:
        return encode(Refused(error.refusal)).decode()
    return _new_table_json(code, token, table.handle(Wake(), now).store, {})


def reopen(file: Uint8Array) -> str:
    """Like `create`, for a table that was saved to a file."""
    try:
        record, archive, token = open_table_file(file.to_bytes(), _random)
    except IllegalMoveError as error:
        return encode(Refused(error.refusal)).decode()
    return _new_table_json(new_code(_random), token, record, archive)


def save(record: str, archive: str) -> str:
    """The `file`, or a refusal."""
    try:
        file = write_table_file(split_entries(record), decode_archive(archive))
        return encode({"file": file.decode()}).decode()
    except IllegalMoveError as error:
        return encode(Refused(error.refusal)).decode()


def load(code: str, record: str, browser: Browser) -> BrowserTable | Farewell:
    try:
        return BrowserTable(code, record, browser, _random)
    except NewerRecordError:
        return "newer"
    except Exception:  # One table must not take the others with it.
        print_exc()
        return "unreadable"


def folded(record: str) -> str:
    entries, archive, erase_before = fold(split_entries(record))
    return encode({**_as_text(entries, archive), "eraseBefore": erase_before}).decode()


def worth_keeping(record: str) -> str:
    """The home page's listing for a table that must never expire, or null for any other."""
    stored = split_entries(record)
    outline = outline_of(stored)
    game = {"kind": "alone", "name": outline.name, "deleted": outline.deleted}
    with suppress(RecordError):  # A season is known even if it is damaged.
        entries = decode_record(stored)
        mode = opening_of(entries).mode
        game |= {"kind": "alone" if mode == "phones" else mode, "edition": settings_of(entries).rules.edition}
    return encode(
        game if outline.name or game["kind"] == "unit" or is_from_newer_version(stored) else None
    ).decode()


def longest_message() -> int:
    return LONGEST_MESSAGE


def largest_round() -> int:
    return LARGEST_ROUND


def largest_table_file() -> int:
    return LARGEST_TABLE_FILE


def replay(file: Uint8Array) -> str:
    return review(file.to_bytes()).decode()


def _as_text(record: list[bytes], archive: dict[int, bytes]) -> dict[str, object]:
    matches = {serial: each.decode() for serial, each in archive.items()}
    return {"record": [each.decode() for each in record], "archive": matches}


def _new_table_json(code: str, token: str | None, record: list[bytes], archive: dict[int, bytes]) -> str:
    return encode({"code": code, "token": token, **_as_text(record, archive)}).decode()
