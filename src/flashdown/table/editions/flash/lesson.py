"""The guided round of Flash."""

from typing import Final

from flashdown.rules.formats.position import Position
from flashdown.rules.options import Rules
from flashdown.table.modes.guided import SPARE_CARDS, Lesson

LESSON: Final = Lesson(
    Position(
        Rules("flash", target=0, turn_seconds=20),
        hands=("r5 g7 g4", "b5 wild-draw4"),
        draw=f"b8 y1 b-slap y3 r6 {SPARE_CARDS}",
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
)
