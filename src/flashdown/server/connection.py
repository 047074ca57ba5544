"""One WebSocket: its heartbeat, and a queue so that a slow reader holds up nobody else."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Final

from aiohttp import WSCloseCode, WSMsgType, web

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server import wire
from flashdown.table import timing
from flashdown.table.commands import Command, Received, RoundTrip
from flashdown.table.updates import Goodbye, Refused, Update

LONGEST_FRAME: Final = 4 * 1024 * 1024  # Past this a message is not even read, and the socket closes.
LONGEST_BACKLOG: Final = 256  # Messages.
MOST_IN_A_SECOND: Final = 200  # Messages. Far more than ten fingers can send.
_numbers = count(1)


class Socket(web.WebSocketResponse):
    def __init__(self) -> None:
        # Compression would take nine times the memory for each table, and twice the CPU.
        super().__init__(compress=False, max_msg_size=LONGEST_FRAME, timeout=1)

    async def close(self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True) -> bool:
        if code == WSCloseCode.MESSAGE_TOO_BIG and not self.closed:  # aiohttp closes without asking us.
            with suppress(ConnectionError):
                await self.send_frame(wire.encode(Refused(Refusal("too_big"))), WSMsgType.TEXT)
        return await super().close(code=code, message=message, drain=drain)


class Connection:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self.id = next(_numbers)
        self._socket = socket
        self._transport = transport
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()  # None closes the socket.
        self._closing = False
        self._pings: dict[int, int] = {}  # When each unanswered one was sent.
        self._heard = 0  # How many messages have come since the last beat.

    def send(self, update: Update | wire.Ping) -> None:
        if self._outgoing.qsize() >= LONGEST_BACKLOG:
            self._abort()
            return
        self._outgoing.put_nowait(wire.encode(update))
        if isinstance(update, Goodbye):
            self.close()

    def close(self) -> None:
        """Closes the socket once all that was sent has gone."""
        self._closing = True
        self._outgoing.put_nowait(None)

    async def serve(self, submit: Callable[[Command], None]) -> None:
        """Passes on what the page sends until the socket closes."""
        helpers = [asyncio.create_task(self._write()), asyncio.create_task(self._beat())]
        try:
            while self._heard <= MOST_IN_A_SECOND:
                frame = await self._socket.receive(timeout=timing.SILENCE / 1000)
                if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                    return
                self._heard += 1
                if not self._closing:
                    self._read(frame.data, submit)
                await asyncio.sleep(0)  # A burst from one page must not keep the others waiting.
            self._abort()
        except (TimeoutError, ConnectionError):
            self._abort()
        finally:
            for helper in helpers:
                helper.cancel()

    def _read(self, data: str | bytes, submit: Callable[[Command], None]) -> None:
        try:
            message = wire.decode(data)
        except IllegalMoveError as error:
            self.send(Refused(error.refusal))
            return
        if not isinstance(message, wire.Pong):
            submit(Received(self.id, message))
        elif (sent := self._pings.pop(message.number, None)) is not None:
            submit(RoundTrip(self.id, wire.stamp() - sent))

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._outgoing.get()) is not None:
                await self._socket.send_frame(data, WSMsgType.TEXT)
            await self._socket.close(code=WSCloseCode.GOING_AWAY)

    async def _beat(self) -> None:
        """Each connection beats from its own start, which spreads the pings over the second."""
        for number in count():
            await asyncio.sleep(timing.PING_EVERY / 1000)
            self._heard = 0
            self._pings.pop(number - timing.ROUND_TRIPS_KEPT, None)
            self._pings[number] = wire.stamp()
            self.send(wire.Ping(number))

    def _abort(self) -> None:
        # A polite close would wait for a peer that is not reading.
        if self._transport:
            self._transport.abort()
