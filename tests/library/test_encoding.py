"""The environments' encoding, which remembers and reuses what it can, against one that is written plainly."""

from random import Random

import numpy as np
import pytest

from flashdown import Draw, Rules, rl
from flashdown.rules import events
from flashdown.rules.cards import COLORS, in_order
from flashdown.rules.editions import EDITIONS, edition_named


def drew_on(view):
    """Each seat and colour that it drew on, and has since neither played nor taken a penalty."""
    pairs, color = set(), COLORS[0]
    for event in view.history:
        match event:
            case events.Turned():
                color = event.card.color or color
            case events.Named():
                color = event.color
            case events.Played():
                color = event.card.color or event.color or color
                pairs.discard((event.seat, event.card.color))
            case events.Took(cause="choice") | events.Took(cause="launch", count=0):
                pairs.add((event.seat, color))
            case events.Took(cause="hit", count=0):
                pass
            case events.Took():
                pairs = {pair for pair in pairs if pair[0] != event.seat}
            case events.HandsMoved():
                pairs = set()
    return pairs


def plainly(view):
    rules, players, lacks, discards = view.rules, len(view.counts), drew_on(view), view.discards
    faces = dict.fromkeys(in_order(rules.deck))
    seats = [(view.seat + step) % players for step in range(players)]
    phases = ["turn", "drawn", "answering", "naming", "pressing", "racing", "over"]
    phases += ["owing"] * (rules.edition == "attack") + ["run"] * rules.multiples
    return [
        *[view.hand.count(face) for face in faces],
        *[face is view.top for face in faces],
        *[discards.count(face) for face in faces],
        *[color == view.color for color in COLORS],
        *[phase == view.phase for phase in phases],
        *[view.partner_hand.count(face) for face in faces if rules.partners],
        *[view.counts[seat] for seat in seats],
        *[seat == view.turn for seat in seats],
        *[seat == view.open_seat for seat in seats],
        *[min(view.scores[seat] // 10, 127) for seat in seats],
        *[(seat, color) in lacks for seat in seats for color in COLORS],
        *[view.direction < 0, view.stack, view.draw_count],
    ]


def tables(edition):
    """The standard game, each switch flipped alone, and all that are off switched on."""
    standard = Rules(edition)
    values = {option: getattr(standard, option) for option in edition_named(edition).options}
    switches = {option: value for option, value in values.items() if isinstance(value, bool)}
    return [{}, *({option: not value} for option, value in switches.items()), dict.fromkeys(switches, True)]


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_observation_is_the_plain_encoding_of_the_seats_view(edition):
    for seed, options in enumerate(tables(edition)):
        players, random = 4 if options.get("partners") else 2 + seed % 4, Random(seed)
        env = rl.env(Rules(edition, target=100, **options), players, manual=bool(seed % 2))
        env.reset(seed)
        for _ in range(200):
            seat = random.choice([env.match.asking, random.randrange(players)])  # Some fall behind.
            seen, view = env.observe(env.possible_agents[seat]), env.match.view(seat)
            assert seen["observation"].tolist() == plainly(view), options
            assert set(np.flatnonzero(seen["action_mask"])) == set(map(env.action_of, view.legal))
            if moves := env.match.legal_moves:
                env.step(env.action_of(random.choice([m for m in moves if type(m) is not Draw] or moves)))
            else:
                env.reset()
