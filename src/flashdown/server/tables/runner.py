"""The one writer of a table: its commands and wake-ups share a queue, which waits for each append."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Final

from flashdown.rules.refusal import Refusal
from flashdown.server.metrics import Metrics
from flashdown.server.offered_bots import OfferedBots
from flashdown.server.tables.connection import Connection
from flashdown.server.tables.heartbeat import Heartbeat
from flashdown.server.tables.suspend import SuspendDetector
from flashdown.server.tables.wire import stamp
from flashdown.store import Store, StoreError, TakenError
from flashdown.table.base import BaseTable
from flashdown.table.commands import (
    ArchiveRead,
    AskBot,
    BotMoved,
    Command,
    Disconnected,
    Effects,
    Froze,
    HostLinkHello,
    ReadArchive,
    Received,
    Wake,
)
from flashdown.table.loop import TableLoop
from flashdown.table.protocol.messages import Hello, Message
from flashdown.table.protocol.updates import Goodbye, Refused, Stalled, Update
from flashdown.table.record.folding import fold
from flashdown.table.traffic.message_rate import MessageRateLimiter

_log: Final = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Services:
    """What all the tables of a server share."""

    store: Store
    random: Random
    bots: OfferedBots
    metrics: Metrics
    suspend_detector: SuspendDetector
    on_stall: Callable[[], object]


class TableRunner(TableLoop):
    """It has no task of its own: a command is handled as it is read, unless an append is under way."""

    def __init__(
        self,
        code: str,
        table: BaseTable,
        stored: int,
        epoch: int,
        services: Services,
        on_stop: Callable[[bool], object],
    ) -> None:
        """`on_stop` is told whether play was held up by the store, and so should go on by itself."""
        super().__init__(table, services.random)
        self.stopped = False
        self.stalled = False
        self.epoch = epoch
        self._code = code
        self._stored = stored  # How many entries the record has.
        self._services = services
        self._tasks: set[asyncio.Task[None]] = set()
        self._linked: set[int] = set()  # Connections that have come with a host's link.
        self._on_stop = on_stop
        self._rate_limiter = MessageRateLimiter(table)
        self._connections: dict[int, Connection] = {}
        self._appending: asyncio.Future[None] | None = None
        self._wake: int | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = 0

    @property
    def sockets(self) -> int:
        return len(self._connections)

    async def start(self) -> None:
        """Stores what loading the table gave. Raises StoreError if that fails."""
        effects = self._table.handle(Wake(), stamp())
        if effects.rewrite:
            await self._rewrite(effects)
        elif effects.store:
            await self._services.store.append(self._code, self._stored, effects.store, self.epoch)
            self._stored += len(effects.store)
        self._tell(effects)

    async def stop(self) -> None:
        """Finishes the append that is under way, tells the players of it, and closes the sockets."""
        self._busy = self.stopped = True
        self._queue.clear()
        if self._appending:
            await asyncio.wait([self._appending])
        self.finish()

    def knows(self, token_hash: str) -> bool:
        return self._table.knows(token_hash)

    async def serve(self, connection: Connection, heartbeat: Heartbeat) -> None:
        self._connections[connection.id] = connection
        if self.stopped:
            connection.close()
        elif self.stalled:
            connection.send(Stalled())
        try:
            await connection.serve(self, heartbeat)
        finally:
            del self._connections[connection.id]
            self._linked.discard(connection.id)
            self._submit(Disconnected(connection.id))
            if self.stalled and not self._connections:
                self.finish()

    def received(self, connection: Connection, message: Message) -> Awaitable[None] | None:
        if self._fills_queue(connection.id):
            connection.close_for_flooding()
        elif not self._rate_limiter.allow(connection, message, stamp()):
            connection.send(Refused(Refusal("too_often")))
        elif isinstance(message, Hello) and message.link and connection.id not in self._linked:
            self._linked.add(connection.id)
            return self._submit_linked(connection, message)
        else:
            self._submit(Received(connection.id, message))
        return None

    async def _submit_linked(self, connection: Connection, hello: Hello) -> None:
        try:
            self._submit(HostLinkHello(connection.id, hello, await self._services.store.owner_key()))
        except StoreError as error:
            self._read_failed(error)
            connection.send(Stalled())
            connection.close()  # The page tries again.

    def measured(self, connection: int, round_trip: int) -> None:
        self._services.suspend_detector.check()
        if self._table.measure(connection, round_trip, stamp()):
            self._submit(Wake())

    def froze(self, length: int, held_up: bool) -> None:
        self._submit(Froze(length, held_up))

    def _submit(self, command: Command) -> None:
        self._services.suspend_detector.check()
        if not self.stopped and not self.stalled:
            super()._submit(command)

    def _work(self, stored: Effects | None = None) -> None:
        try:
            super()._work(stored)
        except Exception:
            _log.exception("Table %s failed, and goes back to its last stored move", self._code)
            self.finish()
        if not self._busy and not self._connections and self._wake is None:
            self.finish()  # Nothing can happen until someone comes back, and then the record is enough.

    def _now(self) -> int:
        return stamp()

    def _handle(self, command: Command, read_at: int) -> Effects:
        effects = self._table.handle(command, read_at)
        if type(command) is Received and (sender := self._connections.get(command.connection)):
            self._rate_limiter.refund_if_refused(sender, command, effects)
        return effects

    def _store(self, effects: Effects, read_at: int) -> bool:
        if effects.rewrite:
            self._appending = asyncio.create_task(self._rewrite(effects))
        else:
            appending = self._services.store.append(self._code, self._stored, effects.store, self.epoch)
            self._stored += len(effects.store)
            self._appending = asyncio.ensure_future(appending)
        self._appending.add_done_callback(partial(self._appended, effects, read_at))
        return False

    async def _rewrite(self, effects: Effects) -> None:
        store = self._services.store
        if effects.rewrite == "erase":
            await store.replace(self._code, [], self.epoch)
            return
        folded = fold(await store.read(self._code) + effects.store)
        await store.replace(self._code, folded.record, self.epoch, folded.archive, folded.erase_before)
        self._stored = len(folded.record)

    def _read_archive(self, wanted: ReadArchive) -> None:
        self._start_task(self._submit_archive(wanted))

    async def _submit_archive(self, wanted: ReadArchive) -> None:
        try:
            matches = await self._services.store.read_archive(self._code, wanted.first, wanted.last)
        except StoreError as error:
            self._read_failed(error)
            self._send(wanted.connection, Refused(Refusal("cannot_read")))
        else:
            self._submit(ArchiveRead(wanted, matches))

    def _read_failed(self, error: StoreError) -> None:
        _log.error("A read for table %s failed: %s", self._code, error)
        self._services.metrics.storage_failed()

    def _start_task(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _appended(self, effects: Effects, read_at: int, appending: asyncio.Future[None]) -> None:
        self._appending = None
        if appending.cancelled():
            return
        error = appending.exception()
        if isinstance(error, TakenError):
            self.give_up()
        elif error:
            _log.error("Table %s is paused, because it cannot be stored: %s", self._code, error)
            self._services.metrics.storage_failed()
            self.stall()
        elif effects.rewrite == "erase":
            _log.info("Table %s erased by its host", self._code)
            for connection in self._connections.values():  # Also those that have come meanwhile.
                connection.send(Goodbye("erased"))
            self.finish()
        elif not self.stalled:
            self._work(effects)
            self._services.metrics.moved(stamp() - read_at)

    def _send(self, connection: int, update: Update) -> None:
        if receiver := self._connections.get(connection):
            receiver.send(update)

    def _ping(self, connection: int) -> None:
        if receiver := self._connections.get(connection):
            receiver.ping()

    def _ask(self, ask: AskBot) -> None:
        if bot := ask.program and self._services.bots.find(ask.program):
            self._start_task(self._ask_users_bot(bot, ask))
        else:
            super()._ask(ask)

    async def _ask_users_bot(self, bot: str, ask: AskBot) -> None:
        self._submit(BotMoved(ask.ticket, await self._services.bots.choose(bot, self._code, ask.view)))

    def give_up(self) -> None:
        """Another server has taken the table, and its players will find it there."""
        if not self.stopped:
            _log.info("Table %s has gone to another server", self._code)
            self._services.metrics.table_lost()
            self.finish()

    def stall(self) -> None:
        """What is in memory may be ahead of the record, so it is given up, and loaded again in the end."""
        if self.stalled or self.stopped:
            return
        self._queue.clear()
        self._set_alarm(None)
        self.stalled = True
        for connection in self._connections.values():
            connection.send(Stalled())
        if self._connections:
            self._services.on_stall()
        else:
            self.finish()

    def finish(self) -> None:
        """Pages reconnect by themselves, which loads the table again."""
        self.stopped = True
        self._queue.clear()
        self._set_alarm(None)
        on_stop, self._on_stop = self._on_stop, lambda _: None
        on_stop(self.stalled and bool(self._connections))
        for connection in self._connections.values():
            connection.close()

    def _set_alarm(self, wake: int | None) -> None:
        """Most moves put the next deadline off. Then the alarm is left to ring early, which is cheaper."""
        self._wake = wake = None if self.stopped else wake
        if self._alarm and (wake is None or wake < self._alarm_at):
            self._alarm.cancel()
            self._alarm = None
        if wake is not None and self._alarm is None:
            self._alarm_at = wake
            self._alarm = asyncio.get_running_loop().call_later(max(wake - stamp(), 0) / 1000, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        if self._wake == self._alarm_at:
            self._submit(Wake())
        else:
            self._set_alarm(self._wake)
