"""Runs a table on a clock that its caller moves, with instant storage and no sockets."""

from collections import defaultdict, deque
from random import Random

from flashdown.bots.seated import SeatedBots
from flashdown.table.base import BaseTable
from flashdown.table.commands import BotMoved, Command, UpdatesSent, Wake
from flashdown.table.protocol.updates import Update


class SimulatedTable:
    def __init__(self, table: BaseTable, random: Random, now: int = 0) -> None:
        self.now = now
        self.wake: int | None = None
        self.record: list[bytes] = []
        self.inbox: defaultdict[int, list[Update]] = defaultdict(list)  # By connection.
        self._table = table
        self._bots = SeatedBots(random)

    def handle(self, command: Command) -> None:
        """Handles the command, and all that a server would report back at once."""
        queue = deque([command])
        while queue:
            effects = self._table.handle(queue.popleft(), self.now)
            self.record += effects.store
            for connection, update in effects.send:
                self.inbox[connection].append(update)
            if effects.mark is not None:
                queue.append(UpdatesSent(effects.mark))
            for ask in effects.ask:
                move = self._bots.choose(ask.level, ask.view)
                assert move in ask.view.legal, move
                queue.append(BotMoved(ask.ticket, move))
            if [each for each in effects.ping if self._answer_ping(each)]:
                queue.append(Wake())
            self.wake = effects.wake

    def _answer_ping(self, connection: int) -> bool:
        return self._table.measure(connection, 0, self.now)

    def measure(self, connection: int, round_trip: int) -> None:
        if self._table.measure(connection, round_trip, self.now):
            self.handle(Wake())

    def skip_to_wake(self) -> bool:
        """Jumps to the table's next deadline. Returns False if it has none."""
        if self.wake is None:
            return False
        self.now = max(self.now, self.wake)
        self.handle(Wake())
        return True

    def wait(self, time: int) -> None:
        until = self.now + time
        while self.wake is not None and self.wake <= until:
            self.skip_to_wake()
        self.now = until
