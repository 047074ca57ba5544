"""What a position cannot show: the decks, the dealer, the deal, and that chance is even."""

from collections import Counter
from itertools import permutations, product

import pytest

from flashdown.rules.cards import cards, spell
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.editions.attack import ODDS
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.formats.position import read_position
from flashdown.rules.moves import Timeout
from flashdown.rules.options import Rules, deck_of
from flashdown.rules.play.dealing import deal, next_dealer, start_round
from tests.rules.helpers import position, seeded

FLASH_RED = "r0 r1 r1 r2 r2 r3 r3 r4 r4 r5 r5 r6 r6 r7 r7 r8 r8 r9 r9 r-slap r-slap"
SHOWDOWN_RED = "r0 r1 r1x1 r2 r2 r3 r3x1 r4 r4 r5 r5x2 r6 r6 r7 r7x2 r8 r8 r9 r9x3 r-reverse r-reverse"


class Stacked:
    """Each shuffle puts the next given cards on top. Every pick is the last seat."""

    def __init__(self, *tops):
        self.tops = list(tops)

    def shuffle(self, pile):
        top = cards(self.tops.pop(0))
        return [*top, *(Counter(pile) - Counter(top)).elements()]

    def pick(self, seats):
        return seats[-1]


def assert_even(outcomes, possible):
    """Pearson's test, with a bound that even chance passes in more than 999 seeds of 1,000."""
    counts, possible = Counter(outcomes), list(possible)
    assert set(counts) == set(possible)
    expected, freedom = counts.total() / len(possible), len(possible) - 1
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert chi_squared < freedom + 5 * (2 * freedom) ** 0.5 + 4


@pytest.mark.parametrize(
    ("edition", "red", "wilds", "size"),
    [
        ("flash", FLASH_RED, "wild wild-draw4", 108),
        ("showdown", SHOWDOWN_RED, "wild wild-draw4 wild-showdown", 112),
    ],
)
def test_the_deck_card_by_card(edition, red, wilds, size):
    suit = f"{red} r-draw2 r-draw2 r-skip r-skip".split()
    expected = [color + name[1:] for color in "rygb" for name in suit] + wilds.split() * 4
    assert len(expected) == size
    assert Counter(card.name for card in edition_named(edition).cards) == Counter(expected)


def test_attacks_deck_card_by_card():
    suit = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "-skip", "-reverse", "-hit2"] * 2 + [
        "-discard-all",
        "-trade",
    ]
    expected = [color + name for color in "rygb" for name in suit] + ["wild"] * 4
    expected += ["wild-all-hit", "wild-hit-fire"] * 2
    assert len(expected) == 112
    assert Counter(card.name for card in edition_named("attack").cards) == Counter(expected)


@pytest.mark.parametrize("edition", EDITIONS)
def test_shuffle_hands_adds_two_cards_to_any_deck(edition):
    plain, added = (Counter(deck_of(Rules(edition, shuffle_hands=on))) for on in (False, True))
    assert (added - plain, plain - added) == (Counter(cards("wild-shuffle wild-shuffle")), Counter())


def test_the_launcher_keeps_to_its_odds():
    chance, presses = seeded(), 20_000
    shots = Counter(chance.roll(ODDS) for _ in range(presses))
    for count, percent in enumerate([65, 5, 8, 8, 6, 4, 2, 1, 1]):
        assert shots.pop(count) / presses == pytest.approx(percent / 100, abs=0.008)
    assert not shots


def test_what_each_card_scores():
    scored = "r0 y1 g7 b9x3 r-draw2 y-skip g-reverse b-slap wild-showdown wild wild-draw4"
    assert [card.points for card in cards(scored)] == [0, 1, 7, 9, 20, 20, 20, 20, 40, 50, 50]


@pytest.mark.parametrize(
    ("turned", "dealer"),
    [
        (["r3 g9 b5"], 1),
        (["wild r-skip b1"], 2),
        (["r9x3 g8 b7x2"], 0),
        (["r2 g8 b8", "r1 r4"], 2),
        (["r8 g2 b8", "r5 g5x2", "y6 wild-draw4"], 0),
        (["r0 wild g-draw2", "r1 r3 r2"], 1),
    ],
)
def test_the_highest_number_deals_and_only_those_who_tie_turn_up_again(turned, dealer):
    chance = Stacked(*turned)
    assert next_dealer(Rules("showdown"), 3, None, chance) == dealer
    assert chance.tops == []


def test_the_deal_moves_left_without_chance():
    assert [next_dealer(Rules("flash"), 3, dealer, Stacked()) for dealer in range(3)] == [1, 2, 0]


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("edition", EDITIONS)
def test_everyone_gets_seven_cards_of_the_whole_deck(edition, players):
    scores = list(range(players))
    round_ = start_round(deal(Rules(edition), scores, 0, Stacked("r1")), seeded())
    dealt = deal(Rules(edition), scores, 0, seeded(players))
    assert [len(cards(hand)) for hand in dealt.hands] == [7] * players
    assert Counter(cards(" ".join([*dealt.hands, dealt.draw]))) == Counter(edition_named(edition).cards)
    assert list(round_.scores) == scores
    assert len(round_.piles.discard) == 1


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    top = " ".join(f"r{number} g{number} b{number}" for number in range(1, 8))
    dealt = deal(Rules("showdown"), [0, 0, 0], 1, Stacked(f"{top} y4"))
    assert dealt.hands == ("g1 g2 g3 g4 g5 g6 g7", "b1 b2 b3 b4 b5 b6 b7", "r1 r2 r3 r4 r5 r6 r7")
    assert start_round(dealt, seeded()).top.name == "y4"


def test_showdown_starts_clockwise_at_the_dealers_left():
    rounds = [start_round(deal(Rules("showdown"), [0] * 3, seat, seeded()), seeded()) for seat in range(3)]
    assert [(round_.turn, round_.direction) for round_ in rounds] == [(1, 1), (2, 1), (0, 1)]


@pytest.mark.parametrize(
    ("edition", "top", "left"),
    [("flash", "r-skip", "b5 y1 wild-draw4"), ("showdown", "b5", "y1 wild-draw4 r-skip")],
)
def test_a_card_that_may_not_start_goes_to_the_bottom(edition, top, left):
    start = read_position(position(edition, draw="wild-draw4 r-skip b5 y1", discard=None))
    round_ = start_round(start, seeded())
    assert (round_.top.name, spell(round_.piles.draw)) == (top, left)


def test_every_seat_deals_first_as_often():
    chance = seeded()
    assert_even((next_dealer(Rules("flash"), 4, None, chance) for _ in range(2000)), range(4))


def test_the_unit_picks_the_first_player_evenly():
    chance = seeded()
    assert_even((deal(Rules("flash"), [0] * 4, 0, chance).turn for _ in range(2000)), range(4))


@pytest.mark.parametrize("players", [2, 3, 10])
def test_a_pick_is_even_whoever_was_picked_before(players):
    round_ = start_round(read_position(position("flash", hands=["r1"] * players)), seeded())

    def pick():
        round_.apply(Timeout())
        return round_.turn

    assert_even(((pick(), pick()) for _ in range(5000)), product(range(players), repeat=2))


def test_a_last_draw_two_hits_each_opponent_as_often_and_never_its_player():
    start, chance = read_position(position("flash", hands=["g1", "r-draw2", "g1", "g1"], turn=1)), seeded()

    def victim():
        round_ = start_round(start, chance)
        round_.apply(parse_move("1 play r-draw2"))
        return [len(hand) for hand in round_.hands].index(3)

    assert_even((victim() for _ in range(1500)), [0, 2, 3])


def test_a_reshuffle_gives_every_order_as_often():
    start, chance = read_position(position(draw="", discard="y1 y2 y3 y4 r7")), seeded()
    orders = (tuple(start_round(start, chance).piles.take(4)) for _ in range(4800))
    assert_even(orders, permutations(cards("y1 y2 y3 y4")))


def test_a_card_is_dealt_to_every_place_as_often():
    chance = seeded()
    deals = (deal(Rules("flash"), [0, 0], 0, chance) for _ in range(3000))
    assert_even((" ".join([*each.hands, each.draw]).split().index("r0") for each in deals), range(108))
