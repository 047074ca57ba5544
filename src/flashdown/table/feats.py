"""What each seat did in a round beyond its score, and the honours that a match adds up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median
from typing import Final

from msgspec import Struct

from flashdown.rules.events import Caught, Challenged, Event, Raced, Took
from flashdown.rules.race import FASTEST_REACTION


class Feats(Struct, omit_defaults=True):
    reactions: list[int] = []
    bluffs: int = 0  # Those that were accepted.
    exposures: int = 0  # Challenges won.
    catches: int = 0
    cards_taken: int = 0


class Reflexes(Struct, frozen=True):
    best: int
    median: int


class Honour(Struct, frozen=True):
    title: str
    seats: list[int]
    count: int


class Summary(Struct, frozen=True):
    reflexes: list[Reflexes | None]  # By seat.
    honours: list[Honour]


_COUNTED: Final[dict[str, Callable[[Feats], int]]] = {
    "best_bluff": lambda feats: feats.bluffs,
    "lie_detector": lambda feats: feats.exposures,
    "sharpest_eye": lambda feats: feats.catches,
    "collector": lambda feats: feats.cards_taken,
}


def count_feats(players: int, history: Sequence[Event], bluffs: Counter[int]) -> list[Feats]:
    """`bluffs` is given apart, because no event tells of a bluff that was believed."""
    feats = [Feats(bluffs=bluffs[seat]) for seat in range(players)]
    for event in history:
        match event:
            case Raced():
                for seat, time in event.times:
                    if time is not None and time >= FASTEST_REACTION:
                        feats[seat].reactions.append(time)
            case Challenged(seat, bluff=True):
                feats[seat].exposures += 1
            case Caught(by=by):
                feats[by].catches += 1
            case Took(seat, count):
                feats[seat].cards_taken += count
            case _:
                pass
    return feats


def sum_up(rounds: Sequence[Sequence[Feats]], players: int) -> Summary:
    by_seat = [[feats[seat] for feats in rounds if seat < len(feats)] for seat in range(players)]
    times = [[time for feats in own for time in feats.reactions] for own in by_seat]
    reflexes = [Reflexes(min(own), round(median(own))) if own else None for own in times]
    honours = [_honour("fastest_hand", [own.best if own else 0 for own in reflexes], min)]
    honours += [
        _honour(title, [sum(map(count, own)) for own in by_seat], max) for title, count in _COUNTED.items()
    ]
    return Summary(reflexes, [honour for honour in honours if honour])


def _honour(title: str, counts: list[int], best_of: Callable[[list[int]], int]) -> Honour | None:
    if not any(counts):
        return None
    best = best_of([count for count in counts if count])
    return Honour(title, [seat for seat, count in enumerate(counts) if count == best], best)
