"""Seats in pairs. Partners sit opposite each other, so a change of seats must not split the other pairs.

A *filler* is a bot that keeps a seat from being empty, and gives way to whoever comes next.
"""

from collections.abc import Callable
from random import Random

from flashdown.rules.options import FEWEST_IN_PAIRS
from flashdown.table.people.player import Player


def fill(seats: list[Player], filler: Callable[[], Player]) -> None:
    while len(seats) % 2 or len(seats) < FEWEST_IN_PAIRS:
        seats.append(filler())


def add(seats: list[Player], player: Player, filler: Callable[[], Player]) -> None:
    if giving_way := next((each for each in seats if each.filler), None):
        seats[seats.index(giving_way)] = player
    else:
        seats.insert(len(seats) // 2, player)
        seats.append(filler())


def take_out(seats: list[Player], player: Player, filler: Callable[[], Player]) -> None:
    """Two who are each left with a filler become a pair, if there are players enough."""
    seats[seats.index(player)] = filler()
    fillers = [each for each in seats if each.filler]
    if len(fillers) >= 2 and len(seats) > FEWEST_IN_PAIRS:
        pair(seats, *fillers[:2])
        seats[:] = [each for each in seats if each not in fillers[:2]]


def pair(seats: list[Player], one: Player, other: Player) -> None:
    """Their old partners become a pair too."""
    opposite, place = _opposite(seats, one), seats.index(other)
    seats[opposite], seats[place] = other, seats[opposite]


def shuffle(seats: list[Player], random: Random) -> None:
    """Shuffles until the pairs differ, or the button would seem broken."""
    before = _partners(seats)
    while _partners(seats) == before:
        random.shuffle(seats)


def _partners(seats: list[Player]) -> dict[Player, Player]:
    return {each: seats[_opposite(seats, each)] for each in seats}


def _opposite(seats: list[Player], player: Player) -> int:
    return (seats.index(player) + len(seats) // 2) % len(seats)
