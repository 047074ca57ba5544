"""Classic: play goes round the table, and no card starts a race."""

from typing import Final

from flashdown.rules.cards import cards, in_every_color
from flashdown.rules.edition import Edition
from flashdown.rules.options import FAMILY, HOUSE_RULES, PARTY, SCORING, TURN_ORDER_RULES
from flashdown.rules.play.turn_order import TurnRound

EDITION: Final = Edition(
    round=TurnRound,
    cards=(
        *in_every_color("0"),
        *in_every_color("1 2 3 4 5 6 7 8 9 -draw2 -reverse -skip") * 2,
        *cards("wild wild-draw4") * 4,
    ),
    options=(*HOUSE_RULES, *TURN_ORDER_RULES, *SCORING),
    presets={"family": FAMILY, "party": PARTY | {"draw_to_match": True}},
    examples=tuple(cards("r-draw2 b-skip g-reverse wild wild-draw4")),
)
