"""Limits how often something is done."""

from collections import OrderedDict
from typing import Final

MINUTE: Final = 60_000
HOUR: Final = 60 * MINUTE
KEYS_REMEMBERED: Final = 50_000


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
        if len(self._full_at) > KEYS_REMEMBERED:
            self._full_at.popitem(last=False)
        return True

    def refund(self, key: str) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._period
