"""Short ways to set up a position and see where its moves lead."""

from random import Random

from flashdown.rules.chance import RandomChance
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.formats.position import read_position
from flashdown.rules.formats.referee import referee
from flashdown.rules.play.dealing import scripted, start_round


def seeded(seed=0):
    return RandomChance(Random(seed))


def position(edition="showdown", hand="r1 r2 r3", options=None, **keys):
    """Three seats, a red 7 on the table and yellow cards to draw, unless `keys` say otherwise."""
    return {
        "rules": {"edition": edition, **(options or {})},
        "hands": [hand, "g1 g2 g3", "b1 b2 b3"],
        "draw": "y1 y2 y3 y4 y5 y6 y8 y9",
        "discard": "r7",
    } | keys


def ruling(typed):
    return referee(read_position(typed), seeded())


def round_after(typed):
    """The round after the position's moves, which must all be legal."""
    start = read_position(typed)
    round_ = start_round(start, scripted(start, then=seeded()))
    for move in start.moves:
        round_.apply(parse_move(move))
    return round_
