"""A table that is one screen standing in for a unit. It has no lobby, no host and no cards."""

from collections.abc import Sequence
from random import Random

from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.base import BaseTable
from flashdown.table.clock import Now
from flashdown.table.modes.unit.unit import Unit
from flashdown.table.people import members
from flashdown.table.people.player import ConnectionState
from flashdown.table.protocol.messages import Hello, Message
from flashdown.table.protocol.updates import PauseReason, UnitScene, UnitState
from flashdown.table.record.entries import RECORD_VERSION, Configured, Entry, Opened


class UnitTable(BaseTable):
    def __init__(self, kind: type[Unit], rules: Rules, random: Random) -> None:
        super().__init__(one_screen=True, random=random)
        self._unit = kind(rules, self._roster, self._runner, random, self._outbox)
        self._shown: UnitScene | None = None

    def open(self) -> str:
        """Returns the screen's token."""
        self._outbox.store(Opened(RECORD_VERSION, mode="unit"))
        self._outbox.store(Configured(self._unit.settings))
        return members.add_screen(self._roster)

    def restore(self, entries: Sequence[Entry], now: int, held_up: bool) -> None:
        self._roster.restore(entries, now)
        self._unit.restore(entries, now, held_up)

    def _meet(self, connection: ConnectionState, hello: Hello, owner_key: str | None, now: int) -> None:
        if not self.knows(connection.token_hash):
            self._connections.dismiss(connection.id, "one_screen", now)
            return
        if earlier := self._unit.connection:
            self._connections.dismiss(earlier.id, "replaced", now)
            self._unit.look_away()
        self._outbox.admit(connection.id, screen=False)
        self._unit.connect(connection, now)
        self._shown = None

    def _receive(self, connection: int, message: Message, now: int) -> None:
        if connection not in self._outbox.audience:
            raise IllegalMoveError(Refusal("watching"))
        self._unit.receive(message, now)

    def _drop(self, connection: int, now: int) -> None:
        if connection in self._outbox.audience:
            self._connections.drop(connection, now)
            self._unit.connection = None
            self._unit.look_away()

    def _freeze(self, since: int, now: int, reason: PauseReason) -> None:
        self._unit.freeze(since, now, reason)

    def _advance(self, now: Now) -> None:
        self._unit.advance(now)

    def _present(self, now: int) -> None:
        if self._unit.connection and (scene := self._unit.scene(now)) != self._shown:
            self._shown = scene
            self._outbox.announce(UnitState(now, scene))
