"""Runs a table on a clock that its caller moves, with instant storage and no sockets."""

from collections import defaultdict
from random import Random

from flashdown.table.base import BaseTable
from flashdown.table.commands import ArchiveRead, Command, Effects, ReadArchive, Wake
from flashdown.table.loop import TableLoop
from flashdown.table.protocol.updates import Update
from flashdown.table.record.folding import fold


class SimulatedTable(TableLoop):
    def __init__(self, table: BaseTable, random: Random, now: int = 0) -> None:
        super().__init__(table, random)
        self.now = now
        self.wake: int | None = None
        self.record: list[bytes] = []
        self.archive: dict[int, bytes] = {}
        self.inbox: defaultdict[int, list[Update]] = defaultdict(list)  # By connection.

    def handle(self, command: Command) -> None:
        """Handles the command, and all that a server would report back at once."""
        self._submit(command)

    def _now(self) -> int:
        return self.now

    def _store(self, effects: Effects, read_at: int) -> bool:
        self.record += effects.store
        if effects.rewrite == "erase":
            self.record, self.archive = [], {}
        elif effects.rewrite == "fold":
            self.record, added, erase_before = fold(self.record)
            self.archive = {key: each for key, each in (self.archive | added).items() if key >= erase_before}
        return True

    def _read_archive(self, wanted: ReadArchive) -> None:
        found = {key: each for key, each in self.archive.items() if wanted.first <= key <= wanted.last}
        self._submit(ArchiveRead(wanted, found))

    def _send(self, connection: int, update: Update) -> None:
        self.inbox[connection].append(update)

    def _set_alarm(self, wake: int | None) -> None:
        self.wake = wake

    def _ping(self, connection: int) -> None:
        self.measure(connection, 0)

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
