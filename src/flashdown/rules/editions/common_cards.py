"""The kinds of card that editions share. An edition's own are in its module."""

from typing import Final

from flashdown.rules.cards import Advice, CardKind, define

NUMBERS: Final = tuple(
    define(
        CardKind(symbol=str(number), points=number, mark=str(number), rank=number, advice=Advice("number"))
    )
    for number in range(10)
)
SWAP: Final = NUMBERS[7]  # These two move hands, under `seven_zero`.
ROTATE: Final = NUMBERS[0]

SKIP: Final = define(
    CardKind(symbol="skip", points=20, mark="⊘", rank=20, draws=0, advice=Advice("skip", stops=True))
)
REVERSE: Final = define(CardKind(symbol="reverse", points=20, mark="⇄", rank=21, advice=Advice("reverse")))
DRAW_TWO: Final = define(
    CardKind(
        symbol="draw2",
        points=20,
        mark="+2",
        rank=22,
        draws=2,
        cause="draw2",
        advice=Advice("draw2", stops=True),
    )
)
WILD: Final = define(CardKind(symbol="wild", points=50, mark="W", wild=True, rank=30, advice=Advice("wild")))
WILD_DRAW_FOUR: Final = define(
    CardKind(
        symbol="wild-draw4",
        points=50,
        mark="+4",
        wild=True,
        rank=99,
        draws=4,
        cause="draw4",
        may_start=False,
        advice=Advice("wild-draw4", stops=True),
    )
)

# Cards that a house rule adds.

define(
    CardKind(
        symbol="wild-shuffle",
        points=40,
        mark="W⇵",
        wild=True,
        option="shuffle_hands",
        copies=2,
        may_start=False,
        effect=lambda round_, play: round_.redeal_hands(play),
        advice=Advice("wild", cards_left=lambda view, _: (sum(view.counts) - 1) // len(view.counts)),
    )
)
