"""Showdown: play goes round the table, and a card with an icon starts a duel."""

from typing import Final

from flashdown.rules.cards import Advice, CardKind, cards, define, in_every_color
from flashdown.rules.edition import Edition
from flashdown.rules.options import FAMILY, HOUSE_RULES, PARTY, SCORING, TURN_ORDER_RULES
from flashdown.rules.play.turn_order import TurnRound
from flashdown.rules.race import STAKED_RACE

define(
    CardKind(
        symbol="wild-showdown", points=40, mark="W↯", wild=True, asks="duel", advice=Advice("wild-showdown")
    )
)

_ICONS: Final = "1x1 3x1 5x2 7x2 9x3"  # In each colour: the number, and the stake of its icon.

EDITION: Final = Edition(
    round=TurnRound,
    cards=(
        *in_every_color(f"0 1 3 5 7 9 {_ICONS}"),
        *in_every_color("2 4 6 8 -draw2 -reverse -skip") * 2,
        *cards("wild wild-draw4 wild-showdown") * 4,
    ),
    options=(*HOUSE_RULES, *TURN_ORDER_RULES, "max_stake", *SCORING),
    presets={"family": FAMILY, "party": PARTY},  # Drawing until a card fits would drag a round out.
    examples=tuple(cards("y7x2 r-draw2 b-skip g-reverse wild wild-draw4 wild-showdown")),
    headline=True,
    race=STAKED_RACE,
)
