"""Chance is an input: every shuffle, pick and roll comes from one of these."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import partial
from operator import index
from random import Random
from typing import Protocol, SupportsIndex, cast

from flashdown.rules.cards import Card, in_order, spell
from flashdown.rules.compiling import mypyc_attr


def seeded(seed: SupportsIndex | None) -> Random:
    """Python's generator takes None, text and its own numbers, but not NumPy's."""
    return Random(
        index(seed) if hasattr(seed, "__index__") and seed is not None else cast("int | None", seed)
    )


class Chance(Protocol):
    def shuffle(self, pile: Sequence[Card]) -> list[Card]:
        """The same cards in a new order, top card first."""

    def pick(self, seats: Sequence[int]) -> int:
        """One of the seats."""

    def roll(self, odds: Sequence[int]) -> int:
        """An index into `odds`, which holds the weight of each."""


@mypyc_attr(allow_interpreted_subclasses=True)
class RandomChance:
    """Even chance from a generator: `SystemRandom` at a live table, a seeded one elsewhere."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def shuffle(self, pile: Sequence[Card]) -> list[Card]:
        shuffled = list(pile)
        self._random.shuffle(shuffled)
        return shuffled

    def pick(self, seats: Sequence[int]) -> int:
        return self._random.choice(seats)

    def roll(self, odds: Sequence[int]) -> int:
        return self._random.choices(range(len(odds)), odds)[0]


@mypyc_attr(allow_interpreted_subclasses=True)
class QuickChance(RandomChance):
    """For programs, where a shuffle is a tenth of a round's time. Sorting by random keys halves that."""

    def shuffle(self, pile: Sequence[Card]) -> list[Card]:
        keys = iter(self._random.random, None)
        return sorted(pile, key=partial(next, keys))


class ScriptError(ValueError):
    """A scripted outcome could not have happened."""


@mypyc_attr(allow_interpreted_subclasses=True)
class ScriptedChance:
    """Gives the listed outcomes in order, and then those of another source."""

    def __init__(
        self,
        picks: Iterable[int],
        shuffles: Iterable[Sequence[Card]],
        then: Chance,
        rolls: Iterable[int] = (),
    ) -> None:
        self._picks = deque(picks)
        self._shuffles = deque(shuffles)
        self._rolls = deque(rolls)
        self._then = then

    def copy(self, then: Chance) -> "ScriptedChance":
        return ScriptedChance(self._picks, self._shuffles, then, self._rolls)

    def shuffle(self, pile: Sequence[Card]) -> list[Card]:
        if not self._shuffles:
            return self._then.shuffle(pile)
        shuffled = list(self._shuffles.popleft())
        if Counter(shuffled) != Counter(pile):
            raise ScriptError(
                f"the shuffle '{spell(shuffled)}' is not of the cards '{spell(in_order(pile))}'"
            )
        return shuffled

    def pick(self, seats: Sequence[int]) -> int:
        if not self._picks:
            return self._then.pick(seats)
        seat = self._picks.popleft()
        if seat not in seats:
            raise ScriptError(f"the unit cannot pick seat {seat} here, only one of {list(seats)}")
        return seat

    def roll(self, odds: Sequence[int]) -> int:
        if not self._rolls:
            return self._then.roll(odds)
        if not 0 <= (number := self._rolls.popleft()) < len(odds):
            raise ScriptError(f"a shot is from 0 to {len(odds) - 1}, not {number}")
        return number


@mypyc_attr(allow_interpreted_subclasses=True)
class RecordedChance:
    """Notes the outcomes of another source, so that a move can be stored with them."""

    def __init__(self, source: Chance) -> None:
        self.source = source
        self.picks: list[int] = []
        self.shuffles: list[str] = []
        self.rolls: list[int] = []

    def shuffle(self, pile: Sequence[Card]) -> list[Card]:
        shuffled = self.source.shuffle(pile)
        self.shuffles.append(spell(shuffled))
        return shuffled

    def pick(self, seats: Sequence[int]) -> int:
        self.picks.append(self.source.pick(seats))
        return self.picks[-1]

    def roll(self, odds: Sequence[int]) -> int:
        self.rolls.append(self.source.roll(odds))
        return self.rolls[-1]

    def copy(self, source: Chance, with_script: bool) -> "RecordedChance":
        """A copy that draws on `source`. With `with_script`, the remaining scripted outcomes come first."""
        script = self.source if with_script and isinstance(self.source, ScriptedChance) else None
        twin = RecordedChance(script.copy(source) if script else source)
        twin.picks, twin.shuffles, twin.rolls = self.picks[:], self.shuffles[:], self.rolls[:]
        return twin

    def take(self) -> tuple[list[int], list[str], list[int]]:
        """The picks, shuffles and rolls since the last call, in the notation."""
        outcomes = self.picks, self.shuffles, self.rolls
        self.picks, self.shuffles, self.rolls = [], [], []
        return outcomes
