"""The bots by name, and how quick and attentive each is. Three of them can be seated at a table."""

from collections.abc import Callable
from random import Random
from typing import Final, Literal, SupportsIndex, get_args

from msgspec import Struct

from flashdown.bots.hard import HardBot
from flashdown.bots.players import Bot, EasyBot, NormalBot, RandomBot
from flashdown.rules.chance import seeded
from flashdown.rules.formats.user_values import check_choice, tidy
from flashdown.rules.play.reflexes import reaction_time

Level = Literal["easy", "normal", "hard"]
LEVELS: Final[tuple[Level, ...]] = get_args(Level)

BOTS: Final[dict[str, Callable[[Random], Bot]]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
}


class BotProfile(Struct, frozen=True):
    """The human side of a bot. Times are in milliseconds."""

    thinking: int
    reflex: int
    false_starts: float  # The share of its duels.
    memory: float  # How often it calls UNO in time.
    alertness: float  # How often it catches a player who did not.

    def thinking_time(self, random: Random) -> int:
        return round(self.thinking * random.uniform(0.8, 1.2))

    def reaction_time(self, random: Random) -> int:
        return reaction_time(self.reflex, random)


PROFILES: Final[dict[Level, BotProfile]] = {
    "easy": BotProfile(thinking=1300, reflex=600, false_starts=0.05, memory=0.6, alertness=0.35),
    "normal": BotProfile(thinking=1050, reflex=420, false_starts=0.03, memory=0.85, alertness=0.7),
    "hard": BotProfile(thinking=850, reflex=300, false_starts=0.02, memory=0.97, alertness=0.95),
}
# The bot of a guided round never calls or catches, and it is slow enough for a small child to beat.
COACH: Final = BotProfile(thinking=1900, reflex=1600, false_starts=0, memory=0, alertness=0)


def make_bot(level: str, seed: SupportsIndex | Random | None = None) -> Bot:
    """`random`, `easy`, `normal` or `hard`. Each seat needs its own, since a bot may remember."""
    check_choice("level", {"level": tidy(level)}, tuple(BOTS))
    return BOTS[tidy(level)](seed if isinstance(seed, Random) else seeded(seed))
