"""What one server, and one address, may use."""

from collections import OrderedDict
from dataclasses import dataclass
from typing import Final

MINUTE: Final = 60_000
HOUR: Final = 60 * MINUTE
ADDRESSES_REMEMBERED: Final = 50_000


@dataclass(frozen=True)
class ServerLimits:
    """0 turns a limit off."""

    max_tables: int = 5000
    new_tables_per_hour: int = 600
    wrong_codes_per_minute: int = 120
    sockets_per_address: int = 200
    keep_days: int = 30
    season_days: int = 0
    replays_per_minute: int = 60
    table_files_per_hour: int = 60
    max_megabytes: int = 10_000


class RateLimiter:
    """A token bucket for each key. It holds `most` tokens, and refills evenly over `period` milliseconds."""

    def __init__(self, most: int, period: int) -> None:
        self._most = most
        self._period = period
        # When each bucket will be full again, in units of 1/most ms, so that nothing is rounded.
        self._full_at: OrderedDict[str, int] = OrderedDict()

    def take(self, key: str, now: int) -> bool:
        """Being refused costs nothing, so trying again does not lengthen the wait."""
        if not self._most:
            return True
        start = now * self._most
        full_at = max(self._full_at.get(key, start), start) + self._period
        if full_at - start > self._period * self._most:
            return False
        self._full_at[key] = full_at
        self._full_at.move_to_end(key)
        if len(self._full_at) > ADDRESSES_REMEMBERED:
            self._full_at.popitem(last=False)
        return True

    def refund(self, key: str) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._period
