"""The connections of other pages to a table in a browser, and how many of them there may be."""

from collections.abc import Callable
from typing import Final

from flashdown.rules.options import MAX_PLAYERS
from flashdown.table import timing
from flashdown.table.handlers.door import MAX_WATCHERS
from flashdown.table.traffic.connection_monitor import ConnectionMonitor
from flashdown.table.traffic.rate_limiter import MINUTE, RateLimiter

MOST_GUESTS: Final = 2 * MAX_PLAYERS + MAX_WATCHERS  # A full table, and as many at the door as have seats.
MOST_FROM_A_PEER: Final = 2  # A page's connection, and the one that it has just lost.
CONNECTIONS_IN_A_MINUTE: Final = 60  # From one peer. A page tries again half as often.


class Guest:
    address = "guests"  # A peer chooses its own name, so all count as one address, as a tunnel's visitors do.

    def __init__(self, connection: int, peer: str, now: int) -> None:
        self.id = connection
        self.peer = peer
        self.monitor = ConnectionMonitor(now)
        self.beat_at = now + timing.PING_EVERY


class Guests:
    def __init__(self, is_let_in: Callable[[int], bool]) -> None:
        self.by_id: dict[int, Guest] = {}  # The oldest is first.
        self._is_let_in = is_let_in
        self._connecting = RateLimiter(CONNECTIONS_IN_A_MINUTE, MINUTE)

    def add(self, connection: int, peer: str, now: int) -> int | None:
        """Returns a connection to close, if there are now too many. It may be this one."""
        if not self._connecting.take(peer, now):
            return connection
        self.by_id[connection] = Guest(connection, peer, now)
        of_peer = [each.id for each in self.by_id.values() if each.peer == peer]
        if len(of_peer) > MOST_FROM_A_PEER:
            return of_peer[0]
        if len(self.by_id) > MOST_GUESTS:  # Those who stand at the door must not keep a player out.
            return next(each for each in self.by_id if not self._is_let_in(each))
        return None
