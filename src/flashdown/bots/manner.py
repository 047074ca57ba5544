"""The human side of a bot: how quick and how attentive it is. Times are in milliseconds."""

from random import Random
from typing import Final

from msgspec import Struct

_FASTEST_REFLEX: Final = 170
_SLOWEST_SHARE: Final = 1.65  # Of its usual time.


class Manner(Struct, frozen=True):
    thinking: int
    reflex: int
    false_starts: float  # The share of its duels.
    memory: float  # How often it calls UNO in time.
    alertness: float  # How often it catches a player who did not.

    def thinking_time(self, random: Random) -> int:
        return round(self.thinking * random.uniform(0.8, 1.2))

    def reaction_time(self, random: Random) -> int:
        """Skewed, as people's are: slow moments are further from the median than quick ones."""
        time = round(self.reflex * random.lognormvariate(0, 0.18))
        return min(max(time, _FASTEST_REFLEX), round(self.reflex * _SLOWEST_SHARE))
