"""The reaction times and honours that a match adds up to."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import Final

from flashdown.table.protocol.updates import Honour, ReactionTimes, Summary
from flashdown.table.record.entries import PlayerStats

_COUNTED: Final[dict[str, Callable[[PlayerStats], int]]] = {
    "best_bluff": lambda stats: stats.bluffs,
    "lie_detector": lambda stats: stats.exposures,
    "sharpest_eye": lambda stats: stats.catches,
    "collector": lambda stats: stats.cards_taken,
}


def sum_up(by_player: Sequence[Sequence[PlayerStats]], is_bot: Sequence[bool]) -> Summary:
    times = [
        [time for stats in own for time in (stats.bot_reactions if bot else stats.reactions)]
        for own, bot in zip(by_player, is_bot, strict=True)
    ]
    reflexes = [ReactionTimes(min(own), round(median(own))) if own else None for own in times]
    honours = [_honour("fastest_hand", [own.best if own else 0 for own in reflexes], min)]
    honours += [
        _honour(title, [sum(map(count, own)) for own in by_player], max) for title, count in _COUNTED.items()
    ]
    return Summary(reflexes, [honour for honour in honours if honour])


def _honour(title: str, counts: list[int], best_of: Callable[[list[int]], int]) -> Honour | None:
    if len(set(counts)) == 1:  # Nobody has earned it, or everybody has.
        return None
    best = best_of([count for count in counts if count])
    return Honour(title, [seat for seat, count in enumerate(counts) if count == best], best)
