"""The human side of a bot: how quick and how attentive it is. Times are in milliseconds."""

from random import Random

from msgspec import Struct

from flashdown.rules.play.reflexes import reaction_time


class BotProfile(Struct, frozen=True):
    thinking: int
    reflex: int
    false_starts: float  # The share of its duels.
    memory: float  # How often it calls UNO in time.
    alertness: float  # How often it catches a player who did not.

    def thinking_time(self, random: Random) -> int:
        return round(self.thinking * random.uniform(0.8, 1.2))

    def reaction_time(self, random: Random) -> int:
        return reaction_time(self.reflex, random)
