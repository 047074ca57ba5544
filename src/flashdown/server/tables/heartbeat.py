"""Beats once a second for each connection, spread over the second in small groups."""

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
        self._groups: dict[int, set[Beat]] = {}  # By their place in the second.

    def add(self, beat: Beat) -> Callable[[], None]:
        """Calls `beat` every second from now. Returns what stops that."""
        now = wire.stamp()
        due = now - now % _GROUP_SPAN
        place = due % timing.PING_EVERY
        if place not in self._groups:
            self._groups[place] = set()
            self._plan(place, now)
        group = self._groups[place]
        group.add(beat)
        return lambda: group.discard(beat)

    def _plan(self, place: int, now: int) -> None:
        wait = (place - now) % timing.PING_EVERY
        if wait < _GROUP_SPAN:  # A timer may ring a little early.
            wait += timing.PING_EVERY
        asyncio.get_running_loop().call_later(wait / 1000, self._ring, place)

    def _ring(self, place: int) -> None:
        if not self._groups[place]:
            del self._groups[place]
            return
        self._plan(place, wire.stamp())
        for beat in tuple(self._groups[place]):
            beat()
