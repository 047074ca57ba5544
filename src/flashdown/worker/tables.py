"""All that `web/export/worker.js` calls. Text goes both ways, and a record is given one entry to a line."""

from collections import deque
from contextlib import suppress
from random import SystemRandom
from traceback import print_exc
from typing import Final, Protocol

import msgspec
from msgspec.structs import replace

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.commands import (
    ArchiveRead,
    Disconnected,
    Effects,
    Froze,
    HostLinkHello,
    ReadArchive,
    Received,
    Rewrite,
    Wake,
)
from flashdown.table.loop import TableLoop
from flashdown.table.names import new_code
from flashdown.table.opening import load_table, open_table, open_table_file
from flashdown.table.people.tokens import hash_token
from flashdown.table.protocol.messages import Hello, Message, NewTable
from flashdown.table.protocol.updates import Farewell, Refused, Update, encode
from flashdown.table.record.entries import (
    NewerRecordError,
    RecordError,
    decode_record,
    is_from_newer_version,
    opening_of,
    settings_of,
)
from flashdown.table.record.folding import fold
from flashdown.table.record.host_link import host_secret
from flashdown.table.record.outline import outline_of
from flashdown.table.record.table_file import LARGEST_TABLE_FILE, write_table_file
from flashdown.table.views.review import LARGEST_ROUND, review

_CONNECTION: Final = 1  # A table here has only its one page.
_OWNER_KEY: Final = "this browser"  # No secret: nobody else can reach its tables.
_random: Final = SystemRandom()
_decoder: Final[msgspec.json.Decoder[Message]] = msgspec.json.Decoder(Message)


class Browser(Protocol):
    def now(self) -> int: ...

    def store(self, entries: str, rewrite: Rewrite | None) -> None:
        """It answers by calling `stored`, unless the table is erased."""

    def read_archive(self, first: int, last: int) -> None:
        """It answers by calling `archive_read`, in the order in which it was asked."""

    def send(self, update: str) -> None: ...

    def wake(self, at: int | None) -> None:
        """Asks for a `tick` then, in place of any that was asked for before."""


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
        file = write_table_file(_split_entries(record), _decode_archive(archive))
        return encode({"file": file.decode()}).decode()
    except IllegalMoveError as error:
        return encode(Refused(error.refusal)).decode()


def load(code: str, record: str, browser: Browser) -> "BrowserTable | Farewell":
    try:
        return BrowserTable(code, record, browser)
    except NewerRecordError:
        return "newer"
    except Exception:  # One table must not take the others with it.
        print_exc()
        return "unreadable"


def folded(record: str) -> str:
    entries, archive, erase_before = fold(_split_entries(record))
    return encode({**_as_text(entries, archive), "eraseBefore": erase_before}).decode()


def worth_keeping(record: str) -> str:
    """The home page's listing for a table that must never expire, or null for any other."""
    stored = _split_entries(record)
    outline = outline_of(stored)
    game = {"kind": "alone", "name": outline.name, "deleted": outline.deleted}
    with suppress(RecordError):  # A season is known even if it is damaged.
        entries = decode_record(stored)
        mode = opening_of(entries).mode
        game |= {"kind": "alone" if mode == "phones" else mode, "edition": settings_of(entries).rules.edition}
    return encode(
        game if outline.name or game["kind"] == "unit" or is_from_newer_version(stored) else None
    ).decode()


def largest_round() -> int:
    return LARGEST_ROUND


def largest_table_file() -> int:
    return LARGEST_TABLE_FILE


def replay(file: Uint8Array) -> str:
    return review(file.to_bytes()).decode()


def _split_entries(record: str) -> list[bytes]:
    return record.encode().split(b"\n")


def _decode_archive(archive: str) -> dict[int, bytes]:
    return {key: each.encode() for key, each in msgspec.json.decode(archive, type=dict[int, str]).items()}


def _as_text(record: list[bytes], archive: dict[int, bytes]) -> dict[str, object]:
    matches = {serial: each.decode() for serial, each in archive.items()}
    return {"record": [each.decode() for each in record], "archive": matches}


def _new_table_json(code: str, token: str | None, record: list[bytes], archive: dict[int, bytes]) -> str:
    return encode({"code": code, "token": token, **_as_text(record, archive)}).decode()


class BrowserTable(TableLoop):
    def __init__(self, code: str, record: str, browser: Browser) -> None:
        stored = _split_entries(record)
        super().__init__(load_table(code, stored, _random, browser.now()), _random)
        self._code, self._outline = code, outline_of(stored)
        self._reading: deque[ReadArchive] = deque()
        self._browser = browser
        self._storing: Effects | None = None
        self._wake: int | None = None

    def receive(self, text: str) -> None:
        try:
            message = _decoder.decode(text)
        except msgspec.DecodeError:
            return self._send(_CONNECTION, Refused(Refusal("malformed")))
        if isinstance(message, Hello) and self._has_lost_its_token(message):
            link = host_secret(_OWNER_KEY, self._code, self._outline.link_seed)
            return self._submit(HostLinkHello(_CONNECTION, replace(message, link=link), _OWNER_KEY))
        return self._submit(Received(_CONNECTION, message))

    def archive_read(self, archive: str) -> None:
        self._submit(ArchiveRead(self._reading.popleft(), _decode_archive(archive)))

    def stored(self) -> None:
        effects, self._storing = self._storing, None
        self._work(effects)

    def tick(self, gap: int) -> None:
        """At each wake-up and in between. `gap` is how long it is since the last, by the wall clock."""
        if gap > timing.FROZEN_AFTER:
            self._submit(Froze(gap, held_up=False))
        awaited = self._table.measure(_CONNECTION, 0, self._now())  # Or the page would be taken for silent.
        if awaited or (self._wake is not None and self._wake <= self._now()):
            self._submit(Wake())

    def close(self) -> None:
        self._submit(Disconnected(_CONNECTION))

    def _has_lost_its_token(self, hello: Hello) -> bool:
        """No member can let this page back into its kept table, so it is given the host's link."""
        is_known = hash_token(hello.token or "") in self._outline.host_hashes
        return self._outline.name is not None and not is_known

    def _now(self) -> int:
        return self._browser.now()

    def _store(self, effects: Effects, read_at: int) -> bool:
        self._storing = effects
        self._browser.store(b"\n".join(effects.store).decode(), effects.rewrite)
        return False

    def _read_archive(self, wanted: ReadArchive) -> None:
        self._reading.append(wanted)
        self._browser.read_archive(wanted.first, wanted.last)

    def _send(self, connection: int, update: Update) -> None:
        self._browser.send(encode(update).decode())

    def _ping(self, connection: int) -> None:
        if self._table.measure(connection, 0, self._now()):
            self._submit(Wake())

    def _set_alarm(self, wake: int | None) -> None:
        self._wake = wake
        self._browser.wake(wake)
