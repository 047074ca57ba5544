"""What is hardest to fit on a screen: the longest language, the biggest hands and the fullest table."""

from tests.test_languages import WHOLE, entries_of

CATALOGUES = {language: entries_of(language) for language in WHOLE}
LONGEST = "fr"  # Not worked out, or a small edit to German would change the language of many tests.

RED = "r0 r1 r1 r2 r2 r3 r3 r4 r4 r5 r6 r6 r7 r7 r8 r8 r9 r9 r-skip r-skip r-draw2 r-draw2"
MIXED = "r1 r2 r-skip y0 y1 y2 y3 y4 y5 y6 y7 g1 g2 g3 g4 g5 g6 g7 b1 b2 b3 b4"
OTHERS = {f"Wolfgang-Maria {number}": "g1 g2 g3 g4 g6 g7 g8 g9 b1 b2 b3 b4" for number in range(1, 10)}
SCORES = tuple(range(390, 490, 10))
