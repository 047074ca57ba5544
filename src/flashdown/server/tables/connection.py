"""One WebSocket and its heartbeat. Nothing here waits for the page, so a slow one holds up nobody."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from itertools import count
from typing import Final, Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server.tables import wire
from flashdown.server.tables.heartbeat import Heartbeat
from flashdown.table import timing
from flashdown.table.protocol.messages import Message
from flashdown.table.protocol.reading import Ping, Pong, decode
from flashdown.table.protocol.updates import Goodbye, Refused, Update, encode
from flashdown.table.traffic.connection_monitor import ConnectionMonitor

LONGEST_FRAME: Final = 4 * 1024 * 1024  # Past this a message is not even read, and the socket closes.
LONGEST_BACKLOG: Final = 256 * 1024  # Bytes that the system has not taken, because the page is not reading.
_BURST: Final = 10  # After this many in a second, each message waits its turn behind the other pages'.
_DATA: Final = (WSMsgType.TEXT, WSMsgType.BINARY)
_WHILE_OPEN: Final = (*_DATA, WSMsgType.PING, WSMsgType.PONG)
_numbers = count(1)


class Socket(web.WebSocketResponse):
    def __init__(self) -> None:
        # Compression would take nine times the memory for each table, and twice the CPU.
        # The protocol's own pings are answered by hand, so that they count as messages.
        super().__init__(compress=False, autoping=False, max_msg_size=LONGEST_FRAME, timeout=1)

    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        if code == WSCloseCode.MESSAGE_TOO_BIG and not self.closed:  # aiohttp closes without asking us.
            with suppress(ConnectionError):
                await self.send_frame(encode(Refused(Refusal("too_big"))), WSMsgType.TEXT)
        return await super().close(code=code, message=message, drain=False)


class Listener(Protocol):
    def received(self, connection: "Connection", message: Message) -> Awaitable[None] | None:
        """The socket's next message waits for whatever this returns."""

    def measured(self, connection: int, round_trip: int) -> None: ...


class Connection:
    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport | None, address: str = ""
    ) -> None:
        self.id = next(_numbers)
        self.address = address
        self._socket = socket
        self._transport = transport
        self._closing: asyncio.Task[bool] | None = None
        self._monitor = ConnectionMonitor(wire.stamp())

    def send(self, update: Update | Ping) -> None:
        transport = self._transport
        if transport is None or self._closing or self._socket.closed or transport.is_closing():
            return
        transport.write(wire.text_frame(encode(update)))
        if transport.get_write_buffer_size() > LONGEST_BACKLOG:
            self._abort()
        elif type(update) is Goodbye:
            self.close()

    def ping(self) -> None:
        self.send(self._monitor.ping(wire.stamp()))

    def close(self) -> None:
        """Closes the socket once all that was sent has gone."""
        self._closing = self._closing or asyncio.create_task(self._socket.close(code=WSCloseCode.GOING_AWAY))

    def close_for_flooding(self) -> None:
        self.send(Refused(Refusal("too_many_messages")))
        self.close()

    async def serve(self, listener: Listener, heartbeat: Heartbeat) -> None:
        """Passes on what the page sends until the socket closes."""
        stop_beating = heartbeat.add(self._beat)
        try:
            while (frame := await self._socket.receive()).type in _WHILE_OPEN:
                self._monitor.hear(wire.stamp())
                if self._monitor.flooding:
                    self.close_for_flooding()
                if self._closing:
                    break
                if frame.type in _DATA:
                    if unfinished := self._read(frame.data, listener):
                        await unfinished
                elif frame.type is WSMsgType.PING:
                    await self._socket.pong(frame.data)
                if self._monitor.heard > _BURST:
                    await asyncio.sleep(0)
        except ConnectionError:
            self._abort()
        finally:
            stop_beating()

    def _read(self, data: str | bytes, listener: Listener) -> Awaitable[None] | None:
        try:
            message = decode(data)
        except IllegalMoveError as error:
            self.send(Refused(error.refusal))
            return None
        if not isinstance(message, Pong):
            return listener.received(self, message)
        if (round_trip := self._monitor.round_trip(message)) is not None:
            listener.measured(self.id, round_trip)
        return None

    def _beat(self) -> None:
        now, silent_at = wire.stamp(), self._monitor.silent_at
        if (left := silent_at - now) <= timing.PING_EVERY:
            asyncio.get_running_loop().call_later(left / 1000, self._abort_if_silent, silent_at)
        self.send(self._monitor.beat(now))

    def _abort_if_silent(self, silent_at: int) -> None:
        if self._monitor.silent_at == silent_at:
            self._abort()

    def _abort(self) -> None:
        # A polite close would wait for a peer that is not reading.
        if self._transport:
            self._transport.abort()
