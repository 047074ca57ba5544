"""What a seat is shown. That it is shown nothing more is in test_properties."""

import pickle
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import card, in_order, spell
from flashdown.rules.editions import EDITIONS
from flashdown.rules.options import RULE_FIELDS, Rules
from tests.rules.helpers import position, round_after
from tests.rules.random_play import RandomGame

SWITCHES = [name for name, each in RULE_FIELDS.items() if type(each.default) is bool]


def shown(round_, kind):
    """The cards in the one event of that kind, for each seat and then a watcher."""
    found = [event for seat in (0, 1, 2, None) for event in round_.view(seat).history if type(event) is kind]
    return [event.cards and spell(event.cards) for event in found]


def test_only_the_challenger_sees_the_hand_and_as_it_was_before_a_catch():
    moves = ["0 play wild-draw4 green", "2 catch 0", "1 challenge"]
    round_ = round_after(position(hand="wild-draw4 g9", moves=moves))
    assert shown(round_, events.Challenged) == [None, "g9", None, None]


def test_only_the_drawer_sees_a_drawn_card():
    assert shown(round_after(position(moves=["0 draw"])), events.Took) == ["y1", None, None, None]


def test_a_seat_sees_its_own_sorted_hand_and_a_watcher_none():
    round_ = round_after(position(hand="wild b2 r-skip r3"))
    seat, watcher = round_.view(0), round_.view(None)
    assert (spell(seat.hand), seat.would_bluff) == ("r3 r-skip b2 wild", True)
    assert (watcher.hand, watcher.legal, watcher.would_bluff, watcher.counts) == ((), (), False, (4, 3, 3))
    assert not round_.view(1).would_bluff


def hidden_from(round_, seat):
    """The cards that are truly out of the seat's sight."""
    hands = [hand for other, hand in enumerate(round_.hands) if other not in (seat, round_.partner_of(seat))]
    piles = (*hands, round_.piles.draw, getattr(round_.phase, "stake", ()))
    return [each for pile in piles for each in pile]


@pytest.mark.parametrize("edition", EDITIONS)
def test_discards_and_unseen_are_the_true_ones_and_stay_so_in_a_kept_view(edition):
    happened = set()
    for seed in range(24):
        random = Random(seed)
        rules = Rules(edition, hand_size=10, **{name: random.random() < 0.5 for name in SWITCHES})
        game, kept = RandomGame(rules, random.choice([2, 3, 10]), seed % 3 == 0, seed), []
        left_out = Counter(game.round.rules.deck)  # Of a short game. No seat can tell which they are.
        left_out.subtract([*hidden_from(game.round, None), *game.round.piles.discard])
        for round_ in game.steps(120):
            seat = random.choice([None, *round_.seats])
            unseen = Counter(hidden_from(round_, seat))
            unseen.update(left_out)
            kept.append((round_.view(seat), tuple(round_.piles.discard), in_order(unseen.elements())))
        for view, discards, unseen in kept:
            assert (view.discards, view.unseen) == (discards, unseen), game
        happened |= set(map(type, game.round.history))
    assert happened >= {events.Reshuffled, events.Challenged if edition != "attack" else events.Shed}


def test_a_positions_discards_are_seen_until_they_are_reshuffled():
    start = position(hand="r1 g9", draw="", discard="b0 y0 r7")
    view = round_after(start | {"moves": ["0 play r1"]}).view(None)
    for each in (view, pickle.loads(pickle.dumps(view)), replace(view, history=tuple(view.history))):
        assert spell(each.discards) == "b0 y0 r7 r1"
        assert card("b0") not in each.unseen
    view = round_after(start | {"moves": ["0 play r1", "1 draw"]}).view(None)
    assert spell(view.discards) == "r1"
    assert card("b0") in view.unseen


def test_a_card_that_could_not_start_the_pile_is_unseen_again():
    view = round_after(position("classic", draw="wild-draw4 y1", discard="")).view(0)
    assert (spell(view.discards), view.unseen.count(card("wild-draw4"))) == ("y1", 4)
