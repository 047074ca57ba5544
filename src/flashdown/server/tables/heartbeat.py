"""Calls each connection once a second. The calls are spread over the second in small groups."""

import asyncio
from collections.abc import Callable
from typing import Final

from flashdown.server.tables import wire
from flashdown.table import timing

# Milliseconds. One timer for a group costs far less than one each, and one sweep of all would hold up moves.
_GROUP_SPAN: Final = 10

Beat = Callable[[], None]


class Heartbeat:
    def __init__(self) -> None:
        self._groups: dict[int, set[Beat]] = {}  # By their offset in the second.

    def add(self, beat: Beat) -> Callable[[], None]:
        """Calls `beat` every second from now. Returns a function that stops the calls."""
        now = wire.stamp()
        due = now - now % _GROUP_SPAN
        offset = due % timing.PING_EVERY
        if offset not in self._groups:
            self._groups[offset] = set()
            self._schedule(offset, now)
        group = self._groups[offset]
        group.add(beat)
        return lambda: group.discard(beat)

    def _schedule(self, offset: int, now: int) -> None:
        wait = (offset - now) % timing.PING_EVERY
        if wait < _GROUP_SPAN:  # A timer may fire a little early.
            wait += timing.PING_EVERY
        asyncio.get_running_loop().call_later(wait / 1000, self._run_group, offset)

    def _run_group(self, offset: int) -> None:
        if not self._groups[offset]:
            del self._groups[offset]
            return
        self._schedule(offset, wire.stamp())
        for beat in tuple(self._groups[offset]):
            beat()
