"""What was asked for."""

from msgspec import Struct

from flashdown.lab.tournament.bot_process import BotLimits
from flashdown.lab.tournament.entrants import Entrant
from flashdown.rules.options import Rules


class Plan(Struct, frozen=True):
    rules: Rules
    entrants: tuple[Entrant, ...]
    seats: int
    rounds: int  # For each seating.
    seed: int
    limits: BotLimits

    @property
    def sides(self) -> int:
        """The entrants at a table. With partners, each plays both seats of a pair."""
        return self.seats // 2 if self.rules.partners else self.seats
