"""A table with dealt cards: its people, their match, and what each of them sees."""

from collections.abc import Sequence
from random import Random

from flashdown.table.base import BaseTable
from flashdown.table.clock import Now
from flashdown.table.commands import ArchiveRead
from flashdown.table.handlers import dispatch, door, past
from flashdown.table.handlers.parts import Parts
from flashdown.table.people.player import ConnectionState
from flashdown.table.play.match import TableMatch
from flashdown.table.play.mode import Mode
from flashdown.table.protocol.messages import Hello, Message, Start
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import PauseReason
from flashdown.table.record.entries import Entry
from flashdown.table.views.presenter import Presenter


class Table(BaseTable):
    def __init__(self, code: str, mode: Mode, settings: Settings, starts: bool, random: Random) -> None:
        """One that `starts` makes its first deal as soon as someone is looking."""
        super().__init__(mode.one_screen, random)
        self._match = TableMatch(settings, mode, self._roster, self._runner, random, self._outbox)
        self.parts = Parts(code, self._roster, self._match, self._connections, self._outbox)
        self._presenter = Presenter(self.parts)
        self._starts = starts

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        self._roster.restore(entries, now)
        self._match.restore(entries, now, held_up)
        self._advance(Now(now))

    def _meet(self, connection: ConnectionState, hello: Hello, owner_key: str | None, now: int) -> None:
        door.greet(self.parts, connection, hello, owner_key, now)

    def _receive(self, connection: int, message: Message, now: int) -> None:
        dispatch.receive(self.parts, connection, message, now)

    def _archive_read(self, answer: ArchiveRead) -> None:
        past.answer(self.parts, answer.wanted.connection, answer.wanted.message, answer.matches)

    def _drop(self, connection: int, now: int) -> None:
        if player := self._connections.drop(connection, now):
            self._match.lost(player)

    def _freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self._match.freeze(since, now, reason)

    def _advance(self, now: Now) -> None:
        if self._starts and self._outbox.audience:
            self._starts = False
            if not self._outbox.chronicle.deals:
                self._match.order(Start(), now.ms)
        door.end_lapsed_claims(self.parts, now.ms)
        self._match.advance(now)

    def _present(self, now: int) -> None:
        for connection, update in self._presenter.changes(now):
            self._outbox.send(connection, update)
