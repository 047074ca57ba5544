"""The cards of a deck as slots, each with the cards that may be in it, and a random way to fill them.

A set of cards is an integer with a bit for each card of the deck, so that twins are told apart.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random

from flashdown.rules.cards import Card


class Slot:
    """A card in a hand or a pile."""

    __slots__ = ("may_be",)

    def __init__(self, may_be: int) -> None:
        self.may_be = may_be


class ContradictionError(ValueError):
    """No way to lay out the deck agrees with what is known."""


class Deck:
    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.all = (1 << len(cards)) - 1
        self.copies: dict[Card, int] = defaultdict(int)
        for place, card in enumerate(cards):
            self.copies[card] |= 1 << place

    def where(self, test: Callable[[Card], bool]) -> int:
        return sum([copies for card, copies in self.copies.items() if test(card)])

    def card_in(self, slot: Slot) -> Card:
        return self.cards[slot.may_be.bit_length() - 1]


def single_out(slots: Iterable[Slot], wanted: int) -> Slot:
    """One of the slots holds one of these cards. Returns the slot that stands for it from now on.

    It may really have been another of them, so those others may now hold whatever this one could.
    """
    fitting = [slot for slot in slots if slot.may_be & wanted]
    if not fitting:
        raise ContradictionError
    if sure := [slot for slot in fitting if not slot.may_be & ~wanted]:
        return sure[0]
    chosen = min(fitting, key=lambda slot: slot.may_be.bit_count())
    before, found = chosen.may_be, 0
    for slot in fitting:
        found |= slot.may_be & wanted
        slot.may_be |= before
    chosen.may_be = found
    return chosen


def fill(slots: Sequence[Slot], size: int, random: Random) -> dict[Slot, int]:
    """Gives each slot the place of a card of its own. Those with the least choice go first."""
    alike: defaultdict[int, list[Slot]] = defaultdict(list)
    for slot in slots:
        alike[slot.may_be].append(slot)
    holders: dict[int, Slot] = {}
    free = set(range(size))
    for may_be in sorted(alike, key=int.bit_count):
        if may_be.bit_count() == 1:
            choices = [may_be.bit_length() - 1] if may_be.bit_length() - 1 in free else []
        else:
            choices = sorted([place for place in free if may_be >> place & 1], key=lambda _: random.random())
        for slot in alike[may_be]:
            if choices:
                holders[place := choices.pop()] = slot
                free.remove(place)
            elif not _make_room(slot, holders, free, random.sample(range(size), size), set()):
                raise ContradictionError
    return {slot: place for place, slot in holders.items()}


def _make_room(
    slot: Slot, holders: dict[int, Slot], free: set[int], order: list[int], tried: set[int]
) -> bool:
    """Takes a card from a slot that can do with another."""
    for place in order:
        if slot.may_be >> place & 1 and place not in tried:
            tried.add(place)
            if place in free or _make_room(holders[place], holders, free, order, tried):
                holders[place] = slot
                free.discard(place)
                return True
    return False
