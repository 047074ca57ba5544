"""The guided round of Showdown."""

from typing import Final

from flashdown.rules.formats.position import Position
from flashdown.rules.options import Rules
from flashdown.table.modes.guided import SPARE_CARDS, Lesson

LESSON: Final = Lesson(
    Position(
        Rules("showdown", target=0),
        hands=("r5 g7 g4", "b5 wild-draw4"),
        draw=f"b8 g2 b3x1 y3 {SPARE_CARDS}",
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
)
