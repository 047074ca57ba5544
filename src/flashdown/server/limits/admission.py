"""Decides who gets a new table, and whose socket reaches one."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from typing import Final

from aiohttp import WSMessage, WSMsgType, hdrs, web

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server.answers import HttpRefusalError
from flashdown.server.kept.keys import Keys
from flashdown.server.limits.callers import Callers
from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.tables import wire
from flashdown.server.tables.connection import Connection, Socket
from flashdown.server.tables.heartbeat import Heartbeat
from flashdown.server.tables.registry import FullError, Tables
from flashdown.server.tables.runner import TableRunner
from flashdown.store import DamagedError, StoreError
from flashdown.table import timing
from flashdown.table.names import is_code, tidy_code
from flashdown.table.protocol.messages import Hello, Message
from flashdown.table.protocol.reading import decode
from flashdown.table.protocol.updates import Farewell, Goodbye, Stalled
from flashdown.table.record.entries import NewerRecordError, RecordError
from flashdown.table.traffic.rate_limiter import HOUR, MINUTE, RateLimiter

_log: Final = logging.getLogger(__name__)
_FULL: Final = "the server is at --max-tables"

_INVITES_PER_MINUTE: Final = 300  # From one address, since each one draws a QR code.
_WARNINGS_PER_MINUTE: Final = 5  # About one address, so that it cannot fill the log.
# For pages with a token or a host's link, once their address has used up its sockets.
SPARE_SOCKETS_PER_SECRET: Final = 3  # A page, the socket that it has just lost, and a shared screen.
SPARE_SOCKETS_PER_ADDRESS: Final = 1000


class _PeekableSocket(Socket):
    """`hello` reads the first message, and leaves it for `receive` to return again."""

    _first: WSMessage | None = None

    async def hello(self) -> Hello | None:
        try:
            async with asyncio.timeout(timing.SILENCE / 1000):
                self._first = first = await self.receive()
            hello = decode(first.data) if first.type == WSMsgType.TEXT else None
        except (TimeoutError, IllegalMoveError, ConnectionError):
            return None
        return hello if isinstance(hello, Hello) else None

    async def receive(self, timeout: float | None = None) -> WSMessage:  # noqa: ASYNC109
        first, self._first = self._first, None
        return first or await super().receive(timeout)


class _IgnoreMessages:
    """Takes the place of a table, for a page that has been refused."""

    def received(self, connection: Connection, message: Message) -> None:
        pass

    def measured(self, connection: int, round_trip: int) -> None:
        pass


@contextmanager
def _counting(counts: Counter[str], key: str) -> Iterator[int]:
    """Adds one to the count during the block, and yields the new count."""
    counts[key] += 1
    try:
        yield counts[key]
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]


def _bearer_of(request: web.Request) -> str:
    """A header is known before a table's file is uploaded, and proxies keep this one out of their logs."""
    secret = request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")
    return secret if secret.isascii() else ""  # Bytes that are not UTF-8 could not be compared.


class Admission:
    def __init__(self, tables: Tables, callers: Callers, limits: ServerLimits, keys: Keys | None) -> None:
        """With `keys`, a table is made only for someone whom they show to be invited."""
        self._keys = keys
        self._tables = tables
        self._callers = callers
        self._limits = limits
        self._new_tables = RateLimiter(limits.new_tables_per_hour, HOUR)
        self._wrong_codes = RateLimiter(limits.wrong_codes_per_minute, MINUTE)
        self._records_searched = RateLimiter(limits.wrong_codes_per_minute, MINUTE)
        self._invites = RateLimiter(_INVITES_PER_MINUTE, MINUTE)
        self._replays = RateLimiter(limits.replays_per_minute, MINUTE)
        self._table_files = RateLimiter(limits.table_files_per_hour, HOUR)
        self._warnings = RateLimiter(_WARNINGS_PER_MINUTE, MINUTE)
        self._sockets: Counter[str] = Counter()
        self._spare_by_secret: Counter[str] = Counter()
        self._spare_by_address: Counter[str] = Counter()
        self._heartbeat = Heartbeat()

    def checked_address(self, request: web.Request) -> str:
        """The address that limits count. Raises HttpRefusalError for another site's page."""
        address = self._callers.address(request)
        if self._is_cross_origin(request, address):
            raise HttpRefusalError(Refusal("wrong_origin"), 403)
        return address

    @asynccontextmanager
    async def new_table(self, request: web.Request) -> AsyncIterator[Tables]:
        """Lets the caller make a table. A table that is refused or cannot be stored is not counted."""
        address = self.checked_address(request)
        if self._keys:
            await self._keys.check_invited(address, _bearer_of(request))
        if self._is_full(address):
            raise HttpRefusalError(Refusal("server_full"), 503)
        if not self._new_tables.take(address, wire.stamp()):
            self._warn(address, "it is over --new-tables-per-hour")
            raise HttpRefusalError(Refusal("too_many_tables"), 429)
        try:
            most_bytes = self._limits.max_megabytes * 1_000_000
            if most_bytes and await self._tables.storage_has_reached(most_bytes):
                self._warn(address, "the stored tables have reached --max-megabytes")
                raise HttpRefusalError(Refusal("storage_full"), 503)
            yield self._tables
        except (IllegalMoveError, StoreError):
            self._new_tables.refund(address)
            raise

    def check_invite(self, request: web.Request) -> None:
        """Invitations are rate-limited, since a QR code takes milliseconds to draw."""
        if not self._invites.take(self._callers.address(request), wire.stamp()):
            raise HttpRefusalError(Refusal("too_often"), 429)

    def check_replay(self, request: web.Request) -> None:
        self._check(request, self._replays, "--replays-per-minute")

    def check_table_file(self, request: web.Request) -> None:
        self._check(request, self._table_files, "--table-files-per-hour")

    def _check(self, request: web.Request, limiter: RateLimiter, flag: str) -> None:
        address = self.checked_address(request)
        if not limiter.take(address, wire.stamp()):
            self._warn(address, f"it is over {flag}")
            raise HttpRefusalError(Refusal("too_often"), 429)

    async def connect(self, request: web.Request, code: str, outdated: bool) -> web.StreamResponse:
        """Returns when the socket has closed. A page cannot read a refused handshake, so none is refused."""
        address = self._callers.address(request)
        if not self._tables.shared:  # A proxy would send another spelling to another server.
            code = tidy_code(code)
        with ExitStack() as counts:
            sockets = counts.enter_context(_counting(self._sockets, address))
            found: TableRunner | Farewell | None = self._reason_to_refuse(request, address, code, outdated)
            exceeded: Farewell | None = None  # A limit that only a token or a host's link gets past.
            if not found and 0 < self._limits.sockets_per_address < sockets:
                exceeded = "too_many_sockets"
            # Counted now and refunded if the code is right. Otherwise many guesses could be made at once.
            elif not found and not self._wrong_codes.take(address, wire.stamp()):
                exceeded = "too_many_codes"
            socket = _PeekableSocket() if exceeded else Socket()
            try:
                await socket.prepare(request)
            except ConnectionError:  # It gave up waiting, as for a server that was frozen.
                return web.Response(status=408)
            hello = await socket.hello() if isinstance(socket, _PeekableSocket) else None
            if hello and exceeded == "too_many_sockets":
                secret = hello.link or hello.token or ""
                with_secret = counts.enter_context(_counting(self._spare_by_secret, secret))
                at_address = counts.enter_context(_counting(self._spare_by_address, address))
                if with_secret > SPARE_SOCKETS_PER_SECRET or at_address > SPARE_SOCKETS_PER_ADDRESS:
                    hello = None
            found = found or await self._look_up(address, code, exceeded, hello)
            _log.debug(
                "Socket from %s to %.20r: %s",
                address,
                code,
                "in" if isinstance(found, TableRunner) else found,
            )
            connection = Connection(socket, request.transport, address)
            if isinstance(found, TableRunner):
                await found.serve(connection, self._heartbeat)
            else:
                connection.send(Goodbye(found) if found else Stalled())
                connection.close()
                await connection.serve(_IgnoreMessages(), self._heartbeat)
            return socket

    def _reason_to_refuse(
        self, request: web.Request, address: str, code: str, outdated: bool
    ) -> Farewell | None:
        if self._is_cross_origin(request, address):
            return "wrong_origin"
        if outdated:
            return "outdated"
        return None if is_code(code) else "no_table"

    async def _look_up(
        self, address: str, code: str, exceeded: Farewell | None, hello: Hello | None
    ) -> TableRunner | Farewell | None:
        """None if the store has failed for now, and the page should try again."""
        try:
            # A right code is refused too, or the answer would tell a guesser which it was.
            if exceeded and not (hello and await self._has_token_or_link(address, code, hello)):
                flag = "--wrong-codes-per-minute" if exceeded == "too_many_codes" else "--sockets-per-address"
                self._warn(address, f"it is over {flag}")
                return exceeded
            # Where servers take over from each other, a game in play must find room.
            max_tables = 0 if self._tables.shared else self._limits.max_tables
            if max_tables and code not in self._tables and self._is_full(address):
                return "server_full"
            runner = await self._tables.find(code, max_tables)
        except FullError:
            self._warn(address, _FULL)
            return "server_full"
        except (RecordError, DamagedError) as error:
            _log.error("Table %s cannot be loaded: %s", code, error)
            return "newer" if isinstance(error, NewerRecordError) else "unreadable"
        except StoreError as error:
            self._warn(address, f"table {code} cannot be loaded for now: {error}")
            if not exceeded:
                self._wrong_codes.refund(address)
            return None
        except Exception:  # Without a goodbye, the page would try again for ever.
            _log.exception("Table %s cannot be loaded", code)
            return "unreadable"
        if runner and not exceeded:
            self._wrong_codes.refund(address)
        return runner or "no_table"

    async def _has_token_or_link(self, address: str, code: str, hello: Hello) -> bool:
        """Whoever has either is not guessing the code. The table may still refuse them."""
        if not hello.token and not hello.link:
            return False
        if not hello.link and code in self._tables:
            return await self._tables.knows(code, hello)
        if not self._records_searched.take(address, wire.stamp()):
            return False
        if known := await self._tables.knows(code, hello):
            self._records_searched.refund(address)
        return known

    def _is_full(self, address: str) -> bool:
        if full := 0 < self._limits.max_tables <= len(self._tables):
            self._warn(address, _FULL)
        return full

    def _is_cross_origin(self, request: web.Request, address: str) -> bool:
        if cross_origin := not self._callers.is_our_page(request):
            origin, host = request.headers["Origin"][:100], request.headers.get("Host", "")[:100]
            self._warn(address, f"its page is at {origin!r}, not {host!r}. If that is ours, set --public-url")
        return cross_origin

    def _warn(self, address: str, cause: str) -> None:
        if self._warnings.take(address, wire.stamp()):
            _log.warning("Refused %s: %s", address, cause)
