"""The classic game: Showdown without the cards that start duels."""

from flashdown.rules.cards import cards, in_every_color
from flashdown.rules.showdown import ShowdownRound


class ClassicRound(ShowdownRound):
    deck = (
        *in_every_color("0"),
        *in_every_color("1 2 3 4 5 6 7 8 9 -draw2 -reverse -skip") * 2,
        *cards("wild wild-draw4") * 4,
    )
