"""The one writer of a table: its commands and wake-ups share a queue, which waits for each append."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Final

from flashdown.bots.levels import make_bot
from flashdown.server.connection import Connection
from flashdown.server.wire import stamp
from flashdown.store import Store, StoreError
from flashdown.table.commands import BotMoved, Command, Disconnected, Effects, RoundTrip, Wake, Written
from flashdown.table.table import Table
from flashdown.table.updates import Stalled

_log: Final = logging.getLogger(__name__)

FIRST_VISIT: Final = 60_000  # How many milliseconds a new table stays in memory for its first connection.
PROBE_EVERY: Final = 1000  # While the store cannot be written.


class TableRunner:
    """It has no task of its own: a command is handled as it is read, unless an append is under way."""

    def __init__(
        self,
        code: str,
        table: Table,
        stored: int,
        store: Store,
        random: Random,
        on_stop: Callable[[bool], object],
    ) -> None:
        """`on_stop` is told whether the table was held up by the store."""
        self.stopped = False
        self._code = code
        self._table = table
        self._stored = stored  # How many entries the record has.
        self._store = store
        self._random = random
        self._on_stop = on_stop
        self._connections: dict[int, Connection] = {}
        self._queue: deque[tuple[Command, int]] = deque()
        self._busy = False
        self._appending: asyncio.Future[None] | None = None
        self._stalled: asyncio.Task[None] | None = None
        self._wake: int | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._expected_until: int | None = stamp() + FIRST_VISIT

    async def start(self) -> None:
        """Stores what opening or loading the table gave. Raises StoreError if that fails."""
        effects = self._table.handle(Wake(), stamp())
        if effects.store:
            await self._store.append(self._code, self._stored, effects.store)
        self._tell(effects)

    async def stop(self) -> None:
        """Finishes the append that is under way, tells the players of it, and closes the sockets."""
        self._busy = self.stopped = True
        self._queue.clear()
        if self._appending:
            await asyncio.wait([self._appending])
        self._finish()

    async def serve(self, connection: Connection) -> None:
        self._connections[connection.id] = connection
        self._expected_until = None
        if self.stopped:
            connection.close()
        elif self._stalled:
            connection.send(Stalled())
        try:
            await connection.serve(self._submit)
        finally:
            del self._connections[connection.id]
            self._submit(Disconnected(connection.id))

    def _submit(self, command: Command) -> None:
        if isinstance(command, RoundTrip):  # It stores nothing, so it need not wait its turn.
            if not self._table.measure(command):
                return
            command = Wake()
        if not self.stopped and not self._stalled:
            self._queue.append((command, stamp()))
            if not self._busy:
                self._work()

    def _work(self, stored: Effects | None = None) -> None:
        self._busy = True
        try:
            if stored:
                self._tell(stored)
            while self._queue:
                effects = self._table.handle(*self._queue.popleft())
                if effects.store:
                    appending = self._store.append(self._code, self._stored, effects.store)
                    self._appending = asyncio.ensure_future(appending)
                    self._appending.add_done_callback(partial(self._appended, effects))
                    return
                self._tell(effects)
        except Exception:
            _log.exception("Table %s failed, and goes back to its last stored move", self._code)
            self._finish()
        self._busy = False
        if not self._connections and self._wake is None:
            self._finish()  # Nothing can happen until someone comes back, and then the record is enough.

    def _appended(self, effects: Effects, appending: asyncio.Future[None]) -> None:
        self._appending = None
        if appending.cancelled():
            return
        if error := appending.exception():
            _log.error("Table %s is paused, because it cannot be stored: %s", self._code, error)
            self._stall()
        else:
            self._work(effects)

    def _tell(self, effects: Effects) -> None:
        self._stored += len(effects.store)
        for connection_id, update in effects.send:
            if connection := self._connections.get(connection_id):
                connection.send(update)
        if effects.mark is not None:
            self._submit(Written(effects.mark))
        for ask in effects.ask:
            self._submit(BotMoved(ask.ticket, make_bot(ask.level, self._random).choose(ask.view)))
        wake = effects.wake
        if wake is None and self._expected_until is not None and stamp() < self._expected_until:
            wake = self._expected_until
        if wake != self._wake or self._alarm is None:
            self._set_alarm(wake)

    def _stall(self) -> None:
        """What is in memory may be ahead of the record, so it is given up, and loaded again in the end."""
        self._queue.clear()
        self._set_alarm(None)
        self._stalled = asyncio.create_task(self._wait_for_room())
        for connection in self._connections.values():
            connection.send(Stalled())

    async def _wait_for_room(self) -> None:
        while self._connections:
            await asyncio.sleep(PROBE_EVERY / 1000)
            try:
                await self._store.probe()
            except StoreError:
                continue
            _log.info("Table %s can be stored again", self._code)
            break
        self._finish()

    def _finish(self) -> None:
        """Pages reconnect by themselves, which loads the table again."""
        self.stopped = True
        self._queue.clear()
        self._set_alarm(None)
        if self._stalled:
            self._stalled.cancel()
        on_stop, self._on_stop = self._on_stop, lambda _: None
        on_stop(self._stalled is not None and bool(self._connections))
        for connection in self._connections.values():
            connection.close()

    def _set_alarm(self, wake: int | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._wake, self._alarm = wake, None
        if wake is not None:
            self._alarm = asyncio.get_running_loop().call_later(max(wake - stamp(), 0) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self._submit(Wake())
