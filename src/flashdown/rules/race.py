"""The kinds of race, and who loses one. It needs no cards."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal

from msgspec import Struct

from flashdown.rules.phases import RaceKind

FASTEST_REACTION: Final = 100  # Milliseconds. Anything quicker was a guess.

Defeat = Literal["false_start", "no_press", "slowest", "lot"]


class RaceWords(Struct, frozen=True, kw_only=True):
    """Keys of the catalogue."""

    title: str
    wait: str
    go: str
    prompt: str  # For a racer.
    watch: str  # For anyone else.


class RaceRules(Struct, frozen=True, kw_only=True, rename="camel"):
    """All that sets one kind of race apart, for the table, the page and the terminal. Times are in ms."""

    everyone_runs: bool  # But for one whom the rules let sit out. Otherwise two players do.
    staked: bool  # Whether it opens with a stake on show, which the loser takes.
    wait: tuple[int, int]  # The shortest and longest secret wait for the cue.
    false_starts: bool  # Whether an early press loses. Otherwise it locks the button for a moment.
    one_screen_waits: bool  # Otherwise, on one screen, the press that starts the race is its cue.
    one_screen_length: int
    one_screen_last_press: int  # How long the last press is awaited, once all the others are in.
    glyph: str  # The cue's picture and sound in the page.
    sound: str
    words: RaceWords


# A new kind also needs its name in `RaceKind`, a `Cause` for the cards that its loser takes, and the words
# `practice.KIND`. A round starts it with the phase `Racing`.
RACES: Final[Mapping[RaceKind, RaceRules]] = {
    "slap": RaceRules(
        everyone_runs=True,
        staked=False,
        # The real unit has no wait. Here that would hand the race to whoever played the card,
        # who alone knows that it is coming.
        wait=(800, 1600),
        false_starts=False,
        one_screen_waits=False,
        one_screen_length=5000,
        one_screen_last_press=200,
        glyph="slap",
        sound="slap",
        words=RaceWords(
            title="race.slap",
            wait="race.wait_slap",
            go="race.go_slap",
            prompt="prompt.slap",
            watch="prompt.watch_slap",
        ),
    ),
    "duel": RaceRules(
        everyone_runs=False,
        staked=True,
        wait=(1500, 3500),
        false_starts=True,
        one_screen_waits=True,
        one_screen_length=3000,
        one_screen_last_press=500,
        glyph="bolt",
        sound="green",
        words=RaceWords(
            title="race.duel",
            wait="race.wait_duel",
            go="race.go_duel",
            prompt="prompt.duel",
            watch="prompt.watch_duel",
        ),
    ),
}
STAKED_RACE: Final[RaceKind] = "duel"  # What a card's stake starts, as does a last card under a house rule.


class Verdict(Struct, frozen=True):
    last: tuple[int, ...]  # More than one is a tie, which is settled by lot.
    cause: Defeat
    margin: int | None = None  # How far the slowest was behind the next.


def is_false_start(kind: RaceKind, time: int) -> bool:
    return RACES[kind].false_starts and time < FASTEST_REACTION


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
