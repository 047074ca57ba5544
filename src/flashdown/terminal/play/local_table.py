"""Runs a real table in this process, for one person. Nothing is stored."""

from random import Random
from typing import Final, Self

from flashdown.bots.levels import Level
from flashdown.table import timing
from flashdown.table.base import BaseTable
from flashdown.table.commands import Command, Froze, Received, Wake
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, Message, NewTable
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Update
from flashdown.table.simulated import SimulatedTable
from flashdown.terminal.words import say

_CONNECTION: Final = 1


class LocalTable:
    def __init__(self, table: BaseTable, token: str | None, random: Random) -> None:
        self._table = SimulatedTable(table, random)
        self._token = token
        self._advanced_at: int | None = None

    @classmethod
    def open(cls, settings: Settings, bots: tuple[Level, ...], random: Random, now: int) -> Self:
        request = NewTable(settings, say("seats.you"), bots, start=True)
        return cls(*open_table("LOCAL", request, random, now), random)

    def sit_down(self, now: int) -> list[Update]:
        return self.send(Hello(WIRE_VERSION, self._token), now)

    def send(self, message: Message, now: int) -> list[Update]:
        return self._handle(Received(_CONNECTION, message), now)

    def advance(self, now: int) -> list[Update]:
        gap, self._advanced_at = now - (self._advanced_at or now), now
        if gap > timing.FROZEN_AFTER:  # As after Ctrl-Z.
            return self._handle(Froze(gap, held_up=False), now)
        self._table.now = now
        self._table.measure(_CONNECTION, 0)  # The table takes a silent connection for a dead one.
        due = self._table.wake is not None and self._table.wake <= now
        return self._handle(Wake(), now) if due else self._updates()

    def _handle(self, command: Command, now: int) -> list[Update]:
        self._table.now = now
        self._table.handle(command)
        return self._updates()

    def _updates(self) -> list[Update]:
        return self._table.inbox.pop(_CONNECTION, [])
