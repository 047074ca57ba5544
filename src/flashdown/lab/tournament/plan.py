"""What was asked for, and who meets whom. Every entrant has every place at the table equally often."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from math import comb
from random import Random
from typing import Final

from msgspec import Struct

from flashdown.rules.editions import edition_named
from flashdown.rules.options import Rules
from flashdown.user_bots.finding import BotSource, NotABot
from flashdown.user_bots.process import BotLimits

MOST_SEATINGS: Final = 40  # For each entrant.
_TRIES: Final = 200

Seating = tuple[str, ...]  # Entrants' names, in their order round the table.
_Order = tuple[int, ...]  # The same, by their places in a list.


class ContestPlan(Struct, frozen=True):
    rules: Rules
    bots: dict[str, BotSource]  # By name.
    levels: tuple[str, ...]  # Ours that take part.
    not_bots: tuple[NotABot, ...]
    seats: int
    rounds: int  # For each seating.
    seed: int
    limits: BotLimits
    ignored: dict[str, str] = {}  # The options that were set to no effect, each with the reason.
    skipped: tuple[str, ...] = ()  # The names among the entries that mark no entrant.

    @property
    def sides(self) -> int:
        """The entrants at a table. With partners, each plays both seats of a pair."""
        return self.seats // 2 if self.rules.partners else self.seats

    @property
    def options(self) -> dict[str, object]:
        return {name: getattr(self.rules, name) for name in edition_named(self.rules.edition).options}

    def seatings(self, names: Sequence[str]) -> list[Seating]:
        """There are none if these are too few to fill a table."""
        return [tuple(names[each] for each in order) for order in schedule(len(names), self.sides)]


def schedule(entrants: int, sides: int) -> list[_Order]:
    """Every possible table if there are few, and otherwise an even choice of them."""
    if entrants < sides:
        return []
    orders = sides if sides == 2 else 2 * sides
    if comb(entrants - 1, sides - 1) * orders <= MOST_SEATINGS:
        # Neighbours in the list meet first, so that everyone has played early in an unfinished contest.
        tables = sorted(combinations(range(entrants), sides), key=lambda table: table[-1] - table[0])
        return [seating for table in tables for seating in _turned(table)]
    # A pattern that is moved along the list of entrants puts each of them in each place once.
    return [
        tuple((first + step) % entrants for step in way)
        for pattern in _patterns(entrants, sides)
        for first in range(entrants)
        for way in (pattern, pattern[::-1])
    ]


def _turned(table: _Order) -> list[_Order]:
    """Mirrored too, since it matters who plays before whom."""
    turns = (way[shift:] + way[:shift] for way in (table, table[::-1]) for shift in range(len(table)))
    return list(dict.fromkeys(turns))


def _patterns(entrants: int, sides: int) -> list[_Order]:
    """Two entrants meet as often as the gap between them comes up, so the gaps are kept even."""
    luck = Random(0)  # Not the contest's seed, which must not show in anything that a bot is told.
    patterns = [tuple(range(sides))]  # This one links everyone to everyone, through their rivals.

    def unevenness(pattern: _Order) -> int:
        pairs = (pair for each in (*patterns, pattern) for pair in permutations(each, 2))
        return sum(count**2 for count in Counter((one - other) % entrants for one, other in pairs).values())

    while len(patterns) < MOST_SEATINGS // (2 * sides):
        tries = [tuple(luck.sample(range(entrants), sides)) for _ in range(_TRIES)]
        patterns.append(min(tries, key=unevenness))
    return patterns
