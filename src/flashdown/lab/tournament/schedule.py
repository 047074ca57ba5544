"""Who meets whom. Every entrant has every place at the table equally often."""

from collections import Counter
from itertools import combinations, permutations
from math import comb
from random import Random
from typing import Final

MOST_SEATINGS: Final = 40  # For each entrant.
_TRIES: Final = 200

Seating = tuple[int, ...]  # Entrants' numbers, in their order round the table.


def schedule(entrants: int, sides: int) -> list[Seating]:
    """Every possible table if there are few, and otherwise an even choice of them."""
    orders = sides if sides == 2 else 2 * sides
    if comb(entrants - 1, sides - 1) * orders <= MOST_SEATINGS:
        return [seating for table in combinations(range(entrants), sides) for seating in _turned(table)]
    # A pattern that is moved along the list of entrants puts each of them in each place once.
    return [
        tuple((first + step) % entrants for step in way)
        for pattern in _patterns(entrants, sides)
        for first in range(entrants)
        for way in (pattern, pattern[::-1])
    ]


def _turned(table: Seating) -> list[Seating]:
    """Mirrored too, since it matters who plays before whom."""
    turns = (way[shift:] + way[:shift] for way in (table, table[::-1]) for shift in range(len(table)))
    return list(dict.fromkeys(turns))


def _patterns(entrants: int, sides: int) -> list[Seating]:
    """Two entrants meet as often as the gap between them comes up, so the gaps are kept even."""
    luck = Random(0)  # Not the contest's seed, which must not show in anything that a bot is told.
    patterns = [tuple(range(sides))]  # This one links everyone to everyone, through their rivals.

    def unevenness(pattern: Seating) -> int:
        pairs = (pair for each in (*patterns, pattern) for pair in permutations(each, 2))
        return sum(count**2 for count in Counter((one - other) % entrants for one, other in pairs).values())

    while len(patterns) < MOST_SEATINGS // (2 * sides):
        tries = [tuple(luck.sample(range(entrants), sides)) for _ in range(_TRIES)]
        patterns.append(min(tries, key=unevenness))
    return patterns
