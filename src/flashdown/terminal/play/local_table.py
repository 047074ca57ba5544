"""Runs a real table in this process, for one person. Nothing is stored."""

from random import Random
from typing import Final, Self

from flashdown.bots.levels import Level
from flashdown.table import timing
from flashdown.table.base import BaseTable
from flashdown.table.commands import Froze, Received, Wake
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, Message, NewTable
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Update
from flashdown.table.simulated import SimulatedTable
from flashdown.terminal.words import say

_CONNECTION: Final = 1


class LocalTable(SimulatedTable):
    def __init__(self, table: BaseTable, token: str | None, random: Random) -> None:
        super().__init__(table, random)
        self._token = token
        self._advanced_at: int | None = None

    @classmethod
    def open(cls, settings: Settings, bots: tuple[Level, ...], random: Random, now: int) -> Self:
        request = NewTable(settings, say("seats.you"), bots, start=True)
        return cls(*open_table("LOCAL", request, random, now), random)

    def sit_down(self, now: int) -> list[Update]:
        return self.send(Hello(WIRE_VERSION, self._token), now)

    def send(self, message: Message, now: int) -> list[Update]:
        self.now = now
        self.handle(Received(_CONNECTION, message))
        return self.inbox.pop(_CONNECTION, [])

    def advance(self, now: int) -> list[Update]:
        gap, self._advanced_at, self.now = now - (self._advanced_at or now), now, now
        if gap > timing.FROZEN_AFTER:  # As after Ctrl-Z.
            self.handle(Froze(gap, held_up=False))
        else:
            self.measure(_CONNECTION, 0)  # The table takes a silent connection for a dead one.
            if self.wake is not None and self.wake <= now:
                self.handle(Wake())
        return self.inbox.pop(_CONNECTION, [])
