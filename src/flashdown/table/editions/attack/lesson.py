"""The guided round of Attack."""

from typing import Final

from flashdown.rules.formats.position import Position
from flashdown.rules.options import Rules
from flashdown.table.modes.guided import SPARE_CARDS, Lesson

LESSON: Final = Lesson(
    Position(
        Rules("attack", target=0),
        hands=("r5 g7 g4 g-discard-all", "y5 y-hit2 wild b8"),
        draw=f"g2 g9 g1 {SPARE_CARDS}",
        discard="r2",
        shots=(0, 0, 3, 4, 0),
    ),
    (
        ("0 play r5", "match"),
        ("1 play y5", "next"),
        ("0 draw", "launch"),
        ("1 play y-hit2", "click"),
        ("0 draw", "hit"),
        ("0 draw", "hit_again"),
        ("1 play wild green", "spray"),
        ("0 catch 1", "catch"),
        ("0 play g-discard-all", "discard_all"),
    ),
)
