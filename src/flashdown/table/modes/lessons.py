"""The guided rounds: a set position, and the one move that comes next at each step.

The learner has seat 0. The coach's moves are in the script too, and so are the unit's picks.
"""

from typing import Final

from msgspec import Struct

from flashdown.rules.moves import Move, Race
from flashdown.rules.notation import spell_move
from flashdown.rules.options import Edition, Rules
from flashdown.rules.position import Position
from flashdown.table.protocol.settings import Settings

LEARNER: Final = 0
_SPARE: Final = "y9 r1 b2 y6 r8 g1 y4 b6 r9 g8 y2 b7"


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


LESSONS: Final[dict[Edition, Lesson]] = {
    "flash": Lesson(
        Position(
            Rules("flash", target=0, turn_seconds=20),
            hands=("r5 g7 g4", "b5 wild-draw4"),
            draw=f"b8 y1 b-slap y3 r6 {_SPARE}",
            discard="r2",
            picks=(1, 0, 1, 0, 0),
        ),
        (
            ("0 play r5", "match"),
            ("0 press", "press"),
            ("1 play b5", "picked"),
            ("0 catch 1", "catch"),
            ("1 press", "caught"),
            ("0 draw", "draw"),
            ("0 play b-slap", "slap_card"),
            ("0 slap", "slap"),
            ("race", "slap_race"),
            ("1 press", "won"),
            ("1 play wild-draw4 green", "won"),
            ("1 press", "draw_four"),
            ("0 challenge", "challenge"),
            ("0 uno", "call"),
            ("0 play g7", "called"),
            ("0 press", "press_again"),
            ("0 play g4", "picked_again"),
        ),
    ),
    "showdown": Lesson(
        Position(
            Rules("showdown", target=0),
            hands=("r5 g7 g4", "b5 wild-draw4"),
            draw=f"b8 g2 b3x1 y3 {_SPARE}",
            discard="r2",
        ),
        (
            ("0 play r5", "match"),
            ("1 play b5", "next"),
            ("0 catch 1", "catch"),
            ("0 draw", "caught_draw"),
            ("0 play b3x1", "duel_card"),
            ("race", "duel"),
            ("1 play wild-draw4 green", "won"),
            ("0 challenge", "challenge"),
            ("0 uno", "call"),
            ("0 play g7", "called"),
            ("1 play g2", "safe"),
            ("0 play g4", "last"),
        ),
    ),
}
