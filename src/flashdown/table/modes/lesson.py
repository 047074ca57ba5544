"""A guided round: a set position, and the one move that comes next at each step.

The learner has seat 0. The coach's moves are in the script too, and so are the unit's picks.
"""

from typing import Final

from msgspec import Struct

from flashdown.rules.formats.notation import spell_move
from flashdown.rules.formats.position import Position
from flashdown.rules.moves import Move, Race
from flashdown.table.protocol.settings import Settings

LEARNER: Final = 0
SPARE_CARDS: Final = "y9 r1 b2 y6 r8 g1 y4 b6 r9 g8 y2 b7"


class Lesson(Struct, frozen=True):
    position: Position
    steps: tuple[tuple[str, str], ...]  # A move, and the catalogue's name for what is said before it.

    @property
    def settings(self) -> Settings:
        return Settings(self.position.rules, idle_seconds=0)

    def expects(self, step: int, move: Move) -> bool:
        if not isinstance(move, Race):
            return spell_move(move) == self.steps[step][0]
        return self.steps[step][0] == "race"
