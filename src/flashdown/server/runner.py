"""The one writer of a table: its commands and wake-ups share a queue, which waits for each append."""

import asyncio
import logging
from collections.abc import Callable
from random import Random
from typing import Final

from flashdown.bots.levels import make_bot
from flashdown.rules.refusal import Refusal
from flashdown.server.connection import Connection
from flashdown.server.wire import stamp
from flashdown.store import Store, StoreError
from flashdown.table.commands import BotMoved, Command, Disconnected, Effects, Wake, Written
from flashdown.table.table import Table
from flashdown.table.updates import Refused

_log: Final = logging.getLogger(__name__)

FIRST_VISIT: Final = 60_000  # How many milliseconds a new table stays in memory for its first connection.


class TableRunner:
    def __init__(
        self,
        code: str,
        table: Table,
        stored: int,
        store: Store,
        random: Random,
        on_stop: Callable[[], object],
    ) -> None:
        self.stopped = False
        self._code = code
        self._table = table
        self._stored = stored  # How many entries the record has.
        self._store = store
        self._random = random
        self._on_stop = on_stop
        self._connections: dict[int, Connection] = {}
        self._queue: asyncio.Queue[tuple[Command, int] | None] = asyncio.Queue()
        self._wake: int | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._expected_until: int | None = stamp() + FIRST_VISIT
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Stores what opening or loading the table gave, and then takes commands."""
        await self._carry_out(self._table.handle(Wake(), stamp()))
        self._task = asyncio.create_task(self._run(), name=f"table {self._code}")

    async def stop(self) -> None:
        """Finishes the commands that have been read, and closes the sockets."""
        self._queue.put_nowait(None)
        if self._task:
            await self._task

    async def serve(self, connection: Connection) -> None:
        self._connections[connection.id] = connection
        self._expected_until = None
        if self.stopped:
            connection.close()
        try:
            await connection.serve(self._submit)
        finally:
            del self._connections[connection.id]
            self._submit(Disconnected(connection.id))

    def _submit(self, command: Command) -> None:
        if not self.stopped:
            self._queue.put_nowait((command, stamp()))

    async def _run(self) -> None:
        try:
            while item := await self._queue.get():
                await self._carry_out(self._table.handle(*item))
                if not self._connections and self._wake is None and self._queue.empty():
                    break  # Nothing can happen until someone comes back, and then the record is enough.
                await asyncio.sleep(0)  # Lets each connection write, however long the queue is.
        except StoreError as error:
            _log.error(
                "Table %s could not be stored, and goes back to its last stored move: %s", self._code, error
            )
            for connection in self._connections.values():
                connection.send(Refused(Refusal("cannot_store")))
        except Exception:
            _log.exception("Table %s failed, and goes back to its last stored move", self._code)
        finally:
            # Pages reconnect by themselves, which loads the table again.
            self.stopped = True
            self._set_alarm(None)
            self._on_stop()
            for connection in self._connections.values():
                connection.close()

    async def _carry_out(self, effects: Effects) -> None:
        if effects.store:
            await self._store.append(self._code, self._stored, effects.store)
            self._stored += len(effects.store)
        for connection_id, update in effects.send:
            if connection := self._connections.get(connection_id):
                connection.send(update)
        if effects.mark is not None:
            await asyncio.sleep(0)  # Lets each connection write.
            self._submit(Written(effects.mark))
        for ask in effects.ask:
            self._submit(BotMoved(ask.ticket, make_bot(ask.level, self._random).choose(ask.view)))
        wake = effects.wake
        if wake is None and self._expected_until is not None and stamp() < self._expected_until:
            wake = self._expected_until
        if wake != self._wake or self._alarm is None:
            self._set_alarm(wake)

    def _set_alarm(self, wake: int | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._wake, self._alarm = wake, None
        if wake is not None:
            self._alarm = asyncio.get_running_loop().call_later(max(wake - stamp(), 0) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        self._submit(Wake())
