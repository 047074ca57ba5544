"""All that `web/export/worker.js` calls. Text goes both ways, and a record is one entry to a line."""

from random import SystemRandom
from traceback import print_exc
from typing import Final, Protocol

import msgspec

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table import timing
from flashdown.table.commands import Disconnected, Effects, Froze, Received, Rewrite, Wake
from flashdown.table.loop import TableLoop
from flashdown.table.opening import load_table, open_table
from flashdown.table.people.names import new_code
from flashdown.table.protocol.messages import Message, NewTable
from flashdown.table.protocol.updates import Farewell, Refused, Update, encode
from flashdown.table.record.entries import NewerRecordError
from flashdown.table.record.folding import fold
from flashdown.table.review.answer import LARGEST_ROUND, review

_CONNECTION: Final = 1  # A table here has only its one page.
_random: Final = SystemRandom()
_decoder: Final[msgspec.json.Decoder[Message]] = msgspec.json.Decoder(Message)


class Browser(Protocol):
    def now(self) -> int: ...

    def store(self, entries: str, rewrite: Rewrite | None) -> None:
        """It answers by calling `stored`, unless the table is deleted."""

    def send(self, update: str) -> None: ...

    def wake(self, at: int | None) -> None:
        """Asks for a `tick` then, in place of any that was asked for before."""


class Uint8Array(Protocol):
    def to_bytes(self) -> bytes: ...


def create(request: str, now: int) -> str:
    """Answers as the server does, and with the `record` to store. The caller checks that the code is free."""
    code = new_code(_random)
    try:
        table, token = open_table(code, msgspec.json.decode(request, type=NewTable), _random, now)
    except msgspec.DecodeError:
        return encode(Refused(Refusal("malformed"))).decode()
    except IllegalMoveError as error:
        return encode(Refused(error.refusal)).decode()
    return encode({"code": code, "token": token, "record": _lines(table.handle(Wake(), now))}).decode()


def load(code: str, record: str, browser: Browser) -> "BrowserTable | Farewell":
    try:
        return BrowserTable(code, record, browser)
    except NewerRecordError:
        return "newer"
    except Exception:  # One table must not take the others with it.
        print_exc()
        return "unreadable"


def folded(record: str) -> str:
    return b"\n".join(fold(record.encode().split(b"\n"))).decode()


def bytes_to_read() -> int:
    """Of a round's file. One too many is enough to have it refused, however large it is."""
    return LARGEST_ROUND + 1


def replay(file: Uint8Array) -> str:
    return review(file.to_bytes()).decode()


def _lines(effects: Effects) -> str:
    return b"\n".join(effects.store).decode()


class BrowserTable(TableLoop):
    def __init__(self, code: str, record: str, browser: Browser) -> None:
        super().__init__(load_table(code, record.encode().split(b"\n"), _random, browser.now()), _random)
        self._browser = browser
        self._storing: Effects | None = None
        self._wake: int | None = None

    def receive(self, text: str) -> None:
        try:
            self._submit(Received(_CONNECTION, _decoder.decode(text)))
        except msgspec.DecodeError:
            self._send(_CONNECTION, Refused(Refusal("malformed")))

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

    def _now(self) -> int:
        return self._browser.now()

    def _store(self, effects: Effects, read_at: int) -> bool:
        self._storing = effects
        self._browser.store(_lines(effects), effects.rewrite)
        return False

    def _send(self, connection: int, update: Update) -> None:
        self._browser.send(encode(update).decode())

    def _ping(self, connection: int) -> None:
        if self._table.measure(connection, 0, self._now()):
            self._submit(Wake())

    def _set_alarm(self, wake: int | None) -> None:
        self._wake = wake
        self._browser.wake(wake)
