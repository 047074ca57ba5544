"""Who loses a race. It needs no cards."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct

from flashdown.rules.phases import RaceKind

FASTEST_REACTION: Final = 100  # Milliseconds. Anything quicker was a guess.

Defeat = Literal["false_start", "no_press", "slowest", "lot"]


class Verdict(Struct, frozen=True):
    last: tuple[int, ...]  # More than one is a tie, for the lot to part.
    cause: Defeat
    margin: int | None = None  # How far the slowest was behind the next.


def is_false_start(kind: RaceKind, time: int) -> bool:
    return kind == "duel" and time < FASTEST_REACTION


def judge(
    kind: RaceKind, racers: Sequence[int], times: Mapping[int, int], head_starts: Sequence[int]
) -> Verdict:
    """The earliest false start loses; otherwise a racer who did not press; otherwise the slowest."""
    if early := [time for time in times.values() if is_false_start(kind, time)]:
        return _verdict([seat for seat in racers if times.get(seat) == min(early)], "false_start")
    if absent := [seat for seat in racers if seat not in times]:
        return _verdict(absent, "no_press")
    net = {seat: times[seat] - head_starts[seat] for seat in racers}
    *_, next_slowest, slowest = sorted(net.values())
    return _verdict([seat for seat in racers if net[seat] == slowest], "slowest", slowest - next_slowest)


def _verdict(last: list[int], cause: Defeat, margin: int | None = None) -> Verdict:
    return Verdict(tuple(last), cause, margin) if len(last) == 1 else Verdict(tuple(last), "lot")
