"""Counts the rounds of a contest. Entrants are numbered in the order of the plan."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct, field

from flashdown.lab.tournament.ratings import Win


class Forfeit(Struct, frozen=True):
    entrant: int
    cause: str
    seating: int | None = None  # None if it failed to load before the contest began.
    round: int = 0
    seat: int = 0
    record: str | None = None  # The round, just before the bot was asked.


class Tally(Struct):
    rounds: Counter[int] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    went_out: Counter[int] = field(default_factory=Counter)  # The wins that were played to the end.
    forfeited: Counter[int] = field(default_factory=Counter)
    outcomes: Counter[Win] = field(default_factory=Counter)
    forfeits: list[Forfeit] = []

    def count_round(self, table: Collection[int], forfeited: Collection[int], out: int | None) -> None:
        """Whoever went out beats the others who stayed, and all who stayed beat all who forfeited."""
        stayed = tuple(sorted(each for each in table if each not in forfeited))
        self.rounds.update(table)
        self.forfeited.update(forfeited)
        self.outcomes.update((one, (one, other)) for one in stayed for other in forfeited)
        if len(stayed) == 1:
            self.wins[stayed[0]] += 1
        elif out is not None and out in stayed:
            self.wins[out] += 1
            self.went_out[out] += 1
            self.outcomes[out, stayed] += 1

    def add(self, other: "Tally") -> None:
        self.rounds.update(other.rounds)
        self.wins.update(other.wins)
        self.went_out.update(other.went_out)
        self.forfeited.update(other.forfeited)
        self.outcomes.update(other.outcomes)
        self.forfeits += other.forfeits

    def first_forfeit(self, entrant: int) -> Forfeit | None:
        return next((each for each in self.forfeits if each.entrant == entrant), None)
