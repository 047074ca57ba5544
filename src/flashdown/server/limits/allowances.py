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


class Allowance:
    """Each address has `most` turns, which come back evenly over `period` milliseconds."""

    def __init__(self, most: int, period: int) -> None:
        self._most = most
        self._period = period
        # When each will have all its turns again, in units of 1/most ms, so that nothing is rounded.
        self._whole_at: OrderedDict[str, int] = OrderedDict()

    def __len__(self) -> int:
        return len(self._whole_at)

    def take(self, address: str, now: int) -> bool:
        """Being refused costs nothing, so trying again does not lengthen the wait."""
        if not self._most:
            return True
        start = now * self._most
        whole_at = max(self._whole_at.get(address, start), start) + self._period
        if whole_at - start > self._period * self._most:
            return False
        self._whole_at[address] = whole_at
        self._whole_at.move_to_end(address)
        if len(self._whole_at) > ADDRESSES_REMEMBERED:
            self._whole_at.popitem(last=False)
        return True

    def give_back(self, address: str) -> None:
        if address in self._whole_at:
            self._whole_at[address] -= self._period
