"""The deal of the day: the same cards for everyone on a date."""

import re
from collections.abc import Sequence
from hashlib import sha256
from random import Random
from typing import Final

from flashdown.bots.levels import Level
from flashdown.rules.cards import Card
from flashdown.rules.chance import Chance
from flashdown.rules.editions import EditionName
from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.table.outbox import Outbox
from flashdown.table.play.card_game import CardGame
from flashdown.table.play.mode import Mode
from flashdown.table.protocol.settings import Settings, form_of

DAILY_BOTS: Final[tuple[Level, ...]] = ("normal", "normal")
_DATE: Final = re.compile(r"([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})")


def check_date(date: str) -> None:
    """By hand, since `datetime` would add to the exported app's download."""
    if found := _DATE.fullmatch(date):
        year, month, day = map(int, found.groups())
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        if 1 <= day <= (31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1]:
            return
    raise IllegalMoveError(Refusal("no_such_day"))


def daily_settings(edition: EditionName) -> Settings:
    """One round of the standard rules, at the relaxed pace."""
    return Settings(Rules(edition, target=0)).with_options(form_of(edition).paces["relaxed"])


class DailyMode(Mode):
    def __init__(self, date: str) -> None:
        self._date = date

    def new_game(self, random: Random, outbox: Outbox) -> CardGame:
        return _DailyGame(self._date, random, outbox)


class _DailyGame(CardGame):
    """Only its first deal is the day's."""

    def __init__(self, date: str, random: Random, outbox: Outbox) -> None:
        super().__init__(random, outbox)
        self._date = date

    @property
    def daily(self) -> str | None:
        return self._date if self._chronicle.deals == 1 and self.stage != "lobby" else None

    def _chance_for_deal(self, rules: Rules) -> Chance:
        return self._source if self._chronicle.deals else DailyChance(self._date, rules.edition)


class DailyChance:
    """It comes from a hash, since Python does not promise that a seed shuffles alike in every version."""

    def __init__(self, date: str, edition: EditionName) -> None:
        self._seed = f"{date} {edition}"
        self._drawn = 0

    def shuffle(self, pile: Sequence[Card]) -> list[Card]:
        return sorted(sorted(pile, key=lambda card: card.name), key=lambda _: self._number())

    def pick(self, seats: Sequence[int]) -> int:
        return seats[self._number() % len(seats)]

    def roll(self, odds: Sequence[int]) -> int:
        return self.pick([number for number, times in enumerate(odds) for _ in range(times)])

    def _number(self) -> int:
        self._drawn += 1
        return int.from_bytes(sha256(f"{self._seed} {self._drawn}".encode()).digest())
