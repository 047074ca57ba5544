"""A model of a player's hands, which settles races and clocks where there is no real time."""

from random import Random
from typing import Final

from msgspec import Struct

from flashdown.rules.phases import RaceKind
from flashdown.rules.race import RACES

_FASTEST: Final = 170
_SLOWEST_SHARE: Final = 1.65  # Of the median.
_SPREAD: Final = 0.18


class Reflexes(Struct, frozen=True, forbid_unknown_fields=True):
    median: int = 400  # Milliseconds.
    false_starts: float = 0  # The share of duels.
    timeouts: float = 0  # The share of Flash's clocks.

    def __post_init__(self) -> None:
        if not (self.median >= _FASTEST and 0 <= self.false_starts <= 1 and 0 <= self.timeouts < 1):
            raise ValueError(f"reflexes need a median of {_FASTEST} ms or more, and shares from 0 to under 1")

    def time(self, kind: RaceKind, random: Random) -> int:
        if RACES[kind].false_starts and self.false_starts and random.random() < self.false_starts:
            return -random.randint(1, 1000)
        return reaction_time(self.median, random)


def reaction_time(median: int, random: Random) -> int:
    """Skewed, as people's are: slow moments are further from the median than quick ones."""
    time = round(median * random.lognormvariate(0, _SPREAD))
    return min(max(time, _FASTEST), round(median * _SLOWEST_SHARE))
