"""Runs a real table in this process, for one person. Nothing is stored."""

from collections import deque
from random import Random
from typing import Final, Self

from flashdown.bots.levels import Level, make_bot
from flashdown.bots.players import Bot
from flashdown.table import timing
from flashdown.table.base import BaseTable
from flashdown.table.commands import AskBot, BotMoved, Command, Froze, Received, UpdatesSent, Wake
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, Message, NewTable
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Update
from flashdown.terminal.words import say

_CONNECTION: Final = 1


class LocalTable:
    def __init__(self, table: BaseTable, token: str | None, random: Random) -> None:
        self._table = table
        self._token = token
        self._random = random
        self._bots: dict[int | None, Bot] = {}  # By seat.
        self._wake: int | None = None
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
        # The table takes a silent connection for a dead one.
        awaited = self._table.measure(_CONNECTION, 0, now)
        return self._handle(Wake(), now) if awaited or (self._wake is not None and self._wake <= now) else []

    def _handle(self, command: Command, now: int) -> list[Update]:
        queue = deque([command])
        updates: list[Update] = []
        while queue:
            effects = self._table.handle(queue.popleft(), now)
            updates += [update for _, update in effects.send]
            if effects.mark is not None:
                queue.append(UpdatesSent(effects.mark))
            queue.extend(map(self._ask, effects.ask))
            self._wake = effects.wake
        return updates

    def _ask(self, ask: AskBot) -> BotMoved:
        if ask.view.seat not in self._bots:
            self._bots[ask.view.seat] = make_bot(ask.level, self._random)
        return BotMoved(ask.ticket, self._bots[ask.view.seat].choose(ask.view))
