"""What is known of one connection: its pings, how fast it talks, and when it was last heard."""

from typing import Final

from flashdown.table import timing
from flashdown.table.protocol.reading import Ping, Pong

MOST_IN_A_SECOND: Final = 200  # Messages. Far more than ten fingers can send.


class ConnectionMonitor:
    def __init__(self, now: int) -> None:
        self.heard = 0  # How many messages have come since the last beat.
        self.last_heard = now
        self.unanswered: dict[int, int] = {}  # When each such ping was sent.
        self._pinged = 0

    @property
    def flooding(self) -> bool:
        return self.heard > MOST_IN_A_SECOND

    @property
    def silent_at(self) -> int:
        """When the connection is to be dropped, unless it is heard first."""
        return self.last_heard + timing.SILENCE

    def hear(self, now: int) -> None:
        self.heard += 1
        self.last_heard = now

    def beat(self, now: int) -> Ping:
        """To be called every `PING_EVERY`."""
        self.heard = 0
        return self.ping(now)

    def ping(self, now: int) -> Ping:
        number, self._pinged = self._pinged, self._pinged + 1
        self.unanswered.pop(number - timing.ROUND_TRIPS_KEPT, None)
        self.unanswered[number] = now
        return Ping(number)

    def round_trip(self, pong: Pong) -> int | None:
        """Of the pong that was just heard, if it is the first answer to a ping."""
        sent = self.unanswered.pop(pong.number, None)
        return None if sent is None else self.last_heard - sent
