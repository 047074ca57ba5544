"""Carries out a table's effects in order. A server, a terminal, a browser or a test supplies the I/O."""

from abc import ABC, abstractmethod
from collections import deque
from random import Random
from typing import Final

from flashdown.bots.seated import SeatedBots
from flashdown.table.base import BaseTable
from flashdown.table.commands import AskBot, BotMoved, Command, Effects, ReadArchive, Received, UpdatesSent
from flashdown.table.protocol.updates import Update

LONGEST_QUEUE: Final = 100  # Commands that wait for an append. Whoever sent half of them is flooding.


class TableLoop(ABC):
    """A command is handled as it comes, unless entries are being stored. Then it waits in the queue."""

    def __init__(self, table: BaseTable, random: Random) -> None:
        self._table = table
        self._bots = SeatedBots(random)
        self._queue: deque[tuple[Command, int]] = deque()
        self._busy = False

    def _submit(self, command: Command) -> None:
        self._queue.append((command, self._now()))
        if not self._busy:
            self._work()

    def _fills_queue(self, connection: int) -> bool:
        if len(self._queue) < LONGEST_QUEUE:
            return False
        waiting = sum(type(each) is Received and each.connection == connection for each, _ in self._queue)
        return waiting >= LONGEST_QUEUE // 2

    def _work(self, stored: Effects | None = None) -> None:
        """To be called again with any effects that `_store` held back, once they are stored."""
        self._busy, storing = True, False
        try:
            if stored:
                self._tell(stored)
            while self._queue and not storing:
                command, read_at = self._queue.popleft()
                effects = self._handle(command, read_at)
                storing = bool(effects.store or effects.rewrite) and not self._store(effects, read_at)
                if not storing:
                    self._tell(effects)
        finally:
            self._busy = storing

    def _handle(self, command: Command, read_at: int) -> Effects:
        return self._table.handle(command, read_at)

    def _tell(self, effects: Effects) -> None:
        for connection, update in effects.send:
            self._send(connection, update)
        if effects.mark is not None:
            self._submit(UpdatesSent(effects.mark))
        for ask in effects.ask:
            self._ask(ask)
        for wanted in effects.read:
            self._read_archive(wanted)
        for connection in effects.ping:
            self._ping(connection)
        self._set_alarm(effects.wake)

    def _ask(self, ask: AskBot) -> None:
        move = self._bots.choose(ask.level, ask.view)
        assert move in ask.view.legal, move
        self._submit(BotMoved(ask.ticket, move))

    @abstractmethod
    def _now(self) -> int: ...

    @abstractmethod
    def _store(self, effects: Effects, read_at: int) -> bool:
        """Returns whether their entries are stored, and any rewrite is done, already."""

    @abstractmethod
    def _read_archive(self, wanted: ReadArchive) -> None:
        """Answers by submitting an ArchiveRead, now or later."""

    @abstractmethod
    def _send(self, connection: int, update: Update) -> None: ...

    @abstractmethod
    def _ping(self, connection: int) -> None: ...

    @abstractmethod
    def _set_alarm(self, wake: int | None) -> None:
        """Replaces any earlier one."""
