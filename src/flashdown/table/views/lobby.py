"""How long the lobby says that each length of match will take."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import Final

from msgspec.structs import replace

from flashdown.rules.options import MIN_PLAYERS, Rules
from flashdown.table.people.player import Player
from flashdown.table.play.minutes import PERSON_THINKS, match_minutes, thinking_time
from flashdown.table.protocol.settings import TARGETS
from flashdown.table.protocol.updates import MinutesInfo

_THINKS_WITH_HELP: Final = {"child": 7.0, "unhurried": 5.0}  # Seconds. Their help gives them the time.


def minutes_of(rules: Rules, seats: Sequence[Player]) -> tuple[MinutesInfo, ...]:
    """For each length on offer, and the chosen one. With too few players, it counts on more people."""
    times = [_thinks(rules, each) for each in seats]
    times += [thinking_time(rules, PERSON_THINKS)] * (MIN_PLAYERS - len(seats))
    return _estimates(rules, len(times), fmean(times))


@lru_cache(maxsize=256)  # A lobby asks at every command.
def _estimates(rules: Rules, players: int, thinks: float) -> tuple[MinutesInfo, ...]:
    estimates = []
    for target in sorted({*TARGETS.values(), rules.target}):
        minutes = match_minutes(replace(rules, target=target), players, thinks)
        short = _rounded(minutes.short)
        estimates.append(MinutesInfo(target, short, max(_rounded(minutes.long), short + 1)))
    return tuple(estimates)


def _thinks(rules: Rules, player: Player) -> float:
    if player.help:
        return _THINKS_WITH_HELP[player.help]
    return thinking_time(rules, player.profile.thinking / 1000 if player.level else PERSON_THINKS)


def _rounded(minutes: float) -> int:
    """No more exact than the estimate is."""
    step = 1 if minutes < 15 else 5 if minutes < 60 else 10
    return max(round(minutes / step) * step, 1)
