from random import Random

from flashdown.bots.levels import make_bot
from flashdown.rules.chance import RandomChance
from flashdown.rules.formats.notation import parse_move, spell_action
from flashdown.rules.formats.position import Position
from flashdown.rules.moves import Race
from flashdown.rules.options import Rules
from flashdown.rules.phases import Racing
from flashdown.rules.play.dealing import deal, start_round


def play_round(rules, levels, random):
    """Plays a round with no clock and evenly lost races, and returns the seat that went out."""
    chance = RandomChance(random)
    bots = [make_bot(level, random) for level in levels]
    round_ = start_round(deal(rules, [0] * len(levels), 0, chance), chance)
    while not round_.score:
        if isinstance(round_.phase, Racing):
            racers = round_.phase.racers
            round_.apply(Race(tuple(zip(racers, random.sample(range(200, 900), len(racers)), strict=True))))
        else:
            view = round_.view(round_.turn)
            move = bots[round_.turn].choose(view)
            assert move in view.legal
            round_.apply(move)
    return round_.score.out


def choices(level, hands, moves=(), draw="y8 y8 y8 y8", top="r5", edition="showdown", **options):
    """All that the bot whose turn it is does at a position, over many tries."""
    random = Random(1)
    round_ = start_round(Position(Rules(edition, **options), hands, draw, top), RandomChance(random))
    for move in moves:
        round_.apply(parse_move(move))
    return {spell_action(make_bot(level, random).choose(round_.view(round_.turn))) for _ in range(100)}
