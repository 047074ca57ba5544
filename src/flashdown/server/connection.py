"""One WebSocket: its heartbeat, and a queue so that a slow reader holds up nobody else."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Final

from aiohttp import WSCloseCode, WSMsgType, web

from flashdown.rules.refusal import IllegalMoveError
from flashdown.server import wire
from flashdown.table import timing
from flashdown.table.commands import Command, Received, RoundTrip
from flashdown.table.updates import Goodbye, Refused, Update

_LONGEST_BACKLOG: Final = 256  # Messages.
_numbers = count(1)


class Connection:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self.id = next(_numbers)
        self._socket = socket
        self._transport = transport
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()  # None closes the socket.
        self._pings: dict[int, int] = {}  # When each unanswered one was sent.
        self._heard = wire.stamp()

    def send(self, update: Update | wire.Ping) -> None:
        if self._outgoing.qsize() >= _LONGEST_BACKLOG:
            self._abort()
            return
        self._outgoing.put_nowait(wire.encode(update))
        if isinstance(update, Goodbye):
            self.close()

    def close(self) -> None:
        """Closes the socket once all that was sent has gone."""
        self._outgoing.put_nowait(None)

    async def serve(self, submit: Callable[[Command], None]) -> None:
        """Passes on what the page sends until the socket closes."""
        helpers = [asyncio.create_task(self._write()), asyncio.create_task(self._beat())]
        try:
            async for frame in self._socket:
                self._heard = wire.stamp()
                if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    self._read(frame.data, submit)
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
            submit(RoundTrip(self.id, self._heard - sent))

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._outgoing.get()) is not None:
                await self._socket.send_frame(data, WSMsgType.TEXT)
            await self._socket.close(code=WSCloseCode.GOING_AWAY)

    async def _beat(self) -> None:
        """Each connection beats from its own start, which spreads the pings over the second."""
        for number in count():
            await asyncio.sleep(timing.PING_EVERY / 1000)
            if wire.stamp() - self._heard > timing.SILENCE:
                self._abort()
                return
            self._pings.pop(number - timing.ROUND_TRIPS_KEPT, None)
            self._pings[number] = wire.stamp()
            self.send(wire.Ping(number))

    def _abort(self) -> None:
        # A polite close would wait for a peer that is not reading.
        if self._transport:
            self._transport.abort()
